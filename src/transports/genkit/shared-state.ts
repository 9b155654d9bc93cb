import type { AgentEvent, Turn } from '../../agent/transport';
import { ProtocolError, toA2uiError } from '../../protocol/errors';
import { deepEqual, type Json } from '../../protocol/json';
import { applyPatch } from '../shared/patch';
import type { Continuation } from './continuation';

/** Tracks a session's `custom` state during one request. */
export class SharedStateTracker {
  /** The value for the continuation's `sharedState`. */
  knownState: Json | undefined;
  /** The client's write, if `init.state` cannot carry it. It is sent in the message's metadata instead. */
  pendingWrite: Json | undefined;

  constructor(
    private readonly turn: Turn,
    { init, sharedState }: Continuation,
  ) {
    this.knownState = sharedState;
    if (!init?.state && !deepEqual(turn.sharedState, sharedState)) this.pendingWrite = turn.sharedState;
  }

  readPatch(patch: Json): AgentEvent {
    const state = applyPatch(this.knownState ?? this.turn.sharedState ?? {}, patch, this.turn.limits);
    return state instanceof ProtocolError
      ? { type: 'error', error: toA2uiError(state, {}) }
      : this.readState(state);
  }

  readState(state: Json): AgentEvent {
    if (deepEqual(state, this.pendingWrite)) this.pendingWrite = undefined;
    this.knownState = state;
    return { type: 'shared-state', state };
  }

  /** Reports, once, a write that an agent with a store did not apply. */
  *reportIgnoredWrite(previousState: Json | undefined): Generator<AgentEvent> {
    if (this.pendingWrite === undefined) return;
    if (this.knownState === previousState) this.knownState = this.pendingWrite;
    const message =
      'The agent did not apply the shared state. A Genkit agent with a store must copy ' +
      '"message.metadata.sharedState" to its session with updateCustom.';
    yield { type: 'error', error: { code: 'TRANSPORT_ERROR', severity: 'error', message } };
  }
}
