import type { CatalogDefinition } from '../catalog/define';

/** Decides whether two opaque values that are not identical count as the same. */
export type IsEquivalent = (a: object, b: object) => boolean;

/** A function, a Standard Schema, or a component object from `memo`, `forwardRef` or `lazy`. */
const isOpaque = (value: object): boolean =>
  typeof value === 'function' || '~standard' in value || '$$typeof' in value;

/** Compares two lists of catalogs by structure. Opaque values are compared by identity, then by `isEquivalent`. */
export function areCatalogsEqual(
  previous: readonly CatalogDefinition[],
  next: readonly CatalogDefinition[],
  isEquivalent: IsEquivalent = () => false,
): boolean {
  const isEqual = (a: unknown, b: unknown): boolean => {
    if (Object.is(a, b)) return true;
    if (!(a instanceof Object) || !(b instanceof Object)) return false;
    if (isOpaque(a)) return isEquivalent(a, b);
    const keys = Object.keys(a);
    return (
      keys.length === Object.keys(b).length &&
      keys.every((key) => Object.hasOwn(b, key) && isEqual(Reflect.get(a, key), Reflect.get(b, key)))
    );
  };
  return isEqual(previous, next);
}
