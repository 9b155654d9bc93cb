import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { A2uiSurface, createA2uiStore, type A2uiStore } from 'use-a2ui';
import { SurfaceStatus } from 'use-a2ui/basic';
import 'use-a2ui/basic.css';
import { galleryCatalog } from '../../basic/gallery-catalog';

const root = createRoot(document.querySelector('main')!);
let store: A2uiStore;
let renderCount = 0;

const harness = {
  actions: [] as string[],
  lastContext: undefined as unknown,
  /** Replaces the page's surface. An action named `slow` stays pending. */
  renderSurface(messages: unknown, surfaceId: string, { readOnly = false, ...options }: any) {
    harness.actions = [];
    store = createA2uiStore({
      catalogs: [galleryCatalog],
      ...options,
      onAction({ name, context }) {
        harness.lastContext = context;
        harness.actions.push(name);
        if (name === 'slow') return new Promise(() => {});
      },
    });
    store.process(messages);
    flushSync(() =>
      root.render(
        <A2uiSurface key={renderCount++} store={store} surfaceId={surfaceId} readOnly={readOnly} />,
      ),
    );
  },
  renderStatuses() {
    const statuses = ['pending', 'building', 'retrying', 'failed'] as const;
    flushSync(() =>
      root.render(
        statuses.map((status) => <SurfaceStatus key={status} status={status} onRetry={() => {}} />),
      ),
    );
  },
  send: (messages: unknown) => flushSync(() => void store.process(messages)),
  getData: (path: string): unknown => store.getData('s', path),
};

declare global {
  var basic: typeof harness;
}
globalThis.basic = harness;
