import { toA2uiError } from '../protocol/errors';
import { createLimitError } from '../protocol/limits';
import type { CallRendererFunction, ProtocolVersion } from '../protocol/messages';
import { serializeFunctionResponse } from '../protocol/serialize';
import { mapMaybePromise } from './runtime/evaluate-once';
import { executeRendererCall } from './runtime/renderer-call';
import {
  applyMessage,
  type Effect,
  type ParsedMessage,
  type ReduceResult,
  type SurfaceChange,
} from './state/reduce';
import { setSurface, type A2uiState } from './state/surface';
import { findStructureErrors } from './state/validate-surface';
import type { StoreCore } from './store';

/** Reduces a batch of messages and runs their effects. `parse` gets the state that its message is applied to. */
export function receiveMessages<T>(
  store: StoreCore,
  inputs: readonly T[],
  parse: (input: T, state: A2uiState) => readonly ParsedMessage[],
  turn: string | undefined,
): SurfaceChange[] {
  const { config, batcher, runtime } = store;
  const result: ReduceResult = { state: store.state, effects: [] };
  // Drafts from an earlier call in this batch may be mutated, so comparing with them would miss new secrets.
  const previousState = store.drafts.size ? undefined : store.state;
  for (const input of inputs) {
    const messages = parse(input, result.state);
    // Strict mode may roll back to the current state, and a single write gains nothing from drafts.
    const isSingleWrite = inputs.length === 1 && messages.length === 1 && !batcher.isNested;
    const drafts = config.strict || isSingleWrite ? undefined : store.drafts;
    for (const message of messages) {
      if (message.type !== 'error') {
        store.lastProtocolVersion = message.protocolVersion;
        store.turnLog.recordMessage(message);
      }
      applyMessage(result, message, config, turn, drafts);
    }
  }
  if (config.strict) rejectIncompleteTrees(result, store);

  const changes: SurfaceChange[] = [];
  let surfaceIdsWithSecrets: Set<string> | undefined;
  store.state = result.state;
  runtime.calls.beginRound();
  // Views are replaced first, so that each error is reported to the final view of its surface.
  for (const effect of result.effects) {
    if (effect.type !== 'surface') continue;
    const { surfaceId, change } = effect;
    changes.push({ surfaceId, change });
    if (change === 'updated') store.scheduleUpdate(surfaceId);
    else store.disposeView(surfaceId);
    const surface = store.state.surfaces.get(surfaceId);
    if (!surface) store.busySurfaceIds.delete(surfaceId);
    else if (surface.secrets.length) (surfaceIdsWithSecrets ??= new Set()).add(surfaceId);
  }
  for (const id of surfaceIdsWithSecrets ?? [])
    store.registerAgentSecrets(store.state.surfaces.get(id)!, previousState?.surfaces.get(id));

  for (const effect of result.effects) {
    if (effect.type === 'agentResponse') runtime.calls.resolveCall(effect.id, effect.outcome);
    else if (effect.type === 'callRendererFunction') store.queueCallback(() => respondToCall(store, effect));
    else if (effect.type === 'error') store.reportSurfaceError(effect.error);
  }
  return changes;
}

/** In strict mode, a surface whose tree is incomplete at the end of the batch is rolled back. */
function rejectIncompleteTrees(result: ReduceResult, { state: previousState, config }: StoreCore): void {
  for (const surface of result.state.surfaces.values()) {
    const previous = previousState.surfaces.get(surface.id);
    const isUnchanged = surface.components === previous?.components && surface.created === previous.created;
    if (isUnchanged || !surface.created || !surface.components.size) continue;
    const errors = findStructureErrors(surface, config);
    if (!errors.length) continue;
    result.state = setSurface(result.state, surface.id, previous);
    result.effects = [
      ...result.effects.filter((effect) => effect.type !== 'surface' || effect.surfaceId !== surface.id),
      ...errors.map((error): Effect => ({ type: 'error', error: { ...error, severity: 'error' } })),
    ];
  }
}

function respondToCall(
  store: StoreCore,
  call: CallRendererFunction & { protocolVersion: ProtocolVersion },
): void {
  const { protocolVersion, surfaceId } = call;
  // Even an error response would keep the loop of calls going.
  if (!store.runtime.calls.consumeRound()) {
    const { limits } = store.config;
    const error = createLimitError(limits, 'maxUnattendedRounds', limits.maxUnattendedRounds + 1);
    return store.dispatchError(toA2uiError(error, { surfaceId }), false);
  }
  const pendingResult = executeRendererCall(call, store.state.surfaces.get(surfaceId ?? ''), store.runtime);
  void mapMaybePromise(pendingResult, (result) => {
    if ('error' in result) {
      const { code, message } = result.error;
      const errorCode = code === 'INVALID_FUNCTION_CALL' ? code : 'EXECUTION_ERROR';
      store.dispatchError(toA2uiError(message, { surfaceId }, errorCode), false);
    }
    const message = serializeFunctionResponse(protocolVersion, call, result);
    if (message) store.queueOutbound({ kind: 'functionResponse', protocolVersion, surfaceId, message });
  });
}
