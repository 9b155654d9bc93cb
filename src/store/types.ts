import type { CatalogDefinition } from '../catalog/define';
import type { A2uiError } from '../protocol/errors';
import type { Json, JsonObject } from '../protocol/json';
import type { Limits } from '../protocol/limits';
import type { A2uiAction, ClientMessage } from '../protocol/messages';
import type { MediaOrigins } from './runtime/media';
import type { SurfaceChange } from './state/reduce';
import type { A2uiState } from './state/surface';

export type { SurfaceChange };

/** The options of `createA2uiStore`. */
export interface A2uiStoreOptions {
  /** The components and functions that agents may use. A surface that names no catalog uses the first. */
  catalogs: readonly CatalogDefinition[];
  /** Called with each user action. Its control is pending until a returned promise settles. */
  onAction?: (action: A2uiAction) => unknown;
  /** Called with each message for the agent, in wire format: actions, errors, function calls and responses. */
  onSend?: (message: ClientMessage) => unknown;
  /** Called once with each error. Without it, errors are logged to the console in development. */
  onError?: (error: A2uiError) => void;
  /** For numbers, dates and plurals. The default is `en-US`, so that server and browser agree. */
  locale?: string;
  /** The IANA time zone in which times are shown. By default there is no time zone conversion. */
  timeZone?: string;
  /** The origins from which media loads without a click. By default there are none. */
  mediaOrigins?: MediaOrigins;
  /** Read only once. */
  limits?: Partial<Limits>;
  /** For tests, not streams: rejects whatever the specification rejects. Read only once. */
  strict?: boolean;
}

/** The options of `process` and `sync`. */
export interface ProcessOptions {
  /** Names the turn, within which a repeated `createSurface` is ignored. By default each call is a turn. */
  turn?: string;
  /** The turn is being answered again from its start, so a write of an unchanged value keeps user input. */
  replay?: boolean;
  /** For `process`: the messages may repeat those of any earlier turn, so `createSurface` keeps user input too. */
  resend?: boolean;
}

/** Holds surfaces, and notifies each component when the data that it reads changes. */
export interface A2uiStore {
  /**
   * Applies messages of any protocol version: one, an array, a `{ messages }` wrapper, or JSON or JSON Lines as a
   * string. It is synchronous, never throws on agent input, and returns the changes in order.
   */
  process(messages: unknown, options?: ProcessOptions): readonly SurfaceChange[];
  /** Applies what differs from the last snapshot under `key`. Do not mutate a message after passing it. */
  sync(key: string, messages: unknown, options?: ProcessOptions): readonly SurfaceChange[];
  /** Reports what is missing, such as a root or data, from the surfaces written since the last call, or from `surfaceIds`. */
  endTurn(surfaceIds?: readonly string[]): void;
  /** Replaces the options. `limits` and `strict` are read only once. */
  configure(options: A2uiStoreOptions): void;
  getState(): A2uiState;
  subscribe(listener: () => void): () => void;
  /**
   * The capabilities, and the data models of surfaces with `sendDataModel`, to send with a request. Secrets are
   * omitted, except those of the surface of `action`.
   */
  getMetadata(options?: { action?: A2uiAction; surfaceIds?: readonly string[] }): JsonObject;
  /** Reads a surface's data model, including edits and secrets. */
  getData(surfaceId: string, pointer?: string): Json | undefined;
  /** Writes to a surface's data model as a user edit. `undefined` deletes the value. */
  setData(surfaceId: string, pointer: string, value: Json | undefined): void;
  /** Disables a surface's actions while an agent is still writing to it. */
  setBusy(surfaceId: string, isBusy: boolean): void;
}
