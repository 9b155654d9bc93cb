import { Fragment, useEffect, type ReactNode } from 'react';
import type { MessagePart } from '../agent/types';
import { A2uiSurface } from '../react';
import type { AgUiAgent } from '../transports/ag-ui';
import { useChatContext, useCopilotA2uiStore, useThread, type Appearance, type StatusPart } from './context';
import type { ChatThread } from './threads';

/** Renders one activity message of the chat: its surfaces, or its status. */
export function Activity({ message, agent }: { message: { id: string }; agent?: AgUiAgent }): ReactNode {
  const {
    threads,
    renderStatus = renderDefaultStatus,
    renderSurface = renderDefaultSurface,
  } = useChatContext();
  const store = useCopilotA2uiStore();
  const messageIds = useThread((thread) => thread.messageIdBySurfaceId);
  const surfaceIds = useThread((thread) => thread.conversation.store.getState().surfaceIds);
  const status = useThread((thread) => getStatusPart(thread, message.id));
  useEffect(() => agent && threads.followIfUnknown(agent), [threads, agent]);

  if (!store) return null;
  return (
    <>
      {surfaceIds
        ?.filter((surfaceId) => messageIds?.get(surfaceId) === message.id)
        .map((surfaceId) => (
          <Fragment key={surfaceId}>{renderSurface({ store, surfaceId })}</Fragment>
        ))}
      {status && renderStatus(status)}
    </>
  );
}

const renderDefaultSurface: NonNullable<Appearance['renderSurface']> = (surface) => (
  <A2uiSurface {...surface} />
);

const renderDefaultStatus = ({ status }: StatusPart): ReactNode =>
  status === 'failed' && 'This could not be shown.';

const statusPartsByTranscript = new WeakMap<object, Map<string, MessagePart>>();

/** Every activity calls this on every change, so each version of the transcript is indexed once. */
function getStatusPart({ conversation }: ChatThread, messageId: string): StatusPart | undefined {
  const { messages } = conversation.getState();
  if (!statusPartsByTranscript.has(messages)) {
    const parts = messages.flatMap((message) => message.parts.filter((part) => part.type === 'status'));
    statusPartsByTranscript.set(messages, new Map(parts.map((part) => [part.id, part])));
  }
  return statusPartsByTranscript.get(messages)!.get(`status:${messageId}`) as StatusPart | undefined;
}
