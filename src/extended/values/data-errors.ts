import { isEmptyValue } from './records';

export interface FieldRule {
  key: string;
  /** What the field must contain, as in "a number". Without it, every value is valid. */
  expected?: string;
  /** Whether the key may be absent from every record. */
  isOptional?: boolean;
  getValue(record: unknown): unknown;
  /** Returns undefined for an invalid value. */
  readValue(value: unknown): unknown;
}

const getTypeName = (value: unknown): string => (Array.isArray(value) ? 'array' : typeof value);

/** Describes the items of `propName` that are not records. A null item is a gap and not an error. */
export function findRecordError(propName: string, items: readonly unknown[]): string | undefined {
  const index = items.findIndex((item) => item !== undefined && typeof item !== 'object');
  if (index < 0) return undefined;
  return `Expected each item of "${propName}" to be an object, received ${getTypeName(items[index])} at index ${index}.`;
}

/** Describes the invalid values of one field, or its absence from every record. It never quotes a value. */
export function findFieldError(
  propName: string,
  records: readonly unknown[],
  { key, expected, isOptional, getValue, readValue }: FieldRule,
): string | undefined {
  const field = JSON.stringify(key.slice(0, 60));
  let isPresent = isOptional || records.length === 0;
  let invalidCount = 0;
  let firstInvalidIndex = 0;
  for (let index = 0; index < records.length; index++) {
    const value = getValue(records[index]);
    isPresent ||= value !== undefined;
    if (isPresent && !expected) return undefined;
    if (!isEmptyValue(value) && readValue(value) === undefined && invalidCount++ === 0)
      firstInvalidIndex = index;
  }
  if (!isPresent) return `Expected the items of "${propName}" to have the key ${field}, but none has.`;
  if (invalidCount === 0) return undefined;
  const received = getTypeName(getValue(records[firstInvalidIndex]));
  return `Expected ${field} in "${propName}" to be ${expected}, received ${received} at index ${firstInvalidIndex} (${invalidCount} invalid in total).`;
}

export function findLimitError(propName: string, count: number, limit: number): string | undefined {
  return count > limit ? `Expected at most ${limit} for "${propName}", received ${count}.` : undefined;
}

/** Joins the first few messages into one report. */
export const joinErrors = (messages: readonly (string | undefined)[]): string | undefined =>
  [...new Set(messages)].filter(Boolean).slice(0, 5).join(' ') || undefined;
