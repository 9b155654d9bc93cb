import { useReducer, useState } from 'react';
import type { CatalogDefinition } from '../catalog/define';
import { shallowEqualArrays } from '../protocol/json';
import { areCatalogsEqual } from '../store/compare-catalogs';

type Catalogs = readonly CatalogDefinition[];

/** Functions are compared by source text. Other opaque values have no comparable form, and count as the same. */
const hasSameSource = (a: object, b: object): boolean => typeof a !== 'function' || String(a) === String(b);

/**
 * Returns a function to call in an effect with each render's `catalogs`. It returns those that the store should use.
 *
 * A catalog that is written inline has new closures on every render, and applying them would remount its components.
 * A hot reload or a `useMemo` also creates closures with unchanged source, which must be applied. One extra render
 * distinguishes the two: only an inline catalog has a different identity again.
 */
export function useCatalogSelector(): (catalogs: Catalogs) => Catalogs {
  const [, forceRender] = useReducer((renderCount: number) => renderCount + 1, 0);
  const [selectCatalogs] = useState(() => createCatalogSelector(forceRender));
  return selectCatalogs;
}

function createCatalogSelector(forceRender: () => void): (catalogs: Catalogs) => Catalogs {
  let selected: Catalogs | undefined;
  let candidate: Catalogs | undefined;
  return (catalogs) => {
    const isStable = candidate !== undefined && shallowEqualArrays(candidate, catalogs);
    if (
      !selected ||
      isStable ||
      areCatalogsEqual(selected, catalogs) ||
      !areCatalogsEqual(selected, catalogs, hasSameSource)
    ) {
      candidate = undefined;
      return (selected = catalogs);
    }
    if (!candidate) forceRender();
    candidate = catalogs;
    return selected;
  };
}
