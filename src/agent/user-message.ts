import type { TurnRequest } from './conversation';
import type { Interrupt } from './transport';
import type { ConversationMessage, MessagePart } from './types';

/** The transcript entry for a request. `interrupts` are those that it may respond to. */
export function createUserMessage(
  request: TurnRequest,
  interrupts: readonly Interrupt[],
): ConversationMessage {
  const { id, parts, outbound, resume = [] } = request;
  const action = outbound?.redactedAction ?? outbound?.action;
  const responses = resume.map(({ interruptId, status, payload }) => {
    const interrupt = interrupts.find((open) => open.id === interruptId) ?? {
      id: interruptId,
      reason: 'unknown',
    };
    return { type: 'interrupt' as const, interrupt, status, payload };
  });
  const content = [...responses, ...(action ? [{ type: 'action' as const, action }] : parts)];
  return {
    id,
    role: 'user',
    parts: content.map((part, index): MessagePart => ({ ...part, id: `user:${id}:${index}` })),
    unsent: 'queued',
  };
}
