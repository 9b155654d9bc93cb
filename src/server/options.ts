/** A version of A2UI that the server can write. */
export type A2uiVersion = 'v0.9' | 'v0.9.1' | '1.0';

/** The notation that a model is taught to write. The parser always reads both. */
export type A2uiFormat = 'json' | 'express';

export const VERSIONS = ['v0.9', 'v0.9.1', '1.0'] as const satisfies A2uiVersion[];
export const FORMATS = ['json', 'express'] as const satisfies A2uiFormat[];

/** The version that is written by default. */
export const A2UI_VERSION = 'v0.9';

/** The id that a model writes for a new surface. The parser replaces it with a real id. */
export const SURFACE_ID_PLACEHOLDER = 'SURFACE_ID';

/** Throws unless `value` is one of `allowed`. JavaScript callers can pass anything. */
export function assertOption(name: string, value: unknown, allowed: readonly unknown[]): void {
  if (allowed.includes(value)) return;
  const expected = allowed.map((choice) => JSON.stringify(choice)).join(', ');
  throw new TypeError(
    `Invalid option "${name}": expected one of ${expected}, received ${JSON.stringify(value)}.`,
  );
}

/** Returns the prefix of the protocol's own keys, as in `@path`. */
export const getKeyPrefix = (version: A2uiVersion): string => (version === '1.0' ? '@' : '');
