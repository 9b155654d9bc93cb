import type { ReactElement } from 'react';
import { A2uiProvider, useA2uiAgent, type Transport } from 'use-a2ui';
import { A2uiDevtools } from 'use-a2ui/devtools';
import { extendedCatalog } from 'use-a2ui/extended';
import { getBackend, transports } from './backends';
import { Composer } from './composer';
import { ScrollArea } from './scroll-area';
import { storage } from './storage';
import { tools } from './tools';
import { Transcript } from './transcript';

const SUGGESTIONS = ['Book a table', 'When is it busy?', 'Fail once'];
const TOOL_SUGGESTIONS = ['Pay a deposit', 'Use dark mode'];

interface ChatProps {
  threadId: string;
  isDevtoolsOpen: boolean;
  onDevtoolsOpenChange: (isOpen: boolean) => void;
}

export function Chat({ threadId, isDevtoolsOpen, onDevtoolsOpenChange }: ChatProps): ReactElement {
  const backend = getBackend(threadId);
  const transport: Transport = transports[backend];
  const agent = useA2uiAgent({
    transport,
    catalogs: [extendedCatalog],
    threadId,
    storage,
    tools: transport.capabilities?.tools ? tools : undefined,
  });
  const { store, messages, status, capabilities, isLoading, saveError, send, stop } = agent;

  return (
    <A2uiProvider store={store}>
      <main data-status={status}>
        <ScrollArea messages={messages}>
          {!isLoading && !messages.length && (
            <div className="welcome">
              <h2>An agent that answers with UI</h2>
              <p>
                It talks to a real {backend} server on your machine. Without an API key, its answers are
                scripted.
              </p>
            </div>
          )}
          <Transcript agent={agent} />
        </ScrollArea>
        {saveError && (
          <p className="save-error" role="alert">
            This conversation is not being saved. {saveError.message}
          </p>
        )}
        <div className="suggestions">
          {[...SUGGESTIONS, ...(capabilities.tools ? TOOL_SUGGESTIONS : [])].map((text) => (
            <button key={text} className="button" onClick={() => send(text)}>
              {text}
            </button>
          ))}
        </div>
        <Composer
          isBusy={status === 'submitted' || status === 'streaming'}
          canAttach={capabilities.files}
          onSend={(text, files) => send(text, { files })}
          onStop={stop}
        />
      </main>
      <A2uiDevtools className="devtools" open={isDevtoolsOpen} onOpenChange={onDevtoolsOpenChange} />
    </A2uiProvider>
  );
}
