import type { Json } from '../../protocol/json';
import { getAtPath, parsePointer, type Path } from '../../protocol/pointer';

/** The path of a binding. A relative path starts at the template item in which it is used. */
export interface DataPath {
  readonly absolute: boolean;
  readonly path: Path;
}

/** The template item at which relative paths start. */
export interface Scope {
  readonly path: Path;
  /** The value at `path`. */
  readonly item?: Json;
  readonly index?: number;
  /** Whether an absolute path that has no data may be read from `item`. */
  readonly itemFirst?: boolean;
}

export function parseDataPath(pointer: string): DataPath {
  return { absolute: pointer.startsWith('/'), path: parsePointer(pointer) };
}

export function resolveAbsolutePath({ absolute, path }: DataPath, scopePath: Path): Path {
  return absolute || !scopePath.length ? path : scopePath.concat(path);
}

/** Returns `reference`, or its relative form if it is an absolute path that only the template item has. */
export function resolveInScope(reference: DataPath, scope: Scope, data: Json): DataPath {
  const { absolute, path } = reference;
  const isItemPath =
    absolute &&
    scope.itemFirst &&
    getAtPath(data, path) === undefined &&
    getAtPath(scope.item, path) !== undefined;
  return isItemPath ? { absolute: false, path } : reference;
}
