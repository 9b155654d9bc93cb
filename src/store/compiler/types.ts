import type { CatalogDefinition, FunctionDefinition } from '../../catalog/define';
import type { Prop } from '../../catalog/prop';
import type { A2uiError } from '../../protocol/errors';
import type { Json, JsonObject } from '../../protocol/json';
import type { Config } from './config';
import type { DataPath, Scope } from './data-path';
import type { MediaSource } from './media-source';

/** Computes a value. It returns `previous` if nothing changed, so that React can compare by identity. */
export type Resolver = (evaluation: EvaluationContext, previous?: unknown) => unknown;

/** A prop that refers to other components. */
export interface CompiledSlot {
  readonly path: string;
  readonly ids: readonly string[];
  /** The prop is one child, not an array of children. */
  readonly single?: boolean;
  /** For a template: the array for whose items `ids[0]` is rendered. */
  readonly list?: DataPath;
  /** The template also iterates over the values of an object. */
  readonly overObject?: boolean;
  /** A row of the template is created only when the component asks for it. */
  readonly isLazy?: boolean;
}

/** A prop that the user can change. Without a `reference`, its value is local to the component. */
export interface CompiledBinding {
  readonly path: string;
  readonly reference: DataPath | undefined;
}

export interface CompiledAction {
  readonly path: string;
  /** The event name. */
  readonly name?: string;
  readonly context: readonly (readonly [key: string, resolve: Resolver])[];
  readonly userMessage?: Resolver;
  /** Every data path that the action reads, including those inside calls and `${…}`. */
  readonly contextPaths: readonly DataPath[];
  /** The catalog of the component, if that is not the surface's catalog. */
  readonly catalogId?: string;
  /** A local function call, instead of an event. */
  readonly call?: Resolver;
  /** The first 1.0 candidate can request a response to an event. */
  readonly wantResponse?: boolean;
  /** Where that response, or the result of `call`, is written. */
  readonly responsePath?: DataPath;
}

/** A data path that the prop at `path` reads. */
export interface DataRead {
  readonly path: string;
  readonly reference: DataPath;
  readonly allowsMissingData: boolean;
}

/** What the compiler collects about a component. */
export interface ComponentMetadata {
  readonly slots: CompiledSlot[];
  readonly bindings: CompiledBinding[];
  readonly actions: CompiledAction[];
  readonly secrets: DataPath[];
  /** The values of secret props that are not bound to a path. */
  secretLiterals?: Json[];
  readonly reads: DataRead[];
  hasMedia: boolean;
  hasTemplate: boolean;
  /** Whether the prop that is being compiled needs evaluation at run time. */
  dynamic: boolean;
}

export interface CompileContext {
  readonly config: Config;
  readonly catalog: CatalogDefinition | undefined;
  readonly component: JsonObject;
  /** The catalog that defines `component`, if that is not `catalog`. */
  readonly componentCatalogId?: string;
  readonly metadata: ComponentMetadata;
  /** What the value is for: rendering, a function that the user triggers, or a function that the agent calls. */
  readonly caller: 'display' | 'user' | 'agent';
  /** An invalid argument fails its call, whereas an invalid prop takes its default. */
  readonly inCall?: boolean;
  /** The value is part of an array item, which an invalid field should not remove. */
  readonly inArray?: boolean;
  /** Calls to agent functions are not allowed. */
  readonly localOnly?: boolean;
  /** A path with no data is normal here: in an input, a check or a condition. */
  readonly allowsMissingData?: boolean;
  report(thrown: unknown, path: string): void;
  /** The entry point for nested props. Props contain calls and calls contain props, so it is injected. */
  compileProp(prop: Prop, raw: Json | undefined, context: CompileContext, path: string): Resolver;
}

/** A function and its call site. */
export interface CallTarget {
  readonly name: string;
  readonly catalogId: string;
  readonly definition: FunctionDefinition;
  /** The arguments as the agent wrote them. */
  readonly rawArgs: JsonObject;
  readonly context: CompileContext;
  readonly path: string;
}

/** The component instance for which props are resolved. */
export interface NodeContext {
  readonly slots: readonly unknown[];
  localValue(binding: CompiledBinding, given: unknown): unknown;
  write(binding: CompiledBinding, value: Json): void;
  fire(action: CompiledAction, payload?: JsonObject): void;
}

/** Everything that a resolver needs at run time. */
export interface EvaluationContext {
  readonly config: Config;
  readonly scope: Scope;
  /** Undefined while an action or an agent's call is evaluated. */
  readonly node?: NodeContext;
  readonly errors: readonly A2uiError[] | undefined;
  /** True only in inputs, checks and actions. Everywhere else a secret reads as missing. */
  canReadSecrets: boolean;
  /** The nesting depth of function calls. */
  depth: number;
  /** Returns the path that `reference` denotes in this scope. */
  resolveReference(reference: DataPath): DataPath;
  /** Reads the data model and records the dependency, at the cost of one step. */
  read(reference: DataPath): Json | undefined;
  /** Like `read`, but costs no step and never throws. */
  peek(reference: DataPath): Json | undefined;
  /** Counts work against `limits.maxEvaluationSteps`, and throws once it is exceeded. */
  spend(stepCount: number): void;
  /** Returns a function's result. While the result is pending, it throws a value for which `isPending` is true. */
  call(target: CallTarget, args: JsonObject): unknown;
  isPending(thrown: unknown): boolean;
  report(thrown: unknown, path: string): void;
  /** Records a failed or pending value so that evaluation can continue. Rethrows inside a call or an action. */
  recover(thrown: unknown, path: string): 'loading' | 'failed';
  /** Applies the media policy to `url`. */
  resolveMedia(url: string): MediaSource;
}
