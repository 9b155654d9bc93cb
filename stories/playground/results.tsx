import { useSyncExternalStore, type ReactElement, type ReactNode } from 'react';
import { useA2uiSurface, type A2uiStore } from 'use-a2ui';
import { SurfaceStatus } from 'use-a2ui/basic';
import { Button, JsonPanel, Panel } from '../support/demo';
import { ProblemList } from './problem-list';
import type { Session } from './session';

function Surface({ store, surfaceId }: { store: A2uiStore; surfaceId: string }): ReactNode {
  const { status, element } = useA2uiSurface(surfaceId, { store, pending: <SurfaceStatus /> });
  if (status !== 'error') return element;
  return <SurfaceStatus status="failed">This surface cannot be rendered. See Problems.</SurfaceStatus>;
}

interface ResultsProps {
  session: Session;
  onSelectLine: (line: number) => void;
  onUseBasicCatalog: (catalogId: string) => void;
}

/** The surfaces of a session, with their problems, data and outgoing requests. */
export function Results({ session, onSelectLine, onUseBasicCatalog }: ResultsProps): ReactElement {
  const { store, items } = session;
  const { problems, requests } = useSyncExternalStore(session.subscribe, session.getProgress);
  const { surfaceIds, surfaces } = useSyncExternalStore(store.subscribe, store.getState);
  const unknownCatalogIds = new Set(
    problems.flatMap(({ code, surfaceId = '' }) =>
      code === 'CATALOG_NOT_FOUND' ? (surfaces.get(surfaceId)?.catalogId ?? []) : [],
    ),
  );

  return (
    <>
      <Panel title="Surfaces">
        <div className="stage stack">
          {!items.length && (
            <p className="hint">
              No A2UI found. Paste JSON, JSON Lines, server-sent events, or a model reply with a code fence or{' '}
              <code>{'<a2ui>'}</code> tags.
            </p>
          )}
          {surfaceIds.map((id) => (
            <Surface key={id} store={store} surfaceId={id} />
          ))}
          {[...unknownCatalogIds].map((id) => (
            <div key={id}>
              <p className="hint">The playground has no catalog with the id “{id}”.</p>
              <Button onClick={() => onUseBasicCatalog(id)}>Render with the basic components</Button>
            </div>
          ))}
        </div>
      </Panel>
      <Panel title="Problems">
        <ProblemList problems={problems} onSelectLine={onSelectLine} />
      </Panel>
      <div className="side-by-side details">
        <JsonPanel
          title="Data model"
          value={Object.fromEntries(surfaceIds.map((id) => [id, store.getData(id)]))}
        />
        <JsonPanel title="Actions, newest first" value={requests} />
      </div>
    </>
  );
}
