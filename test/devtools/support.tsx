import { act, fireEvent, render, within } from '@testing-library/react';
import { A2uiSurface, createA2uiStore, useA2uiSurfaceIds } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { A2uiDevtools } from 'use-a2ui/devtools';
import { buildText, createMessageBuilders } from '../support/messages';

export const TABS = ['Problems', 'Timeline', 'Tree', 'Data', 'Sent'];

export const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel, buildDeleteSurface } =
  createMessageBuilders('s');
export { buildText };
export const buildRootColumn = (children) => ({ id: 'root', component: 'Column', children });
export const buildButton = (context) => [
  { id: 'go', component: 'Button', child: 'label', action: { event: { name: 'go', context } } },
  buildText('label', 'Go'),
];

function Surfaces({ store }) {
  return useA2uiSurfaceIds({ store }).map((id) => <A2uiSurface key={id} store={store} surfaceId={id} />);
}

/** Creates a store and renders its surfaces. */
export function renderSurfaces() {
  const store = createA2uiStore({ catalogs: [basicCatalog], onAction() {}, onError() {} });
  render(<Surfaces store={store} />);
  return { store, process: (...messages) => act(() => void store.process(messages)) };
}

export function mountDevtools(store, props: object = { defaultOpen: true }) {
  const { container, unmount } = render(<A2uiDevtools store={store} {...props} />);
  const root: any = container.firstElementChild!.shadowRoot;
  const queries = within(root);
  const readTab = (name: string): string => {
    // Each change of tab reads the store again.
    for (const tab of [name === 'Sent' ? 'Data' : 'Sent', name])
      fireEvent.click(queries.getByText(tab, { selector: '[role=tab]' }));
    return root.querySelector('[role=tabpanel]').textContent;
  };
  /** Returns a tab's text with every row expanded. */
  const readExpandedTab = (name: string): string => {
    readTab(name);
    for (let closed; (closed = root.querySelector('li > [aria-expanded=false]'));) fireEvent.click(closed);
    return root.querySelector('[role=tabpanel]').textContent;
  };
  return {
    root,
    queries,
    unmount,
    readTab,
    readExpandedTab,
    readAllTabs: () => TABS.map(readExpandedTab).join('\n'),
  };
}
