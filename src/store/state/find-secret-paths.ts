import { assertWithinLimit } from '../../protocol/limits';
import type { Path } from '../../protocol/pointer';
import { getCompiledComponent } from '../compiler/component';
import type { Config } from '../compiler/config';
import { resolveAbsolutePath, type DataPath } from '../compiler/data-path';
import { ANY_ITEM, mergeSecretPaths } from '../secrets/paths';
import type { Surface } from './surface';

/** Adds the paths that new bindings mark secret. A path stays secret when its component changes. */
export function addSecretPaths(surface: Surface, bindings: readonly DataPath[], config: Config): Surface {
  const hasRelativeSecrets = surface.hasRelativeSecrets || bindings.some(({ absolute }) => !absolute);
  if (!bindings.length && !hasRelativeSecrets) return surface;
  const secrets = mergeSecretPaths(surface.secrets, [
    ...bindings.filter(({ absolute }) => absolute).map(({ path }) => path),
    ...(hasRelativeSecrets ? findSecretPathsInTree(surface, config) : []),
  ]);
  return { ...surface, hasRelativeSecrets, secrets };
}

function findSecretPathsInTree(surface: Surface, config: Config): Path[] {
  const paths: Path[] = [];
  const visited = new Set<string>();
  // Breadth first, so that each component is visited at its smallest depth.
  const queue: [id: string, scope: Path, depth: number][] = [[surface.root, [], 1]];
  for (const [id, scope, depth] of queue) {
    const component = surface.components.get(id);
    const key = JSON.stringify([id, scope]);
    if (!component || depth > config.limits.maxDepth || visited.has(key)) continue;
    visited.add(key);
    assertWithinLimit(config.limits, 'maxNodes', queue.length);
    const compiled = getCompiledComponent(component, surface, config);
    for (const secret of compiled.secrets) paths.push(resolveAbsolutePath(secret, scope));
    for (const { ids, list } of compiled.slots) {
      const childScope = list ? [...resolveAbsolutePath(list, scope), ANY_ITEM] : scope;
      for (const childId of ids) queue.push([childId, childScope, depth + 1]);
    }
  }
  return paths;
}
