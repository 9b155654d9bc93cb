import { A2uiSurface, useA2uiAgent } from 'use-a2ui';
import { extendedDefinition } from 'use-a2ui/core';
import { extendedCatalog } from 'use-a2ui/extended';
import 'use-a2ui/extended.css';
import { createSurfaceBuilder } from 'use-a2ui/server';
import { createMockTransport } from 'use-a2ui/testing';

const sales = [
  { region: 'North', total: 21 },
  { region: 'South', total: 25 },
];
const messages = createSurfaceBuilder(extendedDefinition).createSurface(
  { surfaceId: 'report', data: { sales } },
  (ui, { path }) =>
    ui.Column({
      children: [
        ui.Table({ columns: ['region', 'total'], rows: path('/sales') }),
        ui.Chart({ type: 'bar', data: path('/sales'), xKey: 'region', series: ['total'] }),
      ],
    }),
);
const transport = createMockTransport({ turns: [messages] });

export function Report() {
  const { store, send } = useA2uiAgent({ transport, catalogs: [extendedCatalog] });
  return (
    <>
      <A2uiSurface store={store} surfaceId="report" />
      <button onClick={() => send('Show the report')}>Report</button>
    </>
  );
}
