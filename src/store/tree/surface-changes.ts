import { stringifyValue, type Json } from '../../protocol/json';
import { getChild } from '../../protocol/pointer';
import { getCompiledComponent } from '../compiler/component';
import type { Surface } from '../state/surface';
import type { ViewNode } from './node';
import { getAncestry } from './traverse';

/** Returns whether a value was removed from the data, or a string lost half its length. */
export function hasShrunk(before: Json | undefined, after: Json | undefined): boolean {
  if (before === after || !before) return false;
  if (typeof before !== 'object')
    return typeof before === 'string' && before.length > 2 * stringifyValue(after).length;
  return Object.entries(before).some(([key, value]) => {
    const next = getChild(after, key);
    return next === undefined || hasShrunk(value, next);
  });
}

/** Returns whether the components of `surface` would remove `node` from its current position in the tree. */
export function wouldRemount(node: ViewNode, surface: Surface): boolean {
  return getAncestry(node).some(({ id, compiled, parent, view }) => {
    if (surface.components.get(id)?.component !== compiled?.component.component) return true;
    if (!parent) return id !== surface.root;
    const component = surface.components.get(parent.id);
    const slots = component ? getCompiledComponent(component, surface, view.runtime.config).slots : [];
    return !slots.some(({ ids }) => ids.includes(id));
  });
}
