import type { FunctionContext, FunctionDefinition, SurfaceAccess } from '../../catalog/define';
import {
  ProtocolError,
  getErrorMessage,
  quoteIdentifier,
  toA2uiError,
  type A2uiError,
} from '../../protocol/errors';
import type { Json, JsonObject } from '../../protocol/json';
import { createLimitError } from '../../protocol/limits';
import { getAtPath } from '../../protocol/pointer';
import { Call, type CallManager } from './call-manager';
import type { Config } from '../compiler/config';
import { isSecretPath, omitSecrets } from '../secrets/paths';
import { createRuntimeCompileContext } from '../compiler/compile-context';
import { resolveAbsolutePath, resolveInScope, type DataPath, type Scope } from '../compiler/data-path';
import { compileValue } from '../compiler/expression';
import type { MediaSource } from '../compiler/media-source';
import type { CallTarget, EvaluationContext, NodeContext } from '../compiler/types';
import type { Surface } from '../state/surface';

/** The mutable part of a store that evaluation depends on. */
export interface Runtime {
  readonly config: Config;
  readonly locale: string;
  readonly timeZone: string | undefined;
  readonly calls: CallManager;
  /** The part of `maxEvaluationSteps` that the current update has not used. */
  remainingSteps: number;
  /** Created once, because every remaining component may throw it. */
  stepLimitError?: ProtocolError;
  readonly surfaceAccess: SurfaceAccess;
  media(url: string): MediaSource;
}

/** Functions that have returned a promise. Their calls are looked up in the cache before they start. */
const asyncFunctions = new WeakSet<FunctionDefinition>();

/** One evaluation of a component's props or an action. It records reads, errors and pending calls. */
export class Evaluation implements EvaluationContext {
  readonly reads: DataPath[] = [];
  errors: A2uiError[] | undefined;
  /** The async calls that it used, by key. */
  calls: Map<string, Call> | undefined;
  loading = false;
  canReadSecrets = false;
  depth = 0;

  constructor(
    readonly runtime: Runtime,
    readonly surface: Surface,
    readonly scope: Scope,
    /** The calls of the previous evaluation, which this one reuses. */
    readonly earlierCalls?: Map<string, Call>,
    /** Undefined for an action, whose calls are never shared or cached. */
    readonly node?: NodeContext,
  ) {}

  get config(): Config {
    return this.runtime.config;
  }

  read(reference: DataPath): Json | undefined {
    const value = this.peek(reference);
    this.spend(1);
    return value;
  }

  resolveReference(reference: DataPath): DataPath {
    const { data, secrets } = this.surface;
    const resolved = resolveInScope(reference, this.scope, data);
    // Only the absolute path is marked secret, so a value stored in the item would be unprotected.
    return resolved !== reference && isSecretPath(reference.path, secrets) ? reference : resolved;
  }

  peek(reference: DataPath): Json | undefined {
    const { surface, scope } = this;
    const { absolute, path } = reference;
    this.reads.push(reference);
    const value = getAtPath(absolute || !scope.path.length ? surface.data : scope.item, path);
    if (value === undefined && absolute && scope.itemFirst && !isSecretPath(path, surface.secrets))
      return this.peek({ absolute: false, path });
    if (this.canReadSecrets || !surface.secrets.length) return value;
    return omitSecrets(value, resolveAbsolutePath(reference, scope.path), surface.secrets);
  }

  spend(stepCount: number): void {
    const { runtime } = this;
    if ((runtime.remainingSteps -= stepCount) >= 0) return;
    const { limits } = runtime.config;
    const actual = limits.maxEvaluationSteps - runtime.remainingSteps;
    throw (runtime.stepLimitError ??= createLimitError(limits, 'maxEvaluationSteps', actual));
  }

  report(thrown: unknown, path: string): void {
    (this.errors ??= []).push(toA2uiError(thrown, { path }, 'EXPRESSION_ERROR'));
  }

  isPending(thrown: unknown): boolean {
    return thrown instanceof Call;
  }

