import { isArray, isObject, mapValues, type Json } from '../../protocol/json';
import type { Path } from '../../protocol/pointer';

/** In a secret path, matches any array index or object key. No JSON Pointer has an empty segment. */
export const ANY_ITEM = '';

interface PathTrie {
  isSecret: boolean;
  readonly children: Map<string, PathTrie>;
}

const trieByPaths = new WeakMap<readonly Path[], PathTrie>();

/** Returns `value`, which is located at `path`, without its secrets. It keeps its identity if it has none. */
export function omitSecrets(
  value: Json | undefined,
  path: Path,
  secretPaths: readonly Path[],
): Json | undefined {
  return secretPaths.length ? omitMatches(value, path.reduce(getChildNodes, [getTrie(secretPaths)])) : value;
}

/** Whether `path` is one of `secretPaths` or is inside one. */
export const isSecretPath = (path: Path, secretPaths: readonly Path[]): boolean =>
  !omitSecrets(true, path, secretPaths);

/** The union of two lists of secret paths. Returns `known` itself if `added` has nothing new. */
export function mergeSecretPaths(known: readonly Path[], added: readonly Path[]): readonly Path[] {
  const paths = new Map([...known, ...added].map((path) => [JSON.stringify(path), path]));
  return paths.size > known.length ? [...paths.values()] : known;
}

function getTrie(paths: readonly Path[]): PathTrie {
  let root = trieByPaths.get(paths);
  if (root) return root;
  trieByPaths.set(paths, (root = { isSecret: false, children: new Map() }));
  for (const path of paths) {
    let node = root;
    for (const segment of path) {
      if (!node.children.has(segment)) node.children.set(segment, { isSecret: false, children: new Map() });
      node = node.children.get(segment)!;
    }
    node.isSecret = true;
  }
  return root;
}

/** The nodes that match one level down. Everything inside a secret is secret. */
const getChildNodes = (nodes: readonly PathTrie[], key: string): PathTrie[] =>
  nodes.flatMap((node) =>
    node.isSecret ? node : [...new Set([key, ANY_ITEM])].flatMap((name) => node.children.get(name) ?? []),
  );

function omitMatches(value: Json | undefined, nodes: readonly PathTrie[]): Json | undefined {
  if (nodes.some(({ isSecret }) => isSecret)) return undefined;
  if (!nodes.length || (!isArray(value) && !isObject(value))) return value;
  let isChanged = false;
  const visitChild = (child: Json | undefined, key: string | number): Json | undefined => {
    const result = omitMatches(child, getChildNodes(nodes, String(key)));
    isChanged ||= result !== child;
    return result;
  };
  const copy = isArray(value) ? (value.map(visitChild) as Json[]) : mapValues(value, visitChild);
  return isChanged ? copy : value;
}
