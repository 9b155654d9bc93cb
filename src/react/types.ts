import type { AriaAttributes, ComponentType, CSSProperties, ReactElement, ReactNode } from 'react';
import type { CatalogDefinition } from '../catalog/define';
import type { Prop, Shape } from '../catalog/prop';
import type {
  Binding,
  ChildListSlot,
  ChildSlot,
  ItemChildSlot,
  Media,
  ValidationResult,
} from '../catalog/values';
import type { Json } from '../protocol/json';

/** Children, ready to render as `{children}`. Long lists are split into chunks, so that React can skip most rows. */
export interface Children extends Iterable<ReactNode> {
  /** One keyed element for each child, for table rows, virtualized lists and wrappers. */
  readonly items: readonly ReactElement[];
}

/** What a `prop.itemChild` resolves to. Call it during render, with an item's index in the bound array. */
export type RenderItem = (index: number) => ReactElement;

/** What `a2ui.attributes()` adds to an element's own props. */
export interface Attributes extends AriaAttributes {
  style?: CSSProperties;
  onFocus?: () => void;
  onBlur?: () => void;
}

/** One binding of an input component, as `a2ui.getFields()` returns it. */
export interface A2uiField {
  /** The component's id. */
  readonly id: string;
  /** The absolute JSON Pointer of the value. Undefined if the value is local to the component. */
  readonly path: string | undefined;
  readonly value: Json | undefined;
  /** False while a check of severity `error` fails. */
  readonly valid: boolean;
}

/** The `a2ui` prop, which every catalog component receives beside its declared props. */
export interface A2uiNode {
  /** The component id that the agent chose. The rows of a template share it. */
  readonly id: string;
  readonly surfaceId: string;
  /** The store's `locale` option. */
  readonly locale: string;
  /** The store's `timeZone` option. Undefined means that times are shown with no conversion. */
  readonly timeZone: string | undefined;

  /** The checks that fail now, whether or not they should be displayed yet. */
  readonly checks: readonly ValidationResult[];
  /** False while a check of severity `error` fails. */
  readonly valid: boolean;
  /** The failed checks to display: those of a value from the agent, and all after a blur or an attempt to submit. */
  readonly messages: readonly ValidationResult[];
  /** One of its actions is in flight. */
  readonly pending: boolean;
  /** An async function that it reads has not returned yet. */
  readonly loading: boolean;
  /** The surface is read-only. Bindings and actions are no-ops. */
  readonly readOnly: boolean;
  /** Its actions are not sent: one of its checks fails, or the surface is busy or read-only. */
  readonly disabled: boolean;
  /** Its flex weight in a row or column. */
  readonly weight: number | undefined;
  /** Returns the distance to the closest ancestor of this `type`: 1 for the parent, and 0 if there is none. */
  within(type: string): number;
  /**
   * Returns the props for the component's main element: `own`, merged with ARIA attributes, focus and keyboard
   * handling, its weight, and what a parent's `asChild` forwards. Handlers, `className`, `style` and `ref` are combined.
   */
  attributes<const T extends object = Record<never, never>>(own?: T): T & Attributes;
  /**
   * Returns a ref that preserves focus and selection when reparenting remounts the component. A control's
   * `attributes()` includes one; use this for its other elements, which `part` distinguishes.
   */
  keepFocus(part?: string): (element: HTMLElement | null) => void;
  /** Returns the component id of a child element. Unlike its key, the id survives reparenting. Not for `hookless`. */
  getChildId(child: ReactNode): string | undefined;
  /** Clicks the button that submits this input, as Enter does in an `<input>`. Returns false if there is none. */
  submit(): boolean;
  /**
   * Validates the inputs inside this component. If they are valid, sends the action in the prop named `actionProp`,
   * with their bound values added to its context. Otherwise displays the errors and focuses the first invalid input.
   */
  submitForm(actionProp: string): void;
  /** Returns the current bindings of the inputs inside this component. It does not subscribe to them. */
  getFields(): A2uiField[];
  /** Allows all media from `host` that the surface shows now. Call it from a click handler. */
  loadMediaFrom(host: string): void;
}

type Rendered<T> = T extends ChildSlot
  ? ReactElement
  : T extends ChildListSlot
    ? Children
    : T extends ItemChildSlot
      ? RenderItem
      : T extends Media | Pick<Binding<never>, 'set' | 'path'> | ((...args: never[]) => unknown)
        ? T
        : true extends HasSlot<T>
          ? { [K in keyof T]: Rendered<T[K]> }
          : T;

/** The depth is limited to 4, because JSON and schema types may be recursive. */
type HasSlot<T, TDepth extends unknown[] = []> = TDepth['length'] extends 4
  ? false
  : T extends ChildSlot | ChildListSlot | ItemChildSlot
    ? true
    : T extends readonly (infer TItem)[]
      ? HasSlot<TItem, [...TDepth, 0]>
      : T extends object
        ? true extends HasSlot<T[keyof T], [...TDepth, 0]>
          ? true
          : false
        : false;

type ComponentProps<TShape extends Shape> = {
  [K in keyof TShape]: TShape[K] extends Prop<infer T> ? Rendered<T> : never;
} & { a2ui: A2uiNode };

/** The props of one component of a catalog: `A2uiComponentProps<typeof shop, 'Rating'>`. */
export type A2uiComponentProps<
  TCatalog extends Pick<CatalogDefinition, 'components'>,
  TName extends keyof TCatalog['components'],
> =
  // The conditional type drops the alias, so that a compiler error prints the props and not the entire catalog.
  ComponentProps<TCatalog['components'][TName]['props']> extends infer TProps
    ? { [K in keyof TProps]: TProps[K] }
    : never;

/**
 * The key of a `Weigh` function among a catalog's components. It applies `weight` to components that may not use
 * `a2ui.attributes()`. `basicComponents` includes one, so a catalog that spreads them has it too.
 */
export const WEIGH = 'a2ui:weigh';

/** Returns `element` in a flex wrapper, or unchanged if it applies its own weight through `a2ui.attributes()`. */
export type Weigh = (element: ReactElement, weight: number) => ReactElement;

/** A React component for each component of a catalog. */
export type A2uiComponents<TCatalog extends Pick<CatalogDefinition, 'components'>> = {
  [K in keyof TCatalog['components']]: ComponentType<A2uiComponentProps<TCatalog, K>>;
} & { [WEIGH]?: Weigh };
