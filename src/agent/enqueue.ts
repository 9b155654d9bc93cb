import { quoteIdentifier } from '../protocol/errors';
import { serializeAction } from '../protocol/serialize';
import type { TurnRequest } from './conversation';
import { readFilePart } from './files';
import type { QueuedTurn } from './outbox';
import { assertCapability, rejectOperation, type Session } from './session';
import { createId } from './transcript';
import type { InputPart, InterruptResponse } from './transport';
import type { TurnScheduler } from './turn-scheduler';
import type { ConversationMessage, SendOptions } from './types';
import { createUserMessage } from './user-message';

export interface EnqueueOptions extends Pick<SendOptions, 'files'>, Pick<QueuedTurn, 'replacedMessageId'> {
  /** The turn was stopped before it could be queued. */
  isCancelled?: boolean;
}

export function createTextRequest(
  input: string | readonly InputPart[],
  { metadata, resume }: SendOptions,
): TurnRequest {
  const parts = typeof input !== 'string' ? input : input ? [{ type: 'text' as const, text: input }] : [];
  return { id: createId(), parts, metadata, resume };
}

/** Queues a user turn or its retry. Resolves when the turn has ended or was cancelled. */
export async function enqueueTurn(
  session: Session,
  scheduler: TurnScheduler,
  request: TurnRequest,
  { files, replacedMessageId, isCancelled }: EnqueueOptions = {},
): Promise<void> {
  const { interrupts, retryableRequest } = session.conversation;
  const isRetry = request === retryableRequest;
  const attachments = [...(files ?? [])];
  const signal = isRetry ? undefined : request.outbound?.signal;
  const { promise, resolve } = Promise.withResolvers<void>();
  const turn: QueuedTurn = {
    kind: isRetry ? 'retry' : 'message',
    request,
    message: isRetry ? undefined : createUserMessage(request, interrupts),
    isPreparing: attachments.length > 0 || request.parts.some(({ type }) => type === 'file'),
    replacedMessageId,
    isObsolete: createObsoleteTest(session, request, replacedMessageId !== undefined),
    resolve,
  };
  const cancelTurn = (): void => session.update(() => scheduler.cancelTurn(turn));
  signal?.addEventListener('abort', cancelTurn);
  session.update(() => {
    session.store.resetRoundCount();
    session.outbox.queue.push(turn);
    if (isCancelled || signal?.aborted) scheduler.cancelTurn(turn);
    else if (!request.outbound && scheduler.tools.isExecuting)
      scheduler.tools.cancelCalls(
        'The user sent a new message before the tool had a result. It may have taken effect.',
      );
  });

  if (turn.isPreparing) {
    try {
      assertCapability(session, 'files');
      const fileParts = await Promise.all(
        attachments.map((file) => readFilePart(file, session.options.maxFileBytes)),
      );
      session.update(() => {
        turn.request = { ...request, parts: [...request.parts, ...fileParts] };
        turn.message &&= createUserMessage(turn.request, interrupts);
        turn.isPreparing = false;
      });
    } catch (thrown) {
      cancelTurn();
      rejectOperation(session, thrown);
    }
  }
  await promise;
  signal?.removeEventListener('abort', cancelTurn);
}

/** Whether a turn from another tab has done what `request` would repeat, or would be discarded by it. */
function createObsoleteTest(session: Session, request: TurnRequest, isReplacement: boolean): () => boolean {
  if (request === session.conversation.retryableRequest)
    return () => session.conversation.retryableRequest?.id !== request.id;
  if (isReplacement) {
    const getLastId = (): string | undefined =>
      session.conversation.transcript.getSnapshot().findLast(isSentUserMessage)?.id;
    const lastId = getLastId();
    return () => getLastId() !== lastId;
  }
  const isOpen = ({ interruptId }: InterruptResponse): boolean =>
    session.conversation.interrupts.some(({ id }) => id === interruptId);
  const responses = request.resume?.filter(isOpen) ?? [];
  return () => !responses.every(isOpen);
}

const isSentUserMessage = ({ role, unsent }: ConversationMessage): boolean => role === 'user' && !unsent;

/** The user message that started the turn of `messageId`, by default the last turn. */
export function findUserMessage({ conversation }: Session, messageId?: string): ConversationMessage {
  const messages = conversation.transcript.getSnapshot();
  const index =
    messageId === undefined ? messages.length - 1 : messages.findIndex(({ id }) => id === messageId);
  const message = messages.slice(0, index + 1).findLast(isSentUserMessage);
  if (message) return message;
  throw new Error(
    messageId === undefined
      ? 'There is no turn to regenerate.'
      : `No turn has a message with the id ${quoteIdentifier(messageId)}.`,
  );
}

/** A new request with the content of a user message. Throws if that content was not saved. */
export function recreateRequest({ conversation, store }: Session, message: ConversationMessage): TurnRequest {
  const original = conversation.privateRequests.get(message.id);
  const id = createId();
  if (original)
    return {
      ...original,
      id,
      toolResults: undefined,
      baseState: undefined,
      outbound: original.outbound && { ...original.outbound, signal: undefined },
    };

  const parts: InputPart[] = [];
  const resume: InterruptResponse[] = [];
  const request: TurnRequest = { id, parts };
  for (const { id: _id, ...part } of message.parts) {
    if (part.type === 'text' || part.type === 'data' || part.type === 'file') parts.push(part as InputPart);
    else if (part.type === 'interrupt' && (part.payload !== undefined || part.status === 'cancelled')) {
      resume.push({ interruptId: part.interrupt.id, status: part.status, payload: part.payload });
      request.resume = resume;
    } else {
      const surface = part.type === 'action' ? store.getSurface(part.action.surfaceId) : undefined;
      if (part.type !== 'action' || !surface || surface.secrets.length)
        throw new Error(
          'This turn cannot be regenerated after a reload: it may have carried a secret, which is not saved.',
        );
      const { protocolVersion } = surface;
      const { action } = part;
      request.outbound = {
        kind: 'action',
        protocolVersion,
        surfaceId: surface.id,
        action,
        message: serializeAction(protocolVersion, action),
      };
    }
  }
  return request;
}
