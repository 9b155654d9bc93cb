let lastKey = 0;

/** Returns a key that is unique across all stores, so that React never reuses one store's element for another's. */
export const createNodeKey = (): number => ++lastKey;
