import { useEffect, useReducer, useState, type KeyboardEvent, type ReactElement } from 'react';
import { shallowEqualArrays } from '../protocol/json';
import { TreeView, type TreeItemList } from './tree-view';
import type { Recorder } from './recorder';
import { listSentItems, listTimelineItems } from './tabs/messages';
import { listProblemItems } from './tabs/problems';
import { listDataItems, listTreeItems } from './tabs/surfaces';
import { getStoreInspector } from '../store/internals';

const POLL_INTERVAL_MS = 200;

interface Tab {
  name: string;
  listItems(recorder: Recorder): TreeItemList;
  emptyText?: string;
  /** Clears this tab's log, and no other. */
  clearLog?(recorder: Recorder): void;
}

const TABS: Tab[] = [
  { name: 'Problems', listItems: listProblemItems },
  {
    name: 'Timeline',
    listItems: listTimelineItems,
    emptyText: 'No message yet.',
    clearLog: (recorder) => recorder.clearTimeline(),
  },
  { name: 'Tree', listItems: listTreeItems, emptyText: 'No surface yet.' },
  { name: 'Data', listItems: listDataItems, emptyText: 'No surface yet.' },
  {
    name: 'Sent',
    listItems: listSentItems,
    emptyText: 'No sent message yet.',
    clearLog: ({ sent }) => sent.clear(),
  },
];
const INDEX_OFFSET_BY_KEY: Record<string, number> = { ArrowLeft: TABS.length - 1, ArrowRight: 1 };

/** The open devtools. */
export function Panel({ recorder, onClose }: { recorder: Recorder; onClose: () => void }): ReactElement {
  const refresh = useRefresh(recorder);
  const [selectedIndex, setSelectedIndex] = useState(0);
  const { name, listItems, emptyText, clearLog } = TABS[selectedIndex]!;
  // Before `listItems`, which uses the secret paths that this call updates.
  const matcher = recorder.getSecretMatcher();
  const items = listItems(recorder);

  function handleTabKeyDown({ key, currentTarget }: KeyboardEvent): void {
    if (!INDEX_OFFSET_BY_KEY[key]) return;
    const nextIndex = (selectedIndex + INDEX_OFFSET_BY_KEY[key]) % TABS.length;
    setSelectedIndex(nextIndex);
    (currentTarget.children[nextIndex] as HTMLElement).focus();
  }

  function handleClear(): void {
    clearLog?.(recorder);
    refresh();
  }

  return (
    <aside aria-label="A2UI devtools" onKeyDown={({ key }) => key === 'Escape' && onClose()}>
      <div className="bar">
        <div role="tablist" onKeyDown={handleTabKeyDown}>
          {TABS.map((tab, index) => (
            <button
              key={tab.name}
              type="button"
              role="tab"
              aria-selected={index === selectedIndex}
              tabIndex={index === selectedIndex ? 0 : -1}
              onClick={() => setSelectedIndex(index)}
            >
              {tab.name}
            </button>
          ))}
        </div>
        <button type="button" aria-label="Close devtools" onClick={onClose}>
          ×
        </button>
      </div>
      <div key={name} role="tabpanel" aria-label={name} tabIndex={0}>
        {clearLog && items.length > 0 && (
          <button type="button" className="clear" onClick={handleClear}>
            Clear
          </button>
        )}
        {items.length ? <TreeView items={items} matcher={matcher} /> : <p>{emptyText}</p>}
      </div>
    </aside>
  );
}

/** Polls for changes, so that a fast stream causes no more renders than a slow one. */
function useRefresh(recorder: Recorder): () => void {
  const [, refresh] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    let previousInputs: unknown[] = [];
    const timer = setInterval(() => {
      const { store, timeline } = recorder;
      const state = store.getState();
      const views = state.surfaceIds.map((id) => getStoreInspector(store).getView(id)!);
      const inputs = [
        state,
        timeline.entries,
        ...getStoreInspector(store).getSubscribedSurfaceIds(),
        ...views.flatMap(({ busy, snapshot }) => [busy, snapshot]),
      ];
      if (!shallowEqualArrays(previousInputs, inputs)) refresh();
      previousInputs = inputs;
    }, POLL_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [recorder]);
  return refresh;
}
