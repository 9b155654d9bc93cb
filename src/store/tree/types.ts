import type { Json } from '../../protocol/json';
import type { Path } from '../../protocol/pointer';
import type { ActionHost } from '../runtime/dispatch-action';
import type { ControlState } from './control-state';

/** What a surface's view needs from its store. */
export interface TreeHost extends ActionHost {
  batch(run: () => void): void;
  /** Requests a call of `SurfaceView.update` at the end of the batch. */
  scheduleUpdate(surfaceId: string): void;
  /** Calls `callback` once every tree is up to date. */
  queueCallback(callback: () => void): void;
  writeUserData(surfaceId: string, path: Path, value: Json | undefined): void;
}

/** The data scope that the nodes of one template row share. It follows its item when the list is reordered. */
export interface RowScope {
  /** False for the surface's root scope. */
  readonly isRow: boolean;
  path: Path;
  /** The item with the user's edits. */
  item?: Json;
  /** The item as the agent wrote it. */
  agentItem?: Json;
  index?: number;
  /** An absolute path with no data is also looked up in `item`. */
  itemFirst?: boolean;
  /** Keyed by component id, not stored on the node, so that the state survives reparenting. */
  controlStates?: Map<string, ControlState>;
}
