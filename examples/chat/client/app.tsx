import { useState, useSyncExternalStore, type ReactElement } from 'react';
import { backends, createThreadId, getBackend } from './backends';
import { Chat } from './chat';
import { ThreadList } from './thread-list';

function subscribeToHash(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

/** The URL's hash is the thread id, so a reload or a second tab opens the same thread. */
export function App(): ReactElement {
  const threadId = useSyncExternalStore(subscribeToHash, () => location.hash.slice(1));
  const [isThreadListOpen, setIsThreadListOpen] = useState(false);
  const [isDevtoolsOpen, setIsDevtoolsOpen] = useState(false);

  return (
    <>
      <header>
        <h1>use-a2ui</h1>
        <button
          className="button threads-toggle"
          aria-expanded={isThreadListOpen}
          onClick={() => setIsThreadListOpen(!isThreadListOpen)}
        >
          Threads
        </button>
        <div role="radiogroup" aria-label="Backend">
          {backends.map((backend) => (
            <label key={backend}>
              <input
                type="radio"
                name="backend"
                checked={backend === getBackend(threadId)}
                onChange={() => location.assign(`#${createThreadId(backend)}`)}
              />
              {backend}
            </label>
          ))}
        </div>
        <button
          className="button"
          aria-pressed={isDevtoolsOpen}
          onClick={() => setIsDevtoolsOpen(!isDevtoolsOpen)}
        >
          Devtools
        </button>
      </header>
      <ThreadList
        currentThreadId={threadId}
        isOpen={isThreadListOpen}
        onSelect={() => setIsThreadListOpen(false)}
      />
      <Chat
        key={threadId}
        threadId={threadId}
        isDevtoolsOpen={isDevtoolsOpen}
        onDevtoolsOpenChange={setIsDevtoolsOpen}
      />
    </>
  );
}
