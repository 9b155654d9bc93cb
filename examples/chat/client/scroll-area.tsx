import { useEffect, useRef, useState, type ReactElement, type ReactNode } from 'react';
import type { ConversationMessage } from 'use-a2ui';

/** Distance from the end, in pixels, within which the newest message counts as visible. */
const END_THRESHOLD = 48;

interface ScrollAreaProps {
  messages: readonly ConversationMessage[];
  children: ReactNode;
}

/** Follows the newest message. If the user has scrolled up when it changes, a button leads to it. */
export function ScrollArea({ messages, children }: ScrollAreaProps): ReactElement {
  // The column is reversed, so `scrollTop` is 0 at the end and negative above it.
  const scroller = useRef<HTMLDivElement>(null);
  const scrollToEnd = (): void => void (scroller.current!.scrollTop = 0);

  const lastTypedMessage = messages.findLast(
    ({ role, parts }) => role === 'user' && parts.some(({ type }) => type !== 'action'),
  );
  useEffect(scrollToEnd, [lastTypedMessage?.id]);

  /** The newest message at the time when the user scrolled up. Undefined while the end is visible. */
  const [lastSeenMessage, setLastSeenMessage] = useState<ConversationMessage>();
  const lastMessage = messages.at(-1);

  return (
    <div className="scroll-area">
      <div
        ref={scroller}
        className="scroller"
        role="region"
        aria-label="Messages"
        tabIndex={0}
        onScroll={({ currentTarget }) =>
          setLastSeenMessage(
            currentTarget.scrollTop > -END_THRESHOLD ? undefined : (lastSeenMessage ?? lastMessage),
          )
        }
      >
        {children}
      </div>
      {lastSeenMessage && lastSeenMessage !== lastMessage && (
        <button className="button primary new-reply" onClick={scrollToEnd}>
          New reply ↓
        </button>
      )}
    </div>
  );
}
