import type { Json } from '../protocol/json';
import type { Conversation, StateUpdate } from './conversation';
import { mergeJson } from './merge-json';
import type { Session } from './session';

type State = Json | undefined;

export function getSharedState({ conversation, options }: Session): State {
  return conversation.sharedState === undefined ? options.initialSharedState : conversation.sharedState;
}

/** For a plain value, only its difference from `previous` is the application's write. */
export function createDiffUpdate(previous: State, next: State): StateUpdate {
  return (state) => mergeJson(previous, next, state);
}

const applyUpdates = (state: State, updates: readonly StateUpdate[]): State =>
  updates.reduce<State>((next, apply) => apply(next), state);

export function writeSharedState(session: Session, update: State | StateUpdate): void {
  const { conversation } = session;
  const previous = getSharedState(session);
  const apply = typeof update === 'function' ? update : createDiffUpdate(previous, update);
  conversation.stateBeforeUpdates ??= { value: previous };
  conversation.sharedState = apply(previous);
  conversation.unsentStateUpdates.push(apply);
  const request = conversation.retryableRequest;
  if (request?.baseState) request.baseState = { value: apply(request.baseState.value) };
}

/** Takes the agent's state, with the writes that the agent has not seen applied on top. */
export function receiveSharedState(conversation: Conversation, state: State): void {
  const value = applyUpdates(state, conversation.undeliveredStateUpdates);
  conversation.stateBeforeUpdates = conversation.unsentStateUpdates.length > 0 ? { value } : undefined;
  conversation.sharedState = applyUpdates(value, conversation.unsentStateUpdates);
}

/** Removes the writes that the agent has not seen, when a request carries them. */
export function takeStateUpdates(conversation: Conversation): StateUpdate[] {
  conversation.stateBeforeUpdates = undefined;
  return [...conversation.undeliveredStateUpdates.splice(0), ...conversation.unsentStateUpdates.splice(0)];
}
