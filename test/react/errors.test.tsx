// @vitest-environment jsdom
import { act, render, renderHook } from '@testing-library/react';
import { useId, useState } from 'react';
import { c as useMemoCache } from 'react/compiler-runtime';
import { expect, it, vi } from 'vitest';
import { z } from 'zod';
import { A2uiSurface, defineCatalog, hookless, implementCatalog, prop, useA2uiSurface } from 'use-a2ui';
import { basicCatalog, basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import {
  buildBinding,
  buildColumn,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import { clickButton, createRecordingStore, renderSurface } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

const definition = defineCatalog({
  id: 'charts',
  extends: basicDefinition,
  components: {
    Point: { props: { point: prop.schema(z.object({ x: z.number() })), title: prop.string().optional() } },
    Gauge: { props: { value: prop.number() } },
  },
});
const catalog = implementCatalog(definition, { ...basicComponents, Point: () => null, Gauge: () => null });

function renderSurfaceHook(...messages: object[]) {
  const { store, errors: dispatchedErrors } = createRecordingStore({ catalogs: [catalog] });
  store.process([buildCreateSurface(), ...messages]);
  const { result } = renderHook(() => useA2uiSurface('s', { store }));
  return {
    store,
    result,
    dispatchedErrors,
    process: (message: object) => act(() => void store.process(message)),
  };
}

it('keeps a failed root failed until its data is corrected', () => {
  const root = {
    id: 'root',
    component: 'Point',
    point: buildBinding('/point'),
    title: buildBinding('/title'),
    weight: buildBinding('/title'),
  };
  const { store, result, process } = renderSurfaceHook(
    buildUpdateComponents(root),
    buildUpdateDataModel({ point: { x: 'bad' } }),
  );
  process(buildUpdateDataModel(1, '/title'));
  act(() => store.configure({ catalogs: [catalog], locale: 'de-DE', onError() {} }));
  expect(result.current).toMatchObject({
    status: 'error',
    errors: [{ path: expect.stringContaining('/point') }],
  });
  process(buildUpdateDataModel({ x: 1 }, '/point'));
  expect(result.current).toMatchObject({ status: 'ready', errors: [] });
});

it('lists a data error while any row has it, and dispatches it once', () => {
  const { result, process, dispatchedErrors } = renderSurfaceHook(
    buildUpdateComponents(buildTemplateColumn('root', '/rows', 'gauge'), {
      id: 'gauge',
      component: 'Gauge',
      value: buildBinding('value'),
    }),
    buildUpdateDataModel({
      rows: [
        { id: 1, value: 'bad' },
        { id: 2, value: 'bad' },
      ],
    }),
  );
  const errorCounts = [
    buildUpdateDataModel(1, '/rows/0/value'),
    buildUpdateDataModel([{ id: 1, value: 1 }], '/rows'),
    buildUpdateDataModel('bad', '/rows/0/value'),
  ].map((message) => (process(message), result.current.errors.length));
  expect([errorCounts, dispatchedErrors.length]).toEqual([[1, 0, 1], 1]);
});

it('removes the error of a rejected write once its path is written', () => {
  const { result, process } = renderSurfaceHook(
    buildUpdateComponents(buildText('root', '')),
    buildUpdateDataModel({ user: 'Ada' }),
  );
  process(buildUpdateDataModel('Ada', '/user/name'));
  expect(result.current.errors).toMatchObject([{ code: 'DATA_ERROR' }]);
  process(buildUpdateDataModel({ name: 'Ada' }, '/user'));
  expect(result.current.errors).toEqual([]);
});

it('removes the error of an unknown type once a catalog has it', () => {
  const { store } = createRecordingStore({ catalogs: [basicCatalog] });
  store.process([buildCreateSurface(), buildUpdateComponents({ id: 'root', component: 'Gauge', value: 1 })]);
  const { result } = renderHook(() => useA2uiSurface('s', { store }));
  expect(result.current.status).toBe('error');
  act(() => store.configure({ catalogs: [catalog] }));
  expect(result.current).toMatchObject({ status: 'ready', errors: [] });
});

it('renders the fallback for a definition with no components', () => {
  vi.spyOn(console, 'error').mockImplementation(() => {});
  const { store, errors } = createRecordingStore({ catalogs: [basicDefinition] });
  store.process([buildCreateSurface(), buildUpdateComponents(buildText('root', 'Hello'))]);
  const { container } = render(<A2uiSurface store={store} surfaceId="s" fallback="fallback" />);
  expect(container.textContent).toBe('fallback');
  expect(errors).toMatchObject([
    { code: 'RENDER_ERROR', message: expect.stringContaining('implementCatalog') },
  ]);
  vi.restoreAllMocks();
});

it('renders a hookless component that calls hooks as a normal component', () => {
  const Gauge = hookless(function Gauge({ value }: any) {
    // React Compiler inserts this call.
    useMemoCache(1);
    const [clickCount, setClickCount] = useState(0);
    return (
      <button
        id={useId()}
        aria-label="gauge"
        onClick={() => setClickCount(clickCount + 1)}
      >{`${value}:${clickCount} `}</button>
    );
  });
  const { process, container, errors } = renderSurface(
    [
      buildCreateSurface(),
      buildUpdateComponents(
        buildTemplateColumn('root', '/rows', 'row'),
        buildColumn('row', ['gauge', 'name']),
        { id: 'gauge', component: 'Gauge', value: buildBinding('value') },
        buildText('name', buildBinding('name')),
      ),
      buildUpdateDataModel({ rows: [{ id: 1, value: 1, name: 'a' }] }),
    ],
    { catalogs: [implementCatalog(definition, { ...basicComponents, Point: () => null, Gauge })] },
  );
  clickButton('gauge');
  process(buildUpdateDataModel('b', '/rows/0/name'));
  process(buildUpdateDataModel(2, '/rows/0/value'));
  expect([container.textContent, errors]).toEqual(['2:1 b', []]);
});

it('renders the fallback if the root is still missing when the turn ends', () => {
  const { store, container, process } = renderSurface(
    [buildCreateSurface()],
    {},
    { pending: 'pending', fallback: 'fallback' },
  );
  expect(container.textContent).toBe('pending');
  act(() => store.endTurn(['s']));
  expect(container.textContent).toBe('fallback');
  process(buildUpdateComponents(buildText('root', 'Hello')));
  expect(container.textContent).toBe('Hello');
});
