import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { Json, JsonObject } from '../protocol/json';
import type { Binding, ChildListSlot, ChildSlot, ItemChildSlot, Media } from './values';

/** Named props, or a function's named arguments. */
export type Shape = Readonly<Record<string, Prop>>;

/** The type of a prop. Validation, prompts and JSON Schemas all derive from this description. */
export type PropType = (
  | { kind: 'string' | 'template' | 'number' | 'boolean' | 'media' | 'children' }
  /** With `itemsProp`, the child is rendered for the items of the array that this prop is bound to. */
  | { kind: 'child'; itemsProp?: string }
  /** `payload` declares the values that the component adds to the event's context. */
  | { kind: 'action'; payload?: Shape }
  | { kind: 'enum'; values: readonly string[]; aliases?: Readonly<Record<string, string>>; open?: boolean }
  | { kind: 'array'; item: Prop }
  /** An `open` object keeps the keys that are not in its shape. */
  | { kind: 'object'; shape: Shape; open?: boolean; aliases?: KeyAliases }
  | { kind: 'union'; options: readonly Prop[] }
  | { kind: 'value' }
  | { kind: 'json'; schema?: StandardSchemaV1; jsonSchema?: JsonObject }
  | { kind: 'binding'; value: Prop; secret?: boolean | ((props: JsonObject) => boolean) }
) & {
  /** Set by `fromCatalogJson`: a remote URL in the value is subject to the media policy. */
  detectsMedia?: boolean;
};

/** For each key of an object, the keys to read instead if it is missing, in order of preference. */
type KeyAliases<TShape extends Shape = Shape> = { readonly [K in keyof TShape]?: readonly string[] };

/** The modifiers that were applied to a prop. */
export interface PropModifiers {
  optional?: boolean;
  default?: Json;
  maybe?: boolean;
  literal?: boolean;
  description?: string;
}

/** One prop of a component, or one argument of a function. The implementation receives `T`, and the agent writes `TInput`. */
export class Prop<T = unknown, TInput = unknown> {
  declare readonly _value: T;
  declare readonly _input: TInput;

  constructor(
    readonly type: PropType,
    readonly modifiers: PropModifiers = {},
  ) {}

  /** The agent may omit it. An omitted binding still works, with a value that is local to the component. */
  optional(): Prop<T extends { set: unknown; path: unknown } ? T : T | undefined, TInput | undefined> {
    return new Prop(this.type, { ...this.modifiers, optional: true });
  }

  /** The value to use if the agent omits the prop or sends an invalid value. */
  default(value: T & Json): Prop<Exclude<T, undefined>, TInput | undefined> {
    return new Prop(this.type, { ...this.modifiers, optional: true, default: value });
  }

  /** Missing or invalid data gives `undefined`, instead of an empty value (`''`, `0`) and an error. */
  maybe(): Prop<T | undefined, TInput> {
    return new Prop(this.type, { ...this.modifiers, maybe: true });
  }

  /** Tells agents to write a literal value, not a binding or a call. Enums are literal already. */
  literal(): Prop<T, TInput> {
    return new Prop(this.type, { ...this.modifiers, literal: true });
  }

  /** A sentence for the model. */
  describe(description: string): Prop<T, TInput> {
    return new Prop(this.type, { ...this.modifiers, description });
  }
}

/** Whether `prop`, or a prop nested in it, has a type that satisfies `predicate`. */
export function containsProp({ type }: Prop, predicate: (type: PropType) => boolean): boolean {
  const containsMatch = (nested: Prop): boolean => containsProp(nested, predicate);
  if (predicate(type)) return true;
  if (type.kind === 'array') return containsMatch(type.item);
  if (type.kind === 'object') return Object.values(type.shape).some(containsMatch);
  return type.kind === 'union' && type.options.some(containsMatch);
}

/** Whether an object is a valid literal of `type`, so that `{ literal }` or `{ valueString }` may be meant as it is. */
export const acceptsObject = ({ kind }: PropType): boolean => kind === 'json' || kind === 'object';

export const containsKind = (prop: Prop, ...kinds: PropType['kind'][]): boolean =>
  containsProp(prop, ({ kind }) => kinds.includes(kind));

/** A prop whose input and resolved value have the same type. */
type RequiredProp<T> = Prop<T, T>;

/** The values that a shape resolves to. */
export type Values<TShape extends Shape> = { [K in keyof TShape]: TShape[K]['_value'] };

/** The argument of an action with a payload. A key whose value may be `undefined` can be omitted. */
type Payload<TValues> = Partial<TValues> & {
  [K in keyof TValues as undefined extends TValues[K] ? never : K]: TValues[K];
};

