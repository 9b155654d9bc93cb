import type { CatalogDefinition } from '../../catalog/define';
import type {
  Binding,
  ChildListSlot,
  ChildSlot,
  ItemChildSlot,
  Media,
  ValidationResult,
} from '../../catalog/values';
import type { Json } from '../../protocol/json';
import type { A2uiMessage } from '../../protocol/wire-types';
import type { A2uiVersion } from '../options';

type Primitive = string | number | boolean | null | undefined;

/** A binding or a function call whose value has the type `T`. */
export interface Expression<T> {
  readonly kind: 'path' | 'call';
  /** Exists only in the type system. */
  readonly _value?: T;
}

/** A component that a builder's factory returned. Use it as a child, or as the root. */
export interface BuiltComponent {
  readonly kind: 'component';
}

/** Children that repeat for each item of an array in the data model. */
export interface Template {
  readonly kind: 'template';
}

/** An event for the agent, or a local function call. */
export interface Action {
  readonly kind: 'action';
}

type Call<T> = Expression<T> & { readonly kind: 'call' };

/** Every path into `T`, without a leading slash. The depth is limited so that recursive types compile. */
type PathInto<T, TDepth extends unknown[] = []> = TDepth['length'] extends 8
  ? never
  : T extends Primitive
    ? never
    : T extends readonly (infer TItem)[]
      ? `${number}` | `${number}/${PathInto<TItem, [...TDepth, 0]>}`
      : { [K in keyof T & string]: K | `${K}/${PathInto<T[K], [...TDepth, 0]>}` }[keyof T & string];

type Member<T, TKey> = T extends readonly (infer TItem)[] ? TItem : TKey extends keyof T ? T[TKey] : never;

type ValueAt<T, TPath> = TPath extends '' | '.'
  ? T
  : TPath extends `${infer TKey}/${infer TRest}`
    ? ValueAt<TKey extends '' ? T : Member<T, TKey>, TRest>
    : Member<T, TPath>;

/** Creates bindings and templates for the paths `TPath` into `TData`. */
export interface DataScope<TData, TPath extends string> {
  /** Binds to the value at `path`. */
  path<const P extends TPath>(this: void, path: P): Expression<ValueAt<TData, P>> & { readonly kind: 'path' };
  /** Repeats a component for each item of the array at `path`. The paths of `item` have no leading slash; `.` is the item. */
  template<const P extends TPath>(
    this: void,
    path: P & (NonNullable<ValueAt<TData, P>> extends readonly unknown[] ? unknown : never),
    buildItem: (item: ItemScope<Member<ValueAt<TData, P>, number>>) => BuiltComponent,
  ): Template;
}

type ItemScope<TItem> = DataScope<TItem, '.' | PathInto<TItem>>;

/** A string prop also displays a bound number or boolean. */
type Bindable<T> = string extends T ? T | number | boolean : T;

type OptionalKeys<T> = { [K in keyof T]: undefined extends T[K] ? K : never }[keyof T];

type Inputs<T> = { readonly [K in OptionalKeys<T>]?: Input<T[K]> } & {
  readonly [K in Exclude<keyof T, OptionalKeys<T>>]: Input<T[K]>;
};

/** Any JSON, with expressions at any depth. */
type DynamicJson =
  Primitive | Expression<unknown> | readonly DynamicJson[] | { readonly [key: string]: DynamicJson };

type LiteralInput<T> = T extends ChildSlot
  ? BuiltComponent
  : T extends ItemChildSlot
    ? Template
    : T extends ChildListSlot
      ? readonly (BuiltComponent | false | null | undefined)[] | Template
      : T extends Media
        ? Input<string>
        : T extends (...args: never) => void
          ? Action | Call<void>
          : T extends Binding<infer TValue>
            ? Input<TValue>
            : T extends readonly (infer TItem)[]
              ? readonly Input<TItem>[]
              : T extends Primitive
                ? T
                : Inputs<T>;

/** The data that a prop can be bound to. Keys that the prop does not require may be missing. */
type BoundData<T> = Json extends T
  ? unknown
  : T extends ChildSlot | ChildListSlot | ItemChildSlot | Binding<never> | ((...args: never) => void)
    ? never
    : T extends Media
      ? string
      : T extends readonly (infer TItem)[]
        ? readonly BoundData<TItem>[]
        : T extends Primitive
          ? T
          : { [K in OptionalKeys<T>]?: BoundData<T[K]> } & {
              [K in Exclude<keyof T, OptionalKeys<T>>]: BoundData<T[K]>;
            };

/** What can be written for a prop whose input type is `T`. */
type Input<T> = Json extends T
  ? DynamicJson
  : LiteralInput<T> | Expression<Bindable<BoundData<T>> | null | undefined>;

type ShapeInputs<TShape> = Inputs<{ [K in keyof TShape]: TShape[K] extends { _input: infer T } ? T : never }>;

interface CommonProps {
  /** Set it to update the component later. By default it is derived from the component's position. */
  readonly id?: string;
  readonly weight?: number;
  readonly accessibility?: { readonly label?: Input<string>; readonly description?: Input<string> };
}

interface CheckProps {
  readonly checks?: readonly { condition: Expression<boolean | ValidationResult>; message: string }[];
}

type Factory<TProps> = object extends TProps
  ? (props?: TProps) => BuiltComponent
  : (props: TProps) => BuiltComponent;

/** A function for each component of the catalog. */
export type ComponentFactories<TCatalog extends CatalogDefinition> = {
  readonly [K in keyof TCatalog['components']]: Factory<
    ShapeInputs<TCatalog['components'][K]['props']> &
      CommonProps &
      ('checkable' extends keyof TCatalog['components'][K] ? CheckProps : unknown)
  >;
};

/** The bindings, actions and calls of one surface. */
export interface SurfaceHelpers<TCatalog extends CatalogDefinition, TData> extends DataScope<
  TData,
  `/${'' | PathInto<TData>}`
> {
  /** An action that sends an event to the agent. */
  event(this: void, name: string, context?: Readonly<Record<string, DynamicJson>>): Action;
  /** Calls a function of the catalog, as a value, a check's condition or an action. Its result is not type-checked. */
  call<TName extends keyof TCatalog['functions'] & string>(
    this: void,
    name: TName,
    args: ShapeInputs<TCatalog['functions'][TName]['args']>,
  ): Call<never>;
}

/** The options of one surface. */
export interface SurfaceOptions<TData> {
  /** The default is a new UUID. */
  surfaceId?: string;
  /** The initial data model. Its type determines which paths can be bound. */
  data?: TData;
  /** The default is `v0.9`. */
  version?: A2uiVersion;
  sendDataModel?: boolean;
}

/** Builds surfaces for one catalog. */
export interface SurfaceBuilder<TCatalog extends CatalogDefinition> {
  /** Returns the messages that create a surface whose root is the result of `build`. Throws if a prop is invalid. */
  createSurface<TData extends object = Record<never, never>>(
    this: void,
    options: SurfaceOptions<TData>,
    build: (ui: ComponentFactories<TCatalog>, helpers: SurfaceHelpers<TCatalog, TData>) => BuiltComponent,
  ): A2uiMessage[];
}
