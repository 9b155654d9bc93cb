import type { ProtocolError } from '../../protocol/errors';
import type { Json, JsonObject } from '../../protocol/json';
import type { Path } from '../../protocol/pointer';
import type { A2uiVersion } from '../options';
import type { TrackedSurface } from './surface-tracker';

export interface WriteOptions {
  /** The syntax of the message's bindings. The default, `v0.9`, accepts both `path` and `@path`. */
  syntax?: A2uiVersion;
  /** The index of the message's component in the array that the model wrote. */
  componentIndex?: number;
  /** The line of the reply at which the component starts, for error messages. */
  line?: number;
  /** The component is incomplete and will be written again. If it is invalid, it is skipped with no error. */
  isProvisional?: boolean;
  /** The component is complete, and equal to the provisional version that was sent. */
  isAlreadySent?: boolean;
}

/** Receives the messages of the JSON and Express readers. `surfaceName` is a surface id as the model wrote it. */
export interface MessageSink {
  /** Returns false if nothing was sent. */
  writeMessage(message: Json, options?: WriteOptions): boolean;
  callFunction(callRendererFunction: JsonObject): void;
  /** `componentId` identifies a component that was lost because of the error. */
  reportError(error: ProtocolError, surfaceName: Json | undefined, componentId?: Json): void;
  /** Whether the surface has no data at `path`, so that a partial value replaces nothing. */
  isDataEmpty(surfaceName: Json | undefined, path: Path): boolean;
  findSurface(surfaceName: Json | undefined): TrackedSurface | undefined;
  /** Returns the surface that earlier turns last wrote to, unless it was deleted. */
  findLastHistorySurface(): TrackedSurface | undefined;
}
