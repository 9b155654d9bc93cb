const isContainer = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

export const isEmptyValue = (value: unknown): boolean =>
  value === undefined || value === null || value === '';

/** Returns a getter for `key`, which may also be a path into nested objects: `customer.name` or `/customer/name`. */
export function createFieldGetter(key: string): (record: unknown) => unknown {
  const segments = key.split(/[./]/).filter(Boolean);
  return (record) => {
    const ownValue = getOwnField(record, key);
    if (ownValue !== undefined || segments.length === 0) return ownValue;
    let value = record;
    for (let index = 0; index < segments.length && value !== undefined; index++)
      value = getOwnField(value, segments[index]!);
    return value;
  };
}

function getOwnField(record: unknown, key: string): unknown {
  return isContainer(record) && Object.hasOwn(record, key) ? record[key] : undefined;
}

/** Returns the indexes of the items that are objects or arrays. A streamed list can contain nulls. */
export function getRecordIndexes(items: readonly unknown[]): number[] {
  const indexes: number[] = [];
  for (let index = 0; index < items.length; index++) if (isContainer(items[index])) indexes.push(index);
  return indexes;
}

/** Returns the keys of the first record. */
export const getRecordKeys = (items: readonly unknown[]): string[] =>
  Object.keys(items.find(isContainer) ?? {});

export function stringifyField(value: unknown): string {
  if (Array.isArray(value)) return value.map(stringifyField).join(', ');
  return isContainer(value) ? JSON.stringify(value) : String(value ?? '');
}

/** Converts `unitPrice` or `unit_price` to `Unit price`. */
export function convertKeyToLabel(key: string): string {
  const words = key
    .replace(
      /(\p{Ll})(\p{Lu})(?=\p{Ll})/gu,
      (_, last: string, first: string) => `${last} ${first.toLowerCase()}`,
    )
    .replace(/[_./]+/g, ' ')
    .trim();
  return words.charAt(0).toUpperCase() + words.slice(1);
}
