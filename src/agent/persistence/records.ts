import type { Json } from '../../protocol/json';

/** A conversation in the saved format, as JSON values by key. */
export type Records = ReadonlyMap<string, Json>;
