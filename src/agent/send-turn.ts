import type { Outbound } from '../store/runtime/outbound';
import { ActiveTurn } from './active-turn';
import { getOwnedSurfaceIds, hashTransportId, type TurnRequest } from './conversation';
import { readEventStream } from './event-stream';
import type { QueuedTurn } from './outbox';
import { createTransportContext, getStallTimeout, invokeCallbackSafely, type Session } from './session';
import { getSharedState, takeStateUpdates } from './shared-state';
import { getToolDeclarations } from './tool-runner';
import { createId, getReplyId } from './transcript';

/** Whether a message may go to the current agent. A call's arguments come from a data model, which has one owner. */
export function isForCurrentAgent({ conversation, options }: Session, { surfaceId = '' }: Outbound): boolean {
  const ownerId = conversation.owners.get(surfaceId);
  return ownerId === undefined || ownerId === hashTransportId(options.transport);
}

/**
 * Sends `queued` with the pending messages, or without it only those. If no response begins, what the request took
 * from the conversation is put back. `onFinish` runs after that.
 */
export function sendTurn(
  session: Session,
  queued: QueuedTurn | undefined,
  onFinish: (turn: ActiveTurn, isComplete: boolean, error?: Error) => void,
): ActiveTurn {
  const { store, outbox, conversation, options } = session;
  const { transport } = options;
  const { capabilities = {} } = transport;
  const request: TurnRequest = queued?.request ?? { id: createId(), parts: [] };
  const { id, parts, metadata, resume, outbound } = request;
  const isRetry = queued?.kind === 'retry';
  const previousInterrupts = conversation.interrupts;
  if (queued) beginUserTurn(session, queued);
  const clearedInterrupts = conversation.interrupts;
  const toolResults = (queued && (request.toolResults ??= conversation.toolResults)) ?? [];
  const stateUpdates = takeStateUpdates(conversation);
  const sharedState = request.baseState ? request.baseState.value : getSharedState(session);

  const pendingMessages = outbox.takePendingMessages((message) => isForCurrentAgent(session, message));
  const outbounds = [...pendingMessages.map((pending) => pending.outbound), ...(outbound ? [outbound] : [])];
  const surfaceIds =
    transport.carriesDataModel === false ? [] : getOwnedSurfaceIds(conversation, hashTransportId(transport));
  const outgoing = store.createRequest(outbounds, surfaceIds);
  // In a retry the control is no longer pending, so nothing else would prevent a second click.
  const busySurfaceId = isRetry ? outbound?.surfaceId : undefined;
  if (busySurfaceId) store.api.setBusy(busySurfaceId, true);

  const turn: ActiveTurn = new ActiveTurn(
    session,
    transport,
    id,
    outbound?.surfaceId,
    (isComplete, error) => {
      const hasResponse = isComplete || turn.writer.hasStarted;
      if (busySurfaceId) store.api.setBusy(busySurfaceId, false);
      if (hasResponse)
        conversation.toolResults = conversation.toolResults.filter(
          (result) => !toolResults.some(({ toolCallId }) => toolCallId === result.toolCallId),
        );
      else {
        if (error) outgoing.rollBack();
        if (conversation.interrupts === clearedInterrupts) conversation.interrupts = previousInterrupts;
        conversation.undeliveredStateUpdates = stateUpdates;
      }
      for (const pending of pendingMessages) {
        if (!hasResponse && pending.outbound.kind === 'error') outbox.addPendingMessage(pending);
        pending.onSettled?.(isComplete ? undefined : (error ?? new Error('The turn was stopped.')));
      }
      if (isComplete && queued) conversation.retryableRequest = undefined;
      onFinish(turn, isComplete, error);
    },
  );

  if (queued && previousInterrupts.length > 0)
    turn.writer.resumeInterruptedCalls(resume?.some(({ status }) => status === 'resolved') ?? false);
  turn.closeStream = readEventStream({
    open(signal) {
      turn.request = {
        ...createTransportContext(session, transport, signal),
        ...{ id, parts, metadata, resume, toolResults },
        retry: isRetry,
        action: outbound?.action,
        messages: outgoing.messages,
        a2uiMetadata: outgoing.getMetadata(),
        tools: capabilities.tools ? getToolDeclarations(options.tools) : [],
        sharedState: capabilities.sharedState ? sharedState : undefined,
      };
      return transport.send(turn.request);
    },
    previewEvent: (event) => turn.writer.previewEvent(event),
    applyEvent: (event) => turn.writer.applyEvent(event),
    onEnd: (error) => turn.finish(!error, error),
    batch: session.update,
    getIdleTimeoutMs: () => getStallTimeout(session),
  });
  for (const message of outgoing.messages)
    invokeCallbackSafely(session, 'onSend', () => options.onSend?.(message));
  return turn;
}

function beginUserTurn(session: Session, { kind, request, message }: QueuedTurn): void {
  const { conversation } = session;
  const { transcript } = conversation;
  if (message) transcript.addMessage({ ...message, unsent: undefined });
  if (kind === 'retry') {
    const marked = transcript.getSnapshot().findLast(({ status }) => status);
    for (const id of [marked?.id ?? request.id, getReplyId(request.id)]) transcript.setStatus(id);
  }
  if (message && (request.outbound || request.metadata || request.resume))
    conversation.privateRequests.set(request.id, request);
  conversation.retryableRequest = request;
  conversation.interrupts = [];
  conversation.error = session.operationError = undefined;
}
