import type { A2uiError } from '../protocol/errors';
import type { Json, JsonObject } from '../protocol/json';
import type { Shape, Values } from './prop';

/** Describes a component to agents, and defines how its props are validated. */
export interface ComponentDefinition {
  /** A sentence for the model. */
  description?: string;
  props: Shape;
  /** Whether the component supports checks. */
  checkable?: boolean;
  /** Derives additional check rules from the props that the agent sent. */
  impliedChecks?: (props: JsonObject) => readonly Json[];
  /** The component types allowed as its parent. The root's parent is `Surface`. */
  allowedParents?: readonly string[];
  /** The component types allowed as its children. */
  allowedChildren?: readonly string[];
}

/** Lets a function exchange A2UI with a server. `agentId` identifies that server, as a transport's `id` does. */
export interface SurfaceAccess {
  hasSurface(surfaceId: string): boolean;
  /** The capabilities, and the data models of the surfaces that `agentId` created, without secrets. */
  getMetadata(agentId: string): JsonObject;
  /** Applies a complete response. In a conversation, a new surface is added to the transcript. */
  process(messages: unknown, agentId: string): void;
  /** Calls the application's `onError`. */
  reportError(error: A2uiError): void;
}

/** The second parameter of a function's `run`. */
export interface FunctionContext {
  readonly locale: string;
  /** If undefined, times are shown without time zone conversion. */
  readonly timeZone: string | undefined;
  /** Aborts when nothing waits for an async function's result any more. */
  readonly signal: AbortSignal;
  /** Defined only in the `functionCall` of an action. */
  readonly action?: SurfaceAccess & { readonly surfaceId: string };
  /** Resolves a binding or a call (`{ '@path': '/name' }`) where the function was called. Not after an `await`. */
  evaluate(expression: Json): unknown;
  /** Counts heavy work against `limits.maxEvaluationSteps`, and throws once it is exceeded. A step is about 100 ns. */
  spend(steps: number): void;
}

/** A function that components may call. */
export interface FunctionDefinition<TArgs extends Shape = Shape> {
  /** A sentence for the model. */
  description?: string;
  args: TArgs;
  returns?: 'string' | 'number' | 'boolean' | 'array' | 'object' | 'validationResult' | 'any' | 'void';
  /** Who may call it. The default is `rendererOnly`: components can, and the agent cannot. */
  allowedCallers?: 'rendererOnly' | 'agentOnly' | 'rendererOrAgent';
  /** It runs only as an action, during a user's gesture. */
  requiresUserActivation?: boolean;
  /** The argument that holds a literal data path. As an action, the function's result is written there. */
  resultPathArg?: string;
  /** `${…}` in a literal string argument is interpolated, with a warning. */
  interpolatesArgs?: boolean;
  /** For a logical operator on `values`: an operand with this value decides the result, even if another one fails. */
  decisiveValue?: boolean;
  /** May be async. With no implementation here or in `implementCatalog`, the function is the agent's. */
  run?(args: Values<TArgs>, context: FunctionContext): unknown;
}

export type ComponentDefinitions = Readonly<Record<string, ComponentDefinition>>;
export type FunctionShapes = Readonly<Record<string, Shape>>;
type FunctionDefinitions<T extends FunctionShapes> = { readonly [K in keyof T]: FunctionDefinition<T[K]> };

/** The components and functions that an agent may use. It has no React in it, so a server can import it. */
export interface CatalogDefinition<
  TComponents extends ComponentDefinitions = ComponentDefinitions,
  TFunctions extends FunctionShapes = FunctionShapes,
> {
  readonly id: string;
  /** The ids of the catalogs that it extends. It renders their surfaces too. */
  readonly extendedIds: readonly string[];
  /** Guidance for the model that is not specific to one component. */
  readonly instructions?: string;
  readonly components: TComponents;
  readonly functions: FunctionDefinitions<TFunctions>;
}

type None = Record<never, never>;
type Extend<TBase, TOwn> = {
  [K in keyof TBase | keyof TOwn]: K extends keyof TOwn ? TOwn[K] : TBase[K & keyof TBase];
};

/** Describes a catalog once. Prop types, run-time checks, the prompt and the JSON Schema all derive from it. */
export function defineCatalog<
  TComponents extends ComponentDefinitions = None,
  TFunctions extends FunctionShapes = None,
  TBaseComponents extends ComponentDefinitions = None,
  TBaseFunctions extends FunctionShapes = None,
>(catalog: {
  /** What agents name in `createSurface`. By convention it is a URL, which is never fetched. */
  id: string;
  extends?: CatalogDefinition<TBaseComponents, TBaseFunctions>;
  instructions?: string;
  components?: TComponents & ComponentDefinitions;
  functions?: FunctionDefinitions<TFunctions>;
}): CatalogDefinition<Extend<TBaseComponents, TComponents>, Extend<TBaseFunctions, TFunctions>>;
export function defineCatalog({
  extends: base,
  ...catalog
}: Partial<CatalogDefinition> & { id: string; extends?: CatalogDefinition }): CatalogDefinition {
  for (const [type, { props }] of Object.entries(catalog.components ?? {})) {
    const reserved = ['id', 'component', 'a2ui', 'key', 'ref'].find((name) => name in props);
    if (reserved) throw new TypeError(`${type} cannot have a prop named "${reserved}". Choose another name.`);
  }
  return {
    id: catalog.id,
    extendedIds: base ? [base.id, ...base.extendedIds] : [],
    instructions: catalog.instructions ?? base?.instructions,
    components: { ...base?.components, ...catalog.components },
    functions: { ...base?.functions, ...catalog.functions },
  };
}
