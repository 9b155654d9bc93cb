import type { Conversation } from './conversation';
import { closeToolCall } from './tool-runner';
import { createId } from './transcript';
import type { MessagePart } from './types';

export const UNFINISHED_TOOL_ERROR = 'The turn ended before the tool had a result.';

export const createInterruptedError = (): Error =>
  new Error('The response was interrupted before it was complete.');

/** The final form of a part that was still in progress when its turn ended. */
export function finalizePart(part: MessagePart, isComplete: boolean): MessagePart {
  if (part.type === 'status' && part.status !== 'failed') return { ...part, status: 'failed' };
  if (part.type === 'reasoning' && part.isStreaming) return { ...part, isStreaming: false };
  if (part.type !== 'tool' || part.state !== 'running') return part;
  return isComplete
    ? { ...part, state: 'complete' }
    : { ...part, state: 'error', error: UNFINISHED_TOOL_ERROR };
}

/** Marks the last message that was sent or received as stopped, or with `error` as failed. */
export function markLastMessage({ transcript }: Conversation, error?: Error): void {
  const message = transcript.getSnapshot().findLast(({ unsent }) => !unsent);
  if (message) transcript.setStatus(message.id, error ? 'failed' : 'stopped', error?.message);
}

/** Ends what was in progress when a conversation was saved, now that nobody is running it. */
export function finalizeRestoredTurn(conversation: Conversation): void {
  const { transcript, openToolCallIds, isRemoteTurnActive } = conversation;
  for (const part of transcript.getSnapshot().flatMap(({ parts }) => parts)) {
    if (part.type === 'tool' && part.state === 'running' && openToolCallIds.has(part.toolCallId))
      closeToolCall(conversation, part.toolCallId, {
        error: 'The page was closed while the tool was running. It may have taken effect.',
      });
    else if (finalizePart(part, false) !== part) transcript.setPart(finalizePart(part, false));
  }
  if (!isRemoteTurnActive) return;
  conversation.isRemoteTurnActive = false;
  conversation.error = createInterruptedError();
  markLastMessage(conversation, conversation.error);
  if (conversation.toolResults.length && !openToolCallIds.size)
    conversation.retryableRequest ??= { id: createId(), parts: [] };
}
