import { ProtocolError } from '../../protocol/errors';
import { replaceEqualDeep, isArray, isObject, type Json, type JsonObject } from '../../protocol/json';
import { assertWithinLimit, type Limits } from '../../protocol/limits';
import type { Message } from '../../protocol/messages';
import { getChild, isIndex, getAtPath, type Path } from '../../protocol/pointer';
import { parseMessage } from '../../protocol/parse';
import { setAtPath } from '../../store/state/set-at-path';
import { MAX_INDEX } from './data-chunker';

/** The client's state of one surface. */
export interface TrackedSurface {
  readonly id: string;
  readonly components: Map<string, JsonObject>;
  readonly sendDataModel: boolean;
  data: Json;
}

const isContainer = (value: Json | undefined): value is Record<string, Json> => value instanceof Object;

/** Copies only the containers along `path`, which are all that determine whether a write is valid. */
function clonePathOnly(value: Json | undefined, [key, ...rest]: Path, limits: Limits): Json | undefined {
  if (key === undefined || !isContainer(value)) return value;
  if (isArray(value) && isIndex(key)) assertWithinLimit(limits, 'maxArrayIndex', Number(key));
  const child = clonePathOnly(getChild(value, key), rest, limits);
  const empty = isArray(value) ? [] : {};
  return child === undefined ? empty : Object.assign(empty, { [key]: child });
}

/** Applies the store's write rules by mutation, so that a large object or array is not copied. */
function setInPlace(root: Json, path: Path, value: Json | undefined, limits: Limits): Json {
  const written = setAtPath(
    clonePathOnly(root, path, limits),
    path,
    replaceEqualDeep(undefined, value),
    limits,
  );
  if (path.length === 0 || !isContainer(root)) return written ?? {};
  let depth = 1;
  while (depth < path.length && isContainer(getAtPath(root, path.slice(0, depth)))) depth++;
  const parent = getAtPath(root, path.slice(0, depth - 1)) as Record<string, Json>;
  const member = getAtPath(written, path.slice(0, depth));
  if (member === undefined) delete parent[path[depth - 1]!];
  else parent[path[depth - 1]!] = member;
  return root;
}

/** A copy of the client's surfaces. Unlike a store it is mutable and builds no tree, so a message costs only its own size. */
export class SurfaceTracker {
  readonly #surfaces = new Map<string, TrackedSurface>();
  /** The messages of earlier turns by surface id, replayed only if this turn refers to that surface. */
  readonly #pendingHistory = new Map<string, unknown[]>();
  /** The surface that the last message of the history refers to. */
  readonly lastHistoryId: string | undefined;
  readonly #limits: Limits;

  constructor(limits: Limits, history: readonly unknown[]) {
    this.#limits = { ...limits, maxArrayIndex: Math.min(limits.maxArrayIndex, MAX_INDEX) };
    for (const message of history) {
      const id = Object.values(isObject(message) ? message : {}).find(isObject)?.surfaceId;
      if (typeof id !== 'string') continue;
      this.lastHistoryId = id;
      if (!this.#pendingHistory.has(id)) this.#pendingHistory.set(id, []);
      this.#pendingHistory.get(id)!.push(message);
    }
  }

  get(surfaceId: string): TrackedSurface | undefined {
    const messages = this.#pendingHistory.get(surfaceId) ?? [];
    this.#pendingHistory.delete(surfaceId);
    for (const message of messages) this.replayMessage(message);
    return this.#surfaces.get(surfaceId);
  }

  /** Applies a message that was already sent. An invalid one is ignored, as the renderer rejected it too. */
  replayMessage(raw: unknown): void {
    try {
      for (const message of parseMessage(raw, this.#limits)) this.applyMessage(message);
    } catch (thrown) {
      if (!(thrown instanceof ProtocolError)) throw thrown;
    }
  }

  /** Throws a `ProtocolError` for a message that the renderer would reject. */
  applyMessage(message: Message): void {
    const limits = this.#limits;
    const { surfaceId = '' } = message;
    let surface = this.get(surfaceId);
    if (message.type === 'deleteSurface') this.#surfaces.delete(surfaceId);
    if (message.type === 'createSurface') {
      assertWithinLimit(limits, 'maxSurfaces', this.#surfaces.size + 1);
      const data = replaceEqualDeep(undefined, message.dataModel ?? {});
      surface = { id: surfaceId, components: new Map(), sendDataModel: message.sendDataModel === true, data };
      this.#surfaces.set(surfaceId, surface);
    }
    if (!surface) return;
    if (message.type === 'updateDataModel')
      surface.data = setInPlace(surface.data, message.path, message.value, limits);
    for (const component of ('components' in message && message.components) || []) {
      if (!surface.components.has(component.id))
        assertWithinLimit(limits, 'maxComponents', surface.components.size + 1);
      surface.components.set(component.id, component);
    }
  }
}
