import type { ReactElement } from 'react';
import { useA2uiThreads } from 'use-a2ui';
import { createThreadId, getBackend } from './backends';
import { storage } from './storage';

interface ThreadListProps {
  currentThreadId: string;
  /** Applies only to narrow viewports. On wide ones the list is always visible. */
  isOpen: boolean;
  onSelect: () => void;
}

export function ThreadList({ currentThreadId, isOpen, onSelect }: ThreadListProps): ReactElement {
  const { threads, error, deleteThread } = useA2uiThreads({ storage });

  function startThread(): void {
    location.assign(`#${createThreadId(getBackend(currentThreadId))}`);
    onSelect();
  }

  return (
    <nav aria-label="Threads" data-open={isOpen}>
      <button className="button" onClick={startThread}>
        New conversation
      </button>
      {error && <p className="note">The threads are unavailable. {error.message}</p>}
      <ul>
        {threads.map(({ threadId, title }) => (
          <li key={threadId}>
            <a href={`#${threadId}`} aria-current={threadId === currentThreadId} onClick={onSelect}>
              <span>{title || 'Untitled'}</span> <small>{getBackend(threadId)}</small>
            </a>
            <button
              className="text-button"
              aria-label={`Delete ${title || 'Untitled'}`}
              onClick={() => {
                if (threadId === currentThreadId) startThread();
                void deleteThread(threadId);
              }}
            >
              ×
            </button>
          </li>
        ))}
      </ul>
    </nav>
  );
}
