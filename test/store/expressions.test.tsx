// @vitest-environment jsdom
import { fireEvent } from '@testing-library/react';
import { afterEach, expect, it, vi } from 'vitest';
import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import { basicCatalog, basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import {
  buildBinding,
  buildButton,
  buildCall,
  buildColumn,
  createMessageBuilders,
  buildText,
} from '../support/messages';
import { clickButton, renderSurface } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

const definition = defineCatalog({
  id: 'test',
  extends: basicDefinition,
  components: {
    Rows: {
      props: {
        onRowClick: prop.action({ rowId: prop.string(), note: prop.string().optional() }),
        onClose: prop.action(),
      },
    },
  },
  functions: { neverResolves: { args: {}, run: () => new Promise(() => {}) } },
});
const catalogs = [
  implementCatalog(definition, {
    ...basicComponents,
    Rows: ({ onRowClick, onClose }) => {
      const row = { rowId: 'r1', internal: true };
      return (
        <>
          <button onClick={() => onRowClick(row)}>row</button>
          <button onClick={onClose}>close</button>
        </>
      );
    },
  }),
];

afterEach(() => vi.useRealTimers());

const UNKNOWN_OPERANDS = {
  throws: buildCall('regex', { value: 'a', pattern: '(' }),
  'does not compile': buildCall('missing'),
  'is pending': buildCall('neverResolves'),
};

it.each(Object.entries(UNKNOWN_OPERANDS))('an operand that %s is unknown', (_, unknown) => {
  const isSent = (condition: object) => {
    const checks = [{ condition, message: 'Invalid' }];
    const { actions, container } = renderSurface(
      [buildCreateSurface(), buildUpdateComponents(...buildButton('root', {}, { checks }))],
      {
        catalogs,
      },
    );
    fireEvent.click(container.querySelector('button')!);
    return actions.length > 0;
  };
  expect(isSent(buildCall('and', { values: [unknown, false] }))).toBe(false);
  expect(isSent(buildCall('and', { values: [false, unknown] }))).toBe(false);
  expect(isSent(buildCall('not', { value: buildCall('or', { values: [unknown, true] }) }))).toBe(false);
  expect(isSent(buildCall('and', { values: [true, unknown] }))).toBe(true);
  expect(isSent(buildCall('or', { values: [false, unknown] }))).toBe(true);
});

it('reports an unknown operand once, although the result is known', () => {
  const condition = buildCall('and', { values: [false, UNKNOWN_OPERANDS.throws] });
  const { errors } = renderSurface([
    buildCreateSurface(),
    buildUpdateComponents(...buildButton('root', {}, { checks: [{ condition, message: 'm' }] })),
  ]);
  expect(errors).toMatchObject([{ code: 'EXPRESSION_ERROR', componentId: 'root' }]);
});

it.each([Infinity, 2 ** 40])('functionTimeout: %d does not time out immediately', (functionTimeout) => {
  vi.useFakeTimers();
  const { errors } = renderSurface(
    [buildCreateSurface(), buildUpdateComponents(buildText('root', buildCall('neverResolves')))],
    {
      catalogs,
      limits: { functionTimeout },
    },
  );
  vi.advanceTimersByTime(86_400_000);
  expect(errors).toEqual([]);
});

it('does not quote the data model in a warning', () => {
  const { errors } = renderSurface([
    buildCreateSurface(),
    buildUpdateComponents({ id: 'root', component: 'Icon', name: buildBinding('/name') }),
    buildUpdateDataModel({ name: 'hunter2' }),
  ]);
  expect(errors).toMatchObject([{ severity: 'warning', message: expect.not.stringContaining('hunter2') }]);
});

it('adds only the declared payload to the context of an action', () => {
  const rows = {
    id: 'root',
    component: 'Rows',
    onRowClick: { event: { name: 'open', context: { table: 't' } } },
    onClose: { event: { name: 'close' } },
  };
  const { actions } = renderSurface([buildCreateSurface(), buildUpdateComponents(rows)], { catalogs });
  clickButton('row');
  clickButton('close');
  expect(actions.map(({ context }) => context)).toEqual([{ table: 't', rowId: 'r1' }, {}]);
});

it('names the catalog of a 1.0 action only if it differs from the surface’s', () => {
  const v1 = createMessageBuilders('s', '1.0');
  const rows = { id: 'rows', component: 'Rows', onRowClick: 'open', onClose: 'close' };
  const { sent } = renderSurface(
    [
      v1.buildCreateSurface(),
      v1.buildUpdateComponents(buildColumn('root', ['rows', 'go']), rows, ...buildButton('go')),
    ],
    { catalogs: [basicCatalog, ...catalogs] },
  );
  clickButton('close');
  clickButton('go');
  expect(sent.map(({ action }) => action.catalogId)).toEqual(['test', undefined]);
});
