import { act, render } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { A2uiSurface, createA2uiStore, useA2uiSurfaceIds, type A2uiStore } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';

export function Surfaces({ store }: { store: A2uiStore }) {
  return useA2uiSurfaceIds({ store }).map((id) => <A2uiSurface key={id} store={store} surfaceId={id} />);
}

/** Shows every surface of a new store, and keeps what would reach the agent and the application. */
export function renderSurfaces(messages: unknown[], options?: object) {
  const sent: any[] = [];
  const errors: any[] = [];
  const store = createA2uiStore({
    catalogs: [basicCatalog],
    onSend: (message) => void sent.push(message),
    onError: (error) => errors.push(error),
    ...options,
  });
  store.process(messages);
  const { container } = render(<Surfaces store={store} />);
  const send = (...more: unknown[]) => act(async () => void store.process(more));
  return { store, sent, errors, container, send, user: userEvent.setup() };
}
