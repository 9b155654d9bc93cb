import { isArray, isObject, type Json } from '../../protocol/json';
import { parsePointer, type Path } from '../../protocol/pointer';
import type { Surface } from '../../store/state/surface';

const ACTION_KEYS = ['event', 'functionCall'];
const DATA_KEYS = ['data', 'value', 'dataModel'];

/**
 * Returns a test for whether a path in a saved record leads to something that an action of `surfaces` can send: a
 * literal in the action, or data under a key that an action or an input binds. Such a value must never get a mask.
 */
export function createFunctionalTest(getSurfaces: () => readonly Surface[]): (path: Path) => boolean {
  let boundKeys: Set<string> | undefined;
  return (path) => {
    if (path.some((key) => ACTION_KEYS.includes(key))) return true;
    const dataIndex = path.findIndex((key) => DATA_KEYS.includes(key));
    if (dataIndex < 0) return false;
    boundKeys ??= findBoundKeys(getSurfaces());
    return boundKeys.has('/') || path.slice(dataIndex + 1).some((key) => boundKeys!.has(key));
  };
}

/** The last segment of each path that an action or a `value` prop binds, or `/` for an entire data model. */
function findBoundKeys(surfaces: readonly Surface[]): Set<string> {
  const keys = new Set<string>();
  const visit = (value: Json | undefined, isSent: boolean): void => {
    if (isArray(value)) return value.forEach((item) => visit(item, isSent));
    if (!isObject(value)) return;
    const pointer = value['@path'];
    if (isSent && typeof pointer === 'string') keys.add(parsePointer(pointer).at(-1) ?? '/');
    for (const [key, child] of Object.entries(value)) visit(child, isSent || ACTION_KEYS.includes(key));
  };
  for (const component of surfaces.flatMap(({ components }) => components.values())) {
    visit(component, false);
    visit(component.value, true);
  }
  return keys;
}
