import { extendedDefinition, type A2uiMessage } from 'use-a2ui/core';
import { createSurfaceBuilder } from 'use-a2ui/server';

const { createSurface } = createSurfaceBuilder(extendedDefinition);

const data = {
  hours: [
    { hour: '17:00', inside: 3, terrace: 1 },
    { hour: '18:00', inside: 7, terrace: 4 },
    { hour: '19:00', inside: 12, terrace: 6 },
    { hour: '20:00', inside: 11, terrace: 4 },
    { hour: '21:00', inside: 7, terrace: 2 },
  ],
  areas: [
    { id: 'inside', area: 'Inside', tables: 14, averageBill: 86.5 },
    { id: 'terrace', area: 'Terrace', tables: 6, averageBill: 72 },
  ],
};

/** Metric, Chart and Table are from the extended catalog. */
export const buildDashboard = (surfaceId: string): A2uiMessage[] =>
  createSurface({ surfaceId, data }, (ui, { path, event }) => {
    const children = [
      ui.Row({
        children: [
          ui.Metric({ label: 'Guests tonight', value: 142, change: 0.12, weight: 1 }),
          ui.Metric({ label: 'Peak occupancy', value: 0.9, format: 'percent', change: 0.05, weight: 1 }),
        ],
      }),
      ui.Chart({
        title: 'Tables taken, by hour',
        data: path('/hours'),
        xKey: 'hour',
        stacked: true,
        series: [
          { key: 'inside', label: 'Inside' },
          { key: 'terrace', label: 'Terrace' },
        ],
      }),
      ui.Table({
        rows: path('/areas'),
        columns: [
          { key: 'area', label: 'Area' },
          { key: 'tables', label: 'Tables', format: 'number' },
          { key: 'averageBill', label: 'Average bill', format: 'currency', currency: 'EUR' },
        ],
      }),
      ui.Button({ child: ui.Text({ text: 'Find me a table' }), action: event('start_booking') }),
    ];
    return ui.Card({ child: ui.Column({ children }) });
  });
