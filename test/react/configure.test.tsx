// @vitest-environment jsdom
import { act, render } from '@testing-library/react';
import { StrictMode, useMemo } from 'react';
import { describe, expect, it, vi } from 'vitest';
import { A2uiSurface, defineCatalog, implementCatalog, prop, useA2uiAgent, type A2uiStore } from 'use-a2ui';
import { basicCatalog, basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import { createMockTransport } from 'use-a2ui/testing';
import { buildBinding, buildColumn, buildTextField, createMessageBuilders } from '../support/messages';
import { getInput, renderSurface, enterText } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

/** Every call creates new closures with the same source text. `onCompile` is called when a Badge is compiled. */
function createCatalog(prefix: string, { secret = false, onCompile = () => {} } = {}) {
  const definition = defineCatalog({
    id: 'shop',
    extends: basicDefinition,
    components: {
      Badge: {
        props: { label: prop.binding(prop.string(), { secret }) },
        impliedChecks: () => (onCompile(), []),
      },
    },
  });
  return implementCatalog(definition, {
    ...basicComponents,
    Badge: ({ label }) => <b>{prefix + label.value}</b>,
  });
}

const messages = [
  buildCreateSurface({ sendDataModel: true }),
  buildUpdateComponents(
    buildColumn('root', ['badge', 'name']),
    { id: 'badge', component: 'Badge', label: buildBinding('/code') },
    buildTextField('name', '/name'),
  ),
  buildUpdateDataModel({ code: 'A1' }),
];
const getBadge = () => document.querySelector('b');

describe('store.configure', () => {
  it('applies a changed component, and leaves the others mounted', () => {
    const { store } = renderSurface(messages, { catalogs: [createCatalog('old ')] });
    const element = getInput('name');
    enterText(element, 'Ada');
    act(() => store.configure({ catalogs: [createCatalog('new ')] }));
    expect([getBadge()!.textContent, document.activeElement, element.value]).toEqual([
      'new A1',
      element,
      'Ada',
    ]);
  });

  it('renders a type that was unknown, and reports one that is removed', () => {
    const { store } = renderSurface(messages);
    const onError = vi.fn();
    act(() => store.configure({ catalogs: [createCatalog('')], onError }));
    expect(getBadge()!.textContent).toBe('A1');
    store.process({ ...buildCreateSurface(), createSurface: { surfaceId: 'other', catalogId: 'shop' } });
    act(() => store.configure({ catalogs: [basicCatalog], onError }));
    expect(getBadge()).toBeNull();
    expect(onError.mock.calls.flat()).toMatchObject([{ surfaceId: 'other', code: 'CATALOG_NOT_FOUND' }]);
  });

  it('protects a path that the new catalog marks secret', () => {
    const { store } = renderSurface(messages, { catalogs: [createCatalog('')] });
    expect(JSON.stringify(store.getMetadata())).toContain('A1');
    act(() => store.configure({ catalogs: [createCatalog('', { secret: true })] }));
    expect(JSON.stringify(store.getMetadata())).not.toContain('A1');
  });
});

describe('useA2uiAgent', () => {
  function renderApp(useCatalog: (value: any) => any, initialValue: unknown) {
    const transport = createMockTransport();
    const stores: A2uiStore[] = [];
    function App({ value }: { value: unknown }) {
      const { store } = useA2uiAgent({ transport, catalogs: [useCatalog(value)] });
      stores.push(store);
      return <A2uiSurface store={store} surfaceId="s" />;
    }
    const { rerender } = render(<App value={initialValue} />, { wrapper: StrictMode });
    act(() => void stores.at(-1)!.process(messages));
    return (value: unknown) => rerender(<App value={value} />);
  }

  it('neither recompiles nor remounts an inline catalog', () => {
    const onCompile = vi.fn();
    const rerender = renderApp(() => createCatalog('', { onCompile }), 0);
    const badge = getBadge();
    for (const value of [1, 2, 3]) rerender(value);
    expect([getBadge() === badge, onCompile.mock.calls.length]).toEqual([true, 1]);
  });

  it('applies a memoized catalog whose closures changed', () => {
    const rerender = renderApp((prefix) => useMemo(() => createCatalog(prefix), [prefix]), 'old ');
    rerender('new ');
    expect(getBadge()!.textContent).toBe('new A1');
  });

  it('applies an inline catalog whose structure changed', () => {
    const rerender = renderApp((secret) => createCatalog(`${secret} `, { secret }), false);
    rerender(true);
    expect(getBadge()!.textContent).toBe('true A1');
  });
});
