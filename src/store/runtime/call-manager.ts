import { getErrorMessage, ProtocolError } from '../../protocol/errors';
import { replaceEqualDeep, type Json, type JsonObject } from '../../protocol/json';
import { createLimitError, type Limits } from '../../protocol/limits';
import type { CallResult } from '../../protocol/messages';
import { serializeFunctionCall } from '../../protocol/serialize';
import type { CallTarget } from '../compiler/types';
import type { Surface } from '../state/surface';
import type { Outbound } from './outbound';

const MAX_CACHED_RESULTS = 256;
/** `setTimeout` fires immediately if its delay is larger. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

const createFailure = (code: string, message: string): CallResult => ({ error: { code, message } });

/** An async function call. An evaluation throws it to suspend until there is a result. */
export class Call {
  result: CallResult | undefined;
  /** It was cancelled or never started, so a binding that still needs it must start a new call. */
  isCancelled = false;
  /** Called when the call settles. */
  readonly listeners = new Set<() => void>();

  constructor(
    readonly controller: AbortController,
    readonly settle: (result: CallResult) => void,
  ) {}

  /** Removing the last listener cancels the call. */
  removeListener(listener: () => void): void {
    this.listeners.delete(listener);
    if (!this.listeners.size) this.cancel();
  }

  cancel(): void {
    this.isCancelled ||= !this.result;
    this.settle(createFailure('CANCELLED', 'the call was cancelled.'));
  }
}

/** Creates a call that is never started. */
const createInertCall = (state: Partial<Call>): Call =>
  Object.assign(new Call(new AbortController(), () => {}), state);
const createRejectedCall = (code: string, message: string): Call =>
  createInertCall({ result: createFailure(code, message) });

interface CallsHost {
  readonly limits: Limits;
  batch(run: () => void): void;
  /** Sends a message after the current batch. */
  send(outbound: Outbound, onFailure: (thrown: unknown) => void): void;
}

/** Tracks a store's calls to agent functions and to the application's async functions. */
export class CallManager {
  readonly #pendingCalls = new Set<Call>();
  readonly #callsById = new Map<string, Call>();
  readonly #callsBySurfaceId = new Map<string, Map<string, Call>>();
  readonly #idPrefix = Math.random().toString(36).slice(2, 10);
  #lastId = 0;
  #roundCount = 0;
  #isRoundCounted = false;
  #isPaused = false;
  #hasDeferredCalls = false;

  constructor(private readonly host: CallsHost) {}

  /** Returns the surface's cached call for `key`, or starts a new one if there is none or it failed. */
  getOrStartCall(surfaceId: string, key: string, start: () => Call): Call {
    const calls = this.#callsBySurfaceId.get(surfaceId) ?? new Map<string, Call>();
    const cached = calls.get(key);
    const isUsable = cached && !(cached.result && 'error' in cached.result);
    if (!isUsable && this.#isPaused) {
      this.#hasDeferredCalls = true;
      return createInertCall({ isCancelled: true });
    }
    const call = isUsable ? cached : start();
    calls.delete(key);
    this.#callsBySurfaceId.set(surfaceId, calls.set(key, call));
    for (const [oldest, { result }] of calls) {
      if (calls.size <= MAX_CACHED_RESULTS || !result) break;
      calls.delete(oldest);
    }
    return call;
  }

  track(result: unknown, controller: AbortController): Call {
    const call = this.#startCall(controller);
    Promise.resolve(result).then(
      (value) => call.settle({ value: value as Json }),
      (thrown) =>
        call.settle(
          createFailure(
            thrown instanceof ProtocolError ? thrown.code : 'EXECUTION_ERROR',
            getErrorMessage(thrown),
          ),
        ),
    );
    return call;
  }

  callAgentFunction(
    { id: surfaceId, protocolVersion }: Surface,
    { name, catalogId, context }: CallTarget,
    args: JsonObject,
  ): Call {
    if (!protocolVersion.endsWith('1.0'))
      return createRejectedCall('EXECUTION_ERROR', 'agent functions require A2UI 1.0.');
    if (!this.consumeRound()) {
      return createRejectedCall(
        'LIMIT_EXCEEDED',
        createLimitError(this.host.limits, 'maxUnattendedRounds', this.#roundCount).message,
      );
    }
    const [functionCallId, call] = this.createPendingCall();
    const request = { surfaceId, functionCallId, name, catalogId, args: replaceEqualDeep(undefined, args) };
    const message = serializeFunctionCall(protocolVersion, request, context.component);
    this.host.send(
      { kind: 'functionCall', protocolVersion, surfaceId, message, signal: call.controller.signal },
      (thrown) => call.settle(createFailure('EXECUTION_ERROR', getErrorMessage(thrown))),
    );
    return call;
  }

  /** Creates a call that settles when the agent responds with the returned id. */
  createPendingCall(): [id: string, call: Call] {
    const id = `${this.#idPrefix}-${++this.#lastId}`;
    const call = this.#startCall(new AbortController(), id);
    this.#callsById.set(id, call);
    return [id, call];
  }

  resolveCall(id: string, result: CallResult): void {
    this.#callsById
      .get(id)
      ?.settle('value' in result ? { value: replaceEqualDeep(undefined, result.value) } : result);
  }

  /** Each batch from the agent is a round. Rounds with function calls are counted until the next user interaction. */
  beginRound(): void {
    this.#isRoundCounted = false;
  }

  consumeRound(): boolean {
    if (!this.#isRoundCounted) this.#roundCount++;
    this.#isRoundCounted = true;
    return this.#roundCount <= this.host.limits.maxUnattendedRounds;
  }

  resetRoundCount(): void {
    this.#roundCount = 0;
  }

  clearSurfaceCache(surfaceId: string): void {
    this.#callsBySurfaceId.delete(surfaceId);
  }

  /** Returns whether there are deferred calls that can now start. */
  setPaused(paused: boolean): boolean {
    const canResume = !paused && this.#hasDeferredCalls;
    this.#isPaused = paused;
    this.#hasDeferredCalls &&= paused;
    if (paused) this.host.batch(() => [...this.#pendingCalls].forEach((call) => call.cancel()));
    return canResume;
  }

  #startCall(controller: AbortController, id = ''): Call {
    const { functionTimeout } = this.host.limits;
    const timer =
      functionTimeout === Infinity
        ? undefined
        : setTimeout(
            () =>
              call.settle(
                createFailure(
                  'TIMEOUT',
                  `no response was received within limits.functionTimeout (${functionTimeout} ms).`,
                ),
              ),
            Math.min(functionTimeout, MAX_TIMEOUT_MS),
          );
    const call: Call = new Call(controller, (result) => {
      if (!this.#pendingCalls.delete(call)) return;
      clearTimeout(timer);
      this.#callsById.delete(id);
      call.result = result;
      this.host.batch(() => {
        if ('error' in result) controller.abort();
        for (const listener of call.listeners) listener();
        call.listeners.clear();
      });
    });
    this.#pendingCalls.add(call);
    return call;
  }
}