function createActionProp(): RequiredProp<() => void>;
function createActionProp<TShape extends Shape>(
  payload: TShape,
): RequiredProp<(payload: Payload<Values<TShape>>) => void>;
function createActionProp(payload?: Shape): Prop {
  return new Prop({ kind: 'action', payload });
}

/** The prop types. Unless a prop is `literal()`, the agent may give any value as a binding or a function call. */
export const prop = {
  /** A string. Other values are converted as A2UI specifies. */
  string: (): RequiredProp<string> => new Prop({ kind: 'string' }),

  /** A string in which each `${…}` is interpolated. */
  template: (): RequiredProp<string> => new Prop({ kind: 'template' }),

  /** A finite number, which may be sent as a numeric string. */
  number: (): RequiredProp<number> => new Prop({ kind: 'number' }),

  /** True or false. A check's result counts as its `valid`. */
  boolean: (): RequiredProp<boolean> => new Prop({ kind: 'boolean' }),

  /**
   * One of a fixed set of strings. `aliases` maps other values that models use to these.
   * With `open`, an unknown value is reported as a warning and passed to the component.
   */
  enum: <const T extends string, TOpen extends boolean = false>(
    values: readonly T[],
    options?: { aliases?: Readonly<Record<string, NoInfer<T>>>; open?: TOpen },
  ): RequiredProp<TOpen extends true ? T | (string & {}) : T> =>
    new Prop({ kind: 'enum', values, ...options }, { literal: !options?.open }),

  /** An array whose items have one type. */
  array: <T, TInput>(item: Prop<T, TInput>): Prop<readonly T[], readonly TInput[]> =>
    new Prop({ kind: 'array', item }),

  /**
   * An object with known keys. `aliases` lists other keys that models use for them.
   * With `aliases`, a plain string is also accepted, as the value of every aliased key.
   */
  object: <TShape extends Shape>(
    shape: TShape,
    options?: { aliases?: KeyAliases<NoInfer<TShape>> },
  ): Prop<Values<TShape>, { [K in keyof TShape]: TShape[K]['_input'] }> =>
    new Prop({ kind: 'object', shape, ...options }),

  /** The first of several types that matches. */
  union: <TOptions extends readonly Prop[]>(
    ...options: TOptions
  ): Prop<TOptions[number]['_value'], TOptions[number]['_input']> => new Prop({ kind: 'union', options }),

  /** The result of a binding or a call, or a literal that is not an object. */
  value: (): RequiredProp<Json | undefined> => new Prop({ kind: 'value' }, { maybe: true }),

  /** Any JSON. `jsonSchema` describes it to agents. */
  json: (jsonSchema?: JsonObject): RequiredProp<Json | undefined> =>
    new Prop({ kind: 'json', jsonSchema }, { maybe: true }),

  /**
   * A value that a synchronous Standard Schema (zod, valibot) validates. The component renders once it is available.
   * An invalid value inside an array is reported, and costs only its cell or its item.
   * Pass `jsonSchema` if the schema cannot describe itself to agents, as zod 4's can.
   */
  schema: <TSchema extends StandardSchemaV1>(
    schema: TSchema,
    jsonSchema?: JsonObject,
  ): Prop<StandardSchemaV1.InferOutput<TSchema>, StandardSchemaV1.InferInput<TSchema>> =>
    new Prop({ kind: 'json', schema, jsonSchema }),

  /** A value that the user can change. `secret` may decide from the component's props as the agent sent them. */
  binding: <T>(
    value: Prop<T>,
    options?: { secret?: boolean | ((props: JsonObject) => boolean) },
  ): RequiredProp<Binding<T>> => new Prop({ kind: 'binding', value, ...options }),

  /** The URL of an image, video or audio file. It loads only if `mediaOrigins` or the user allows it. */
  media: (): RequiredProp<Media> => new Prop({ kind: 'media' }),

  /**
   * An event for the agent, or a local function call. With a `payload` shape, the component passes those values,
   * as in `onRowClick({ rowId })`, and they join the event's context. Without one, arguments are ignored.
   */
  action: createActionProp,

  /** Another component, by id. */
  child: (): RequiredProp<ChildSlot> => new Prop({ kind: 'child' }),

  /**
   * Another component, by id, that is rendered on demand for the items of the array that the top-level prop
   * `itemsProp` is bound to, like a table cell. The component receives `(index) => element`.
   */
  itemChild: (itemsProp: string): RequiredProp<ItemChildSlot> => new Prop({ kind: 'child', itemsProp }),

  /** An array of ids, or a template that is rendered for each item of an array in the data model. */
  children: (): RequiredProp<ChildListSlot> => new Prop({ kind: 'children' }),
};
