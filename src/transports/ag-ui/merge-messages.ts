import { deepEqual, isArray, type Json } from '../../protocol/json';
import { getAtPath } from '../../protocol/pointer';
import { getText } from './content';
import type { EventMapper } from './event-mapper';
import { History, toResultKey } from './history';
import type { Message } from './types';

const getDedupeKey = (message: Message): string => `${message.role}/${getText(message)}`;

/**
 * Replaces the history with `messages` and emits what is new in them. A message that they omit stays after its
 * predecessor if `shouldKeep` returns true. Returns the messages that were removed.
 */
export function mergeMessages(
  history: History,
  mapper: EventMapper,
  messages: readonly Message[],
  shouldKeep: (message: Message) => boolean,
): Message[] {
  const incoming = new History(messages);
  const merged: Message[] = [];
  const removed: Message[] = [];
  const keptMessagesByPredecessor = new Map<string, Message[]>();
  let keptMessages = merged;
  for (const [key, message] of history.getEntries()) {
    if (incoming.getMessage(key)) keptMessagesByPredecessor.set(key, (keptMessages = []));
    else (shouldKeep(message) ? keptMessages : removed).push(message);
  }

  // Servers often give a message that they streamed a different id in a snapshot.
  const removedTexts = new Set(removed.filter(({ role }) => role !== 'activity').map(getDedupeKey));
  const callsByMessageKey = Map.groupBy(incoming.getCalls(), ({ messageKey }) => messageKey);
  for (const [key, message] of incoming.getEntries()) {
    const previous = history.getMessage(key);
    // Many servers drop the `error` of a tool result that they echo.
    const isEmitted = previous
      ? deepEqual(previous.content, message.content) && previous.error === (message.error ?? previous.error)
      : message.role !== 'tool' && removedTexts.has(getDedupeKey(message));
    if (message.role === 'user') mapper.startRun();
    if (!isEmitted) mapper.emitMessage(key, message, previous);
    for (const { key: callKey, call } of callsByMessageKey.get(key) ?? []) {
      if (!deepEqual(call.function, history.getCall(callKey)?.function)) mapper.emitCall(callKey, call);
    }
    merged.push(deepEqual(previous, message) ? previous! : message);
    for (const kept of keptMessagesByPredecessor.get(key) ?? []) merged.push(kept);
  }
  mapper.flushBufferedSnapshots();
  history.replaceAll(merged);
  return removed;
}

/** Appends and emits the messages of a `RUN_STARTED` event that the history lacks. */
export function addInputMessages(history: History, mapper: EventMapper, messages: readonly Message[]): void {
  for (const message of messages) {
    const existingKey =
      message.role === 'tool'
        ? toResultKey(history.getCallKey(String(message.toolCallId)))
        : history.getMessageKey(message.id);
    if (history.getMessage(existingKey)) continue;
    mapper.emitMessage(history.addMessage(message), message);
    for (const call of message.toolCalls ?? []) mapper.emitCall(history.getCallKey(call.id), call);
  }
}

/**
 * Returns a test for the messages that a `MESSAGES_SNAPSHOT` leaves in place. As in `@ag-ui/client`, it replaces
 * activities and reasoning only if it contains some, or if its `metadata` claims the activity's type.
 */
export function createClientOnlyFilter(
  messages: readonly Message[],
  metadata: Json | undefined,
): (message: Message) => boolean {
  const roles = new Set(messages.map(({ role }) => role));
  const claimedTypes = getAtPath(metadata, ['@ag-ui/client', 'authoritativeActivityTypes']);
  return ({ role, activityType }) => {
    if (role === 'activity' && claimedTypes !== undefined)
      return isArray(claimedTypes) && !claimedTypes.includes(activityType!);
    return (role === 'activity' || role === 'reasoning') && !roles.has(role);
  };
}