  recover(thrown: unknown, path: string): 'loading' | 'failed' {
    if (this.depth || !this.node) throw thrown;
    if (thrown instanceof Call) this.loading = true;
    else this.report(thrown, path);
    return thrown instanceof Call ? 'loading' : 'failed';
  }

  resolveMedia(url: string): MediaSource {
    return this.runtime.media(url);
  }

  call(target: CallTarget, args: JsonObject): unknown {
    const { definition } = target;
    const context = new CallContext(this, target);
    let promise: unknown;
    if (definition.run && !asyncFunctions.has(definition)) {
      const result = runFunction(target, args, context);
      if (!isThenable(result)) return result;
      asyncFunctions.add(definition);
      promise = result;
      // The promise is dropped if calls are paused.
      result.then(undefined, () => {});
    }

    const { calls } = this.runtime;
    // An action is evaluated again after each async call. An argument such as a timestamp may then have another
    // value, which must not repeat a side effect.
    const keyArgs = definition.requiresUserActivation ? target.rawArgs : args;
    const key = JSON.stringify([target.catalogId, target.name, keyArgs]);
    const startCall = (): Call =>
      definition.run
        ? calls.track(promise ?? runFunction(target, args, context), context.controller)
        : calls.callAgentFunction(this.surface, target, args);
    let call = this.calls?.get(key) ?? this.earlierCalls?.get(key);
    if (this.node && (!call || call.isCancelled))
      call = calls.getOrStartCall(this.surface.id, key, startCall);
    call ??= startCall();
    (this.calls ??= new Map()).set(key, call);
    if (!call.result) throw call;
    if ('error' in call.result)
      throw createFunctionError(target, call.result.error.message, call.result.error.code);
    return call.result.value;
  }
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === 'function';
}

function runFunction(target: CallTarget, args: JsonObject, context: FunctionContext): unknown {
  try {
    if (
      target.definition.requiresUserActivation &&
      globalThis.navigator?.userActivation?.isActive === false
    ) {
      throw new Error('it requires a user gesture.');
    }
    return target.definition.run!(args, context);
  } catch (thrown) {
    throw thrown instanceof ProtocolError || thrown instanceof Call
      ? thrown
      : createFunctionError(target, getErrorMessage(thrown));
  }
}

function createFunctionError({ name, context }: CallTarget, reason: string, code?: string): ProtocolError {
  const defaultCode = context.caller === 'display' ? 'EXPRESSION_ERROR' : 'EXECUTION_ERROR';
  const preservedCode = (['TIMEOUT', 'CANCELLED', 'LIMIT_EXCEEDED', 'ACTION_FAILED'] as const).find(
    (known) => known === code,
  );
  return new ProtocolError(
    preservedCode ?? defaultCode,
    `Function ${quoteIdentifier(name)} failed: ${reason}`,
  );
}

/** The members are getters, so that unused ones cost nothing and a function can destructure them. */
class CallContext implements FunctionContext {
  #controller: AbortController | undefined;

  constructor(
    private readonly evaluation: Evaluation,
    private readonly target: CallTarget,
  ) {}

  get locale(): string {
    return this.evaluation.runtime.locale;
  }

  get timeZone(): string | undefined {
    return this.evaluation.runtime.timeZone;
  }

  get controller(): AbortController {
    return (this.#controller ??= new AbortController());
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  get action(): FunctionContext['action'] {
    const { runtime, surface } = this.evaluation;
    return this.target.context.caller === 'user'
      ? { ...runtime.surfaceAccess, surfaceId: surface.id }
      : undefined;
  }

  get spend(): FunctionContext['spend'] {
    return (stepCount) => this.evaluation.spend(stepCount);
  }

  get evaluate(): FunctionContext['evaluate'] {
    const { evaluation, target } = this;
    return (expression) => {
      evaluation.spend(10);
      return compileValue(
        expression,
        createRuntimeCompileContext(target.context, evaluation),
        target.path,
      )(evaluation);
    };
  }
}
