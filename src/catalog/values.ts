/** A value that the user can change. */
export interface Binding<T> {
  readonly value: T;
  readonly set: (value: T) => void;
  /** Its absolute JSON Pointer. Undefined if the agent sent a literal, in which case the value is local to the component. */
  readonly path: string | undefined;
}

/** A media URL that loads only if `mediaOrigins` or the user allows it. */
export interface Media {
  /** The URL, once it may load. Undefined while it is blocked, and when there is none. */
  readonly src: string | undefined;
  /** Whether it waits for the user to allow it. */
  readonly blocked: boolean;
  /** The host that it would load from, to show in the consent prompt. Empty for a relative URL. */
  readonly host: string;
  /** Allows this URL. Call it from a click. */
  readonly load: () => void;
}

/** The result of a check. */
export interface ValidationResult {
  valid: boolean;
  code?: string;
  message?: string;
  /** Only a failed `error`, the default, makes a component invalid. */
  severity?: 'error' | 'warning' | 'info';
}

/** Represents one child in a definition, which is independent of React. A component receives an element. */
export interface ChildSlot {
  readonly _slot: 'child';
}

/** Represents a list of children in a definition. A component receives `Children`. */
export interface ChildListSlot {
  readonly _slot: 'children';
}

/** Represents a `prop.itemChild` in a definition. A component receives a function from an index to an element. */
export interface ItemChildSlot {
  readonly _slot: 'itemChild';
}
