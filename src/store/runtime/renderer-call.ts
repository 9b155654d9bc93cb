import { ProtocolError, getErrorMessage } from '../../protocol/errors';
import type { Json } from '../../protocol/json';
import type { CallRendererFunction, ProtocolVersion, CallResult } from '../../protocol/messages';
import { findCatalog } from '../compiler/config';
import type { Runtime } from './evaluation';
import { compileExpression } from '../compiler/expression';
import { createMetadata } from '../compiler/compile-context';
import { compileProp } from '../compiler/props';
import type { Resolver } from '../compiler/types';
import { mapMaybePromise, evaluateOnce, type EvaluationResult } from './evaluate-once';
import { createEmptySurface, type Surface } from '../state/surface';

/** Runs a catalog function that the agent called. Never throws. */
export function executeRendererCall(
  { call, protocolVersion }: CallRendererFunction & { protocolVersion: ProtocolVersion },
  surface: Surface | undefined,
  runtime: Runtime,
): CallResult | Promise<CallResult> {
  const { config } = runtime;
  const toFailure = (
    thrown: unknown,
    code = thrown instanceof ProtocolError ? thrown.code : 'EXECUTION_ERROR',
  ): CallResult => ({
    error: {
      code: code === 'VALIDATION_FAILED' ? 'INVALID_FUNCTION_CALL' : code,
      message: getErrorMessage(thrown),
    },
  });
  const toSuccess = ({ value }: EvaluationResult): CallResult => ({
    value: JSON.parse(JSON.stringify(value ?? null)) as Json,
  });

  let resolve: Resolver;
  try {
    const catalog = findCatalog(config, surface?.catalogId);
    const report = (thrown: unknown): never => {
      throw thrown;
    };
    const context = {
      config,
      catalog,
      component: {},
      metadata: createMetadata(),
      localOnly: true,
      report,
      compileProp,
    };
    resolve = compileExpression(call, { ...context, caller: 'agent' }, '');
  } catch (thrown) {
    return toFailure(thrown, 'INVALID_FUNCTION_CALL');
  }
  try {
    const options = {
      runtime,
      surface: getReadableSurface(surface) ?? createEmptySurface('', protocolVersion),
      scope: { path: [] },
      canReadSecrets: false,
    };
    const result = mapMaybePromise(evaluateOnce(resolve, options), toSuccess);
    return result instanceof Promise ? result.catch(toFailure) : result;
  } catch (thrown) {
    return toFailure(thrown);
  }
}

/** A response is sent without a user gesture, so it includes user edits only if `sendDataModel` is set. */
function getReadableSurface(surface: Surface | undefined): Surface | undefined {
  return surface && !surface.sendDataModel ? { ...surface, data: surface.agentData } : surface;
}
