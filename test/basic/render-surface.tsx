import { act, render } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { StrictMode } from 'react';
import { A2uiSurface, createA2uiStore } from 'use-a2ui';
import { basicCatalog, BasicStringsProvider } from 'use-a2ui/basic';
import { buildSurface } from './messages';

/** Renders `components`, the first as the root, and records actions and errors. */
export function renderSurface(
  components: object[],
  data?: object,
  { readOnly, strings = {}, ...options }: any = {},
) {
  const actions: string[] = [];
  const contexts: any[] = [];
  const errors: any[] = [];
  const store = createA2uiStore({
    catalogs: [basicCatalog],
    onAction: ({ name, context }) => {
      actions.push(name);
      contexts.push(context);
    },
    onError: (error) => errors.push(error),
    ...options,
  });
  store.process(buildSurface(components, data));
  const { container } = render(
    <StrictMode>
      <BasicStringsProvider strings={strings}>
        <A2uiSurface store={store} surfaceId="s" readOnly={readOnly} />
      </BasicStringsProvider>
    </StrictMode>,
  );
  return {
    store,
    actions,
    contexts,
    errors,
    container,
    user: userEvent.setup(),
    getRoot: () => container.firstElementChild as HTMLElement,
    getData: (path: string) => store.getData('s', path),
    send: (...messages: object[]) => act(() => void store.process(messages)),
  };
}
