'use client';

import { useChat } from '@ai-sdk/react';
import type { UIMessage } from 'ai';
import { A2uiSurface } from 'use-a2ui';
import { useA2uiChat } from 'use-a2ui/ai-sdk/react';
import { basicCatalog, Markdown, SurfaceStatus } from 'use-a2ui/basic';
import { Composer } from '../composer';

/** The same route, for an application that keeps the AI SDK's `useChat`. */
export default function Chat() {
  const chat = useChat({ id: 'example' });
  const { store, getSurfaceIds, sendMessage } = useA2uiChat(chat, { catalogs: [basicCatalog] });
  const { messages, status, error } = chat;
  const isBusy = status === 'submitted' || status === 'streaming';

  const renderPart = (part: UIMessage['parts'][number], index: number) => {
    if (part.type === 'text') return <Markdown key={index}>{part.text}</Markdown>;
    if (part.type === 'file') return <div key={index}>File: {part.filename}</div>;
    return getSurfaceIds(part).map((id) => <A2uiSurface key={id} store={store} surfaceId={id} />);
  };

  return (
    <main data-status={status}>
      <div className="scroll-area">
        <div role="log" aria-label="Conversation" aria-busy={isBusy}>
          {messages.map(({ id, role, parts }) => (
            <article key={id} className={role}>
              {parts.flatMap(renderPart)}
            </article>
          ))}
          {error && <SurfaceStatus status="failed">{error.message}</SurfaceStatus>}
        </div>
      </div>
      <div className="toolbar">
        {!isBusy && <button onClick={() => sendMessage({ text: 'Book a table' })}>Book a table</button>}
        {!isBusy && messages.length > 0 && <button onClick={() => chat.regenerate()}>Regenerate</button>}
      </div>
      <Composer isBusy={isBusy} onSend={(text, files) => sendMessage({ text, files })} onStop={chat.stop} />
    </main>
  );
}
