'use client';

import { A2uiProvider, defineTool, useA2uiAgent } from 'use-a2ui';
import { createAiSdkTransport } from 'use-a2ui/ai-sdk';
import { basicCatalog, SurfaceStatus } from 'use-a2ui/basic';
import { createIndexedDbStorage } from 'use-a2ui/storage';
import { z } from 'zod';
import { Composer } from './composer';
import { Message } from './message';

const storage = createIndexedDbStorage();
const tools = {
  getTimeZone: defineTool({
    description: "Returns the user's time zone.",
    inputSchema: z.object({}),
    execute: () => Intl.DateTimeFormat().resolvedOptions().timeZone,
  }),
};

export default function Chat() {
  const transport = createAiSdkTransport({ url: '/api/chat' });
  const agent = useA2uiAgent({ transport, catalogs: [basicCatalog], storage, tools });
  const { store, messages, status, canRetry, isLoading, send } = agent;
  const isBusy = status === 'submitted' || status === 'streaming';
  const error = agent.error ?? agent.saveError;
  return (
    <A2uiProvider store={store}>
      <main data-status={isLoading ? 'loading' : status}>
        <div className="scroll-area">
          <div role="log" aria-label="Conversation" aria-busy={isBusy}>
            {messages.map((message) => (
              <Message key={message.id} message={message} onEdit={agent.editMessage} />
            ))}
            {error && <SurfaceStatus status="failed">{error.message}</SurfaceStatus>}
          </div>
        </div>
        <div className="toolbar">
          <button onClick={() => send('Book a table')}>Book a table</button>
          <button onClick={() => send('What is my time zone?')}>My time zone</button>
          {canRetry && <button onClick={agent.retry}>Try again</button>}
          {messages.length > 0 && <button onClick={() => agent.regenerateMessage()}>Regenerate</button>}
          {messages.length > 0 && <button onClick={agent.reset}>New chat</button>}
        </div>
        <Composer isBusy={isBusy} onSend={(text, files) => send(text, { files })} onStop={agent.stop} />
      </main>
    </A2uiProvider>
  );
}
