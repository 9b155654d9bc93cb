import { isArray, isObject, type JsonObject } from '../../protocol/json';

// Server output is untrusted. These return a value of the expected type, or else an empty one.

export const asObject = (value: unknown): JsonObject => (isObject(value) ? value : {});

export const asObjects = (value: unknown): JsonObject[] => (isArray(value) ? value.filter(isObject) : []);

export const asString = (value: unknown): string | undefined =>
  (typeof value === 'string' && value) || undefined;
