import { act, fireEvent, render, screen } from '@testing-library/react';
import { StrictMode } from 'react';
import { A2uiSurface, createA2uiStore, type A2uiStoreOptions, type UseA2uiSurfaceOptions } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';

/** A store that records its actions, outgoing messages and errors. */
export function createRecordingStore(options: Partial<A2uiStoreOptions> = {}) {
  const [actions, sent, errors]: any[][] = [[], [], []];
  const store = createA2uiStore({
    catalogs: [basicCatalog],
    ...options,
    onAction: (action) => (actions.push(action), options.onAction?.(action)),
    onSend: (message) => (sent.push(message), options.onSend?.(message)),
    onError: (error) => errors.push(error),
  });
  return { store, actions, sent, errors };
}

/** Renders the surface `s` under StrictMode. */
export function renderSurface(
  messages: unknown,
  options: Partial<A2uiStoreOptions> = {},
  surfaceOptions: UseA2uiSurfaceOptions = {},
) {
  const recorded = createRecordingStore(options);
  const { store } = recorded;
  store.process(messages);
  const { container } = render(
    <StrictMode>
      <A2uiSurface store={store} surfaceId="s" {...surfaceOptions} />
    </StrictMode>,
  );
  return {
    ...recorded,
    container,
    getRenderedText: () => container.textContent,
    process: (...next: unknown[]) => act(() => void store.process(next)),
    endTurn: () => act(() => store.endTurn()),
    sync: (...next: unknown[]) => act(() => void store.sync('key', next)),
  };
}

export const getInput = (label: string) => screen.getByLabelText<HTMLInputElement>(label);
export const getInputs = (label: string) =>
  [...document.querySelectorAll('label')].flatMap(({ textContent, htmlFor }) =>
    textContent === label ? (document.getElementById(htmlFor) as HTMLInputElement) : [],
  );
export const getInputValues = (label: string) => getInputs(label).map(({ value }) => value);
export const clickButton = (name: string, index = 0) =>
  fireEvent.click(screen.getAllByRole('button', { name })[index]);

export function enterText(target: string | HTMLElement, value: string) {
  const element = typeof target === 'string' ? getInput(target) : target;
  act(() => element.focus());
  fireEvent.change(element, { target: { value } });
}
