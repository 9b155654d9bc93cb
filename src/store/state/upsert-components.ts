import type { A2uiError } from '../../protocol/errors';
import { replaceEqualDeep } from '../../protocol/json';
import { assertWithinLimit } from '../../protocol/limits';
import type { Component } from '../../protocol/messages';
import { getCompiledComponent } from '../compiler/component';
import type { Config } from '../compiler/config';
import type { DataPath } from '../compiler/data-path';
import { addSecretPaths } from './find-secret-paths';
import { normalizeForSurface } from './normalize';
import { PersistentMap } from './persistent-map';
import type { Surface } from './surface';

/**
 * Adds components or replaces them by id, and appends their compile errors to `errors`. A component that equals the
 * one in `surface` or in `previousSurface` keeps that one's identity, and so is not compiled again.
 */
export function upsertComponents(
  surface: Surface,
  incoming: readonly Component[],
  config: Config,
  errors: A2uiError[],
  previousSurface?: Surface,
): Surface {
  assertWithinLimit(config.limits, 'maxComponents', incoming.length);
  const previous = surface.components;
  const { components: normalized, warnings } = normalizeForSurface(incoming, surface, config);
  const shared = normalized.map((component) =>
    replaceEqualDeep(previous.get(component.id) ?? previousSurface?.components.get(component.id), component),
  );
  if (shared.every((component) => component === previous.get(component.id))) return surface;
  const components = previous.with(shared);
  assertWithinLimit(config.limits, 'maxComponents', components.size);
  for (const warning of warnings)
    if (components.get(warning.componentId!) !== previous.get(warning.componentId!)) errors.push(warning);
  let secrets: DataPath[] | undefined;
  for (const component of shared) {
    if (component === previous.get(component.id) || component !== components.get(component.id)) continue;
    const compiled = getCompiledComponent(component, surface, config);
    errors.push(...compiled.errors);
    if (compiled.slots.length || compiled.secrets.length) (secrets ??= []).push(...compiled.secrets);
  }
  const next = { ...surface, components, detached: addDetachedComponents(surface, shared, config) };
  if (surface.namedRoot !== undefined && components.get(surface.namedRoot))
    return addSecretPaths({ ...next, root: surface.namedRoot, namedRoot: undefined }, secrets ?? [], config);
  return secrets ? addSecretPaths(next, secrets, config) : next;
}

/** Adds the children that `incoming` removes from their parents, unless it also sends them again. */
function addDetachedComponents(
  surface: Surface,
  incoming: readonly Component[],
  config: Config,
): Surface['detached'] {
  const getChildIds = (component: Component | undefined): string[] =>
    component ? getCompiledComponent(component, surface, config).slots.flatMap(({ ids }) => ids) : [];
  const previousChildIds = incoming.flatMap(({ id }) => getChildIds(surface.components.get(id)));
  if (!previousChildIds.length) return surface.detached;
  const retainedIds = new Set(incoming.flatMap((component) => [component.id, ...getChildIds(component)]));
  const detached = previousChildIds.flatMap((id) =>
    retainedIds.has(id) ? [] : (surface.components.get(id) ?? []),
  );
  return detached.length
    ? (surface.detached ?? new PersistentMap<Component>()).with(detached)
    : surface.detached;
}
