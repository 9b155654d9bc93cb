import { getErrorMessage } from '../protocol/errors';
import { deepEqual, getOwnProperty } from '../protocol/json';
import type { A2uiAction } from '../protocol/messages';
import { serializeAction } from '../protocol/serialize';
import type { Outbound } from '../store/runtime/outbound';
import { maskSecretValues } from '../store/secrets/mask';
import type { SecretMatcher } from '../store/secrets/matcher';
import { SecretRegistry } from '../store/secrets/registry';
import { enqueueTurn } from './enqueue';
import { invokeCallbackSafely, type Session } from './session';
import { createId } from './transcript';
import type { TurnScheduler } from './turn-scheduler';

/** Queues a message from the store: an action as a turn of its own, and anything else for the next turn. */
export function handleOutboundMessage(
  session: Session,
  scheduler: TurnScheduler,
  outbound: Outbound,
): unknown {
  const { action, kind } = outbound;
  if (action) return enqueueAction(session, scheduler, outbound, action);
  if (kind === 'error') return session.outbox.addPendingMessage({ outbound });
  // Deferred, so that calls are sent together, and none during a render.
  queueMicrotask(session.update);
  return session.outbox.addPendingCall(outbound);
}

async function enqueueAction(
  session: Session,
  scheduler: TurnScheduler,
  outbound: Outbound,
  action: A2uiAction,
): Promise<void> {
  const { options, conversation } = session;
  const { abortCount } = scheduler;
  // The store's registry gets these secrets only if the action is sent.
  const secrets = new SecretRegistry();
  secrets.registerValue(action, outbound.redactedAction ?? action);
  const callWithAction = async <T>(callback: (action: A2uiAction) => T): Promise<Awaited<T>> => {
    try {
      return await callback(action);
    } catch (thrown) {
      throw secrets.matcher ? new Error(secrets.matcher.maskText(getErrorMessage(thrown))) : thrown;
    }
  };

  if (options.onAction) invokeCallbackSafely(session, 'onAction', () => callWithAction(options.onAction!));
  const result = options.beforeAction && (await callWithAction(options.beforeAction));
  if (result === false || conversation !== session.conversation) return;
  const request = {
    id: createId(),
    parts: [],
    outbound:
      typeof result === 'object' && result ? replaceAction(outbound, result, secrets.matcher) : outbound,
  };
  return enqueueTurn(session, scheduler, request, { isCancelled: abortCount !== scheduler.abortCount });
}

function replaceAction(outbound: Outbound, action: A2uiAction, matcher: SecretMatcher | undefined): Outbound {
  const { actionId } = (outbound.message.action ?? {}) as { actionId?: string };
  const original = outbound.action!;
  const carriesEdits = Object.entries(original.context).every(([key, value]) =>
    deepEqual(value, getOwnProperty(action.context, key)),
  );
  const previous = { source: original, masked: outbound.redactedAction ?? original };
  return {
    ...outbound,
    action,
    redactedAction: maskSecretValues(action, matcher, { previous }),
    message: serializeAction(outbound.protocolVersion, action, actionId),
    carriedData: carriesEdits ? outbound.carriedData : undefined,
  };
}
