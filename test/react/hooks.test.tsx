// @vitest-environment jsdom
import { act, render, renderHook } from '@testing-library/react';
import { StrictMode } from 'react';
import { hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import { describe, expect, it, vi } from 'vitest';
import {
  A2uiProvider,
  A2uiSurface,
  implementCatalog,
  useA2uiData,
  useA2uiSurface,
  useA2uiSurfaceIds,
} from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import {
  buildBinding,
  buildButton,
  buildCall,
  buildColumn,
  buildTextField,
  buildFormatString,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import { clickButton, getInput, createRecordingStore, renderSurface, enterText } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel, buildDeleteSurface } =
  createMessageBuilders('s');

describe('useA2uiSurface', () => {
  it('goes from pending to ready to deleted', () => {
    const { store } = createRecordingStore();
    const { result } = renderHook(() => useA2uiSurface('s', { store, pending: 'wait' }), {
      wrapper: StrictMode,
    });
    const after = (message: unknown) => (act(() => void store.process(message)), result.current.status);
    expect(result.current).toMatchObject({ status: 'pending', element: 'wait' });
    expect(after(buildCreateSurface())).toBe('pending');
    expect(after(buildUpdateComponents(buildText('leaf', 'x')))).toBe('pending');
    expect(after(buildUpdateComponents(buildColumn('root', ['leaf'])))).toBe('ready');
    expect(after(buildUpdateComponents({ id: 'root', component: 'Nope' }))).toBe('error');
    expect(after(buildDeleteSurface())).toBe('deleted');
    expect(result.current.element).toBeNull();
  });

  it('lists errors until they are fixed, and sets data', () => {
    const { store } = createRecordingStore();
    store.process([buildCreateSurface(), buildUpdateComponents(buildText('root', 'x', { variant: 'huge' }))]);
    const { result } = renderHook(() => useA2uiSurface('s', { store }));
    expect(result.current.errors).toMatchObject([{ componentId: 'root', path: '/variant' }]);
    act(() => void store.process(buildUpdateComponents(buildText('root', 'x'))));
    act(() => result.current.setData('/a', 1));
    expect([result.current.errors, store.getData('s')]).toEqual([[], { a: 1 }]);
  });

  it('follows another surface id', () => {
    const { store } = createRecordingStore();
    store.process(
      ['a', 'b'].map((id) => createMessageBuilders(id).buildUpdateComponents(buildText('root', id))),
    );
    const { container, rerender } = render(<A2uiSurface store={store} surfaceId="a" />);
    rerender(<A2uiSurface store={store} surfaceId="b" />);
    expect(container.textContent).toBe('b');
  });

  it('accepts no input and sends nothing when read-only, even from custom components', () => {
    const catalog = implementCatalog(basicDefinition, {
      ...basicComponents,
      Button: ({ action, child }) => <button onClick={action}>{child}</button>,
      TextField: ({ label, value }) => (
        <input aria-label={label} value={value.value} onChange={(event) => value.set(event.target.value)} />
      ),
    });
    const { actions } = renderSurface(
      [
        buildCreateSurface(),
        buildUpdateComponents(
          buildColumn('root', ['name', 'go']),
          buildTextField('name', '/name'),
          ...buildButton('go'),
        ),
      ],
      { catalogs: [catalog] },
      { readOnly: true },
    );
    enterText('name', 'Ada');
    clickButton('go');
    expect([getInput('name').value, actions]).toEqual(['', []]);
  });

  it('throws an actionable error when there is no store', () => {
    expect(() => renderToString(<A2uiSurface surfaceId="s" />)).toThrow('<A2uiProvider');
  });
});

describe('under a provider', () => {
  it('useA2uiSurfaceIds and useA2uiData re-render only for what they read', () => {
    const { store } = createRecordingStore();
    const wrapper = ({ children }: any) => <A2uiProvider store={store}>{children}</A2uiProvider>;
    const seen: unknown[] = [];
    renderHook(() => seen.push(useA2uiSurfaceIds()), { wrapper });
    const { result } = renderHook(
      () => {
        const state = useA2uiData('s', '/user');
        seen.push(state[0]);
        return state;
      },
      { wrapper },
    );
    const process = (message: unknown) => act(() => void store.process(message));
    process(buildCreateSurface());
    process(buildUpdateDataModel({ user: { name: 'Ada' } }));
    process(buildUpdateDataModel({ user: { name: 'Ada' }, other: 1 }));
    act(() => result.current[1]({ name: 'Bo' }));
    process(createMessageBuilders('t').buildCreateSurface());
    expect(seen).toEqual([[], undefined, ['s'], { name: 'Ada' }, { name: 'Bo' }, ['s', 't']]);
  });
});

describe('a change re-renders only the components that read it', () => {
  function counting() {
    const renders: string[] = [];
    const counted = Object.entries(basicComponents).map(([name, Component]: [string, any]) => [
      name,
      name in basicDefinition.components
        ? (props: any) => (renders.push(props.a2ui.id), (<Component {...props} />))
        : Component,
    ]);
    const { store } = createRecordingStore({
      catalogs: [implementCatalog(basicDefinition, Object.fromEntries(counted))],
    });
    const model = () => ({
      title: 'T',
      name: '',
      rows: Array.from({ length: 100 }, (_, id) => ({ id, n: id })),
    });
    const page = () =>
      buildUpdateComponents(
        buildColumn('root', ['title', 'list', 'name', 'go']),
        buildText('title', buildBinding('/title')),
        buildTemplateColumn('list', '/rows', 'row'),
        buildColumn('row', ['cell', 'fixed']),
        buildText('cell', buildFormatString('n=${n}')),
        buildText('fixed', 'x'),
        buildTextField('name', '/name'),
        ...buildButton(
          'go',
          { name: buildBinding('/name') },
          { checks: [{ condition: buildCall('required', { value: buildBinding('/name') }) }] },
        ),
      );
    store.process([buildCreateSurface(), page(), buildUpdateDataModel(model())]);
    const App = () => (renders.push('host'), useA2uiSurface('s', { store, fallback: <i /> }).element);
    const { rerender } = render(<App />);
    const during = (change: () => unknown) => {
      renders.length = 0;
      act(() => void change());
      return renders;
    };
    return {
      during,
      model,
      page,
      rerender: () => rerender(<App />),
      after: (...messages: unknown[]) => during(() => store.process(messages)),
    };
  }

  it('for a cell, a resent model, a new row, and a moved one', () => {
    const { after, model, page } = counting();
    expect(after(page(), buildUpdateDataModel(model()))).toEqual([]);
    expect(after(buildUpdateDataModel({ ...model(), title: 'U' }))).toEqual(['title']);
    expect(after(buildUpdateDataModel(-1, '/rows/50/n'))).toEqual(['cell']);
    expect(after(buildUpdateDataModel({ id: 100 }, '/rows/100'))).toEqual(['list', 'row', 'cell', 'fixed']);
    expect(
      after(
        buildUpdateDataModel(model().rows, '/rows'),
        buildUpdateDataModel(model().rows.slice(1), '/rows'),
      ),
    ).toEqual(['list', 'cell']);
  });

  it('for a new definition, and for typing', () => {
    const { after, during } = counting();
    expect(after(buildUpdateComponents(buildText('title', 'New')))).toEqual(['title']);
    expect(during(() => enterText('name', 'A'))).toEqual(['name', 'go']);
    expect(during(() => enterText('name', 'Ad'))).toEqual(['name']);
  });

  it('and none when the application re-renders', () => {
    const { during, rerender } = counting();
    expect(during(rerender)).toEqual(['host']);
  });
});

describe('server rendering', () => {
  it('produces the complete markup, which hydrates with no warning', () => {
    const messages = [
      buildCreateSurface(),
      buildUpdateComponents(
        buildColumn('root', ['list', 'name', 'go']),
        buildTemplateColumn('list', '/rows', 'row'),
        buildText('row', buildFormatString('**${formatNumber(value: .)}**')),
        buildTextField('name', '/name'),
        ...buildButton('go'),
      ),
      buildUpdateDataModel({ name: 'Ada', rows: Array.from({ length: 70 }, (_, index) => index * 100) }),
    ];
    const [server, client] = [createRecordingStore(), createRecordingStore()];
    const app = ({ store }: typeof server) => (
      store.process(messages),
      (
        <StrictMode>
          <A2uiSurface store={store} surfaceId="s" />
        </StrictMode>
      )
    );
    const container = document.body.appendChild(document.createElement('div'));
    container.innerHTML = renderToString(app(server));
    expect(container.innerHTML).toContain('<strong>6,900</strong>');
    expect(getInput('name').value).toBe('Ada');

    const [log, onRecoverableError] = [vi.spyOn(console, 'error'), vi.fn()];
    let root: any;
    act(() => void (root = hydrateRoot(container, app(client), { onRecoverableError })));
    clickButton('go');
    expect([log.mock.calls, onRecoverableError.mock.calls, client.actions.length]).toEqual([[], [], 1]);
    act(() => root.unmount());
    container.remove();
  });
});
