import { ProtocolError } from '../../protocol/errors';
import { Call } from './call-manager';
import { Evaluation, type Runtime } from './evaluation';
import type { Scope } from '../compiler/data-path';
import type { Resolver } from '../compiler/types';
import type { Surface } from '../state/surface';

export interface EvaluationResult {
  value: unknown;
  evaluation: Evaluation;
}

interface EvaluationOptions {
  runtime: Runtime;
  surface: Surface;
  scope: Scope;
  canReadSecrets: boolean;
  signal?: AbortSignal;
}

/**
 * Evaluates an action or an agent's call. Any error fails the entire evaluation. Returns a promise only if it
 * has to wait for an async function.
 */
export function evaluateOnce(
  resolve: Resolver,
  options: EvaluationOptions,
  earlierCalls?: Map<string, Call>,
): EvaluationResult | Promise<EvaluationResult> {
  const { runtime, signal } = options;
  const evaluation = new Evaluation(runtime, options.surface, options.scope, earlierCalls);
  evaluation.canReadSecrets = options.canReadSecrets;
  runtime.remainingSteps = runtime.config.limits.maxEvaluationSteps;
  try {
    const value = resolve(evaluation);
    const error = evaluation.errors?.find(({ severity }) => severity === 'error');
    if (error) throw new ProtocolError(error.code, error.message, error);
    return { value, evaluation };
  } catch (thrown) {
    if (!(thrown instanceof Call)) throw thrown;
    return waitForCall(thrown, signal).then(() => evaluateOnce(resolve, options, evaluation.calls));
  }
}

/** Resolves when `call` succeeds or fails. `signal` cancels the call. */
export function waitForCall(call: Call, signal: AbortSignal | undefined): Promise<void> {
  const cancel = (): void => call.cancel();
  signal?.addEventListener('abort', cancel);
  return new Promise<void>((resolve) => (call.result ? resolve() : call.listeners.add(resolve))).finally(() =>
    signal?.removeEventListener('abort', cancel),
  );
}

/** Applies `next` synchronously to a value, and asynchronously to a promise. */
export function mapMaybePromise<T, U>(value: T | Promise<T>, next: (value: T) => U): U | Promise<U> {
  return value instanceof Promise ? value.then(next) : next(value);
}
