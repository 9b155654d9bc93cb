import { useMemo, type ReactElement, type ReactNode } from 'react';
import { action } from 'storybook/actions';
import {
  A2uiSurface,
  createA2uiStore,
  useA2uiData,
  useA2uiSurfaceIds,
  type A2uiError,
  type A2uiStore,
  type A2uiStoreOptions,
} from 'use-a2ui';
import { basicCatalog, SurfaceStatus } from 'use-a2ui/basic';
import { SURFACE_ID } from './messages';

interface SurfaceDemoProps extends Partial<
  Pick<A2uiStoreOptions, 'catalogs' | 'onAction' | 'locale' | 'mediaOrigins'>
> {
  messages: unknown;
  readOnly?: boolean;
  /** Shows the live data model of the surface `SURFACE_ID`. */
  showsData?: boolean;
}

const DEFAULT_CATALOGS = [basicCatalog];
const logAction = action('action');
const logError = ({ severity, message }: A2uiError): void =>
  console[severity === 'error' ? 'error' : 'warn'](message);

/** Renders `messages` through its own store, which is recreated when their JSON changes. */
export function SurfaceDemo({
  messages,
  catalogs = DEFAULT_CATALOGS,
  onAction = logAction,
  locale,
  mediaOrigins,
  readOnly,
  showsData,
}: SurfaceDemoProps): ReactElement {
  const json = JSON.stringify(messages);
  const store = useMemo(() => {
    const store = createA2uiStore({ catalogs, locale, mediaOrigins, onAction, onError: logError });
    store.process(json);
    return store;
  }, [json, catalogs, locale, mediaOrigins, onAction]);
  return (
    <>
      <SurfaceList store={store} readOnly={readOnly} />
      {showsData && <DataPanel store={store} />}
    </>
  );
}

export function SurfaceList({ store, readOnly }: { store: A2uiStore; readOnly?: boolean }): ReactNode {
  return useA2uiSurfaceIds({ store }).map((id) => (
    <A2uiSurface key={id} store={store} surfaceId={id} readOnly={readOnly} pending={<SurfaceStatus />} />
  ));
}

function DataPanel({ store }: { store: A2uiStore }): ReactElement {
  const [data] = useA2uiData(SURFACE_ID, '/', { store });
  return <JsonPanel title="Live data model" value={data} />;
}

/** A button of the page itself, which borrows the basic Button's styles. */
export function Button({ onClick, children }: { onClick: () => void; children: ReactNode }): ReactElement {
  return (
    <button
      type="button"
      className="small-button"
      data-a2ui="Button"
      data-variant="default"
      onClick={onClick}
    >
      {children}
    </button>
  );
}

export function Panel({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <section className="panel" aria-label={title}>
      <header>{title}</header>
      {children}
    </section>
  );
}

export function JsonPanel({ title, value }: { title: string; value: unknown }): ReactElement {
  return (
    <Panel title={title}>
      <pre className="code" dir="ltr" tabIndex={0}>
        {JSON.stringify(value, null, 2)}
      </pre>
    </Panel>
  );
}
