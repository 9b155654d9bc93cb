import { getOwnProperty, isObject, type Json } from '../../protocol/json';

const KEY_NAME = /^(_id|key|sku|uuid|guid|slug|code|isbn|symbol|ticker)$/i;
const FOREIGN_KEY_NAME = /[a-z](Id|ID|_id)$/;
const DISPLAY_NAME = /(name|title|label|email)$/i;
/** Fields that measure or order a record. Two different records often have the same value in turn. */
const MEASURE_NAME = /^(quantity|qty|count|score|rank|index|position)$|(price|cost|amount|total)$/i;

/** Name patterns of identifying fields, the most reliable first. */
const IDENTIFYING_NAMES = [KEY_NAME, FOREIGN_KEY_NAME, DISPLAY_NAME];

/** Returns the value of `field` if it can identify `item`: a number, or a string that is not empty. */
function getKeyValue(item: Json | undefined, field: string): string | undefined {
  const value = isObject(item) ? getOwnProperty(item, field) : undefined;
  return typeof value === 'number' || (typeof value === 'string' && value) ? String(value) : undefined;
}

const hasIdentifyingName = (field: string): boolean => IDENTIFYING_NAMES.some((name) => name.test(field));

const isText = (item: Json | undefined, field: string): boolean =>
  /\p{L}/u.test(getKeyValue(item, field) ?? '');

/** A field with an identifying name may be empty in some items, such as a new blank row. Any other may not. */
function isUniqueIn(items: readonly Json[], field: string): boolean {
  const values = items.flatMap((item) => getKeyValue(item, field) ?? []);
  return new Set(values).size === (hasIdentifyingName(field) ? values.length : items.length);
}

/**
 * Chooses the fields that identify an item in both versions of a list. The choice depends on names and types, not on
 * how many items would match: a price that two records have in turn must not move input from one to the other.
 */
function findKeyFields(before: readonly Json[], after: readonly Json[]): string[] {
  const sample = before.find(isObject);
  const getRank = (field: string): number => {
    const rank = IDENTIFYING_NAMES.findIndex((name) => name.test(field));
    return rank >= 0 ? rank : IDENTIFYING_NAMES.length + (isText(sample, field) ? 0 : 1);
  };
  const fields = Object.keys(sample ?? {})
    .filter((field) => getKeyValue(sample, field) && (hasIdentifyingName(field) || !MEASURE_NAME.test(field)))
    .sort((a, b) => getRank(a) - getRank(b));
  const best = fields.find((field) => isUniqueIn(before, field) && isUniqueIn(after, field));
  if (best === undefined) return [];
  if (before.length > 1 || after.length > 1 || KEY_NAME.test(best)) return [best];
  // With one item, every field is trivially unique, so all of its text must match.
  return fields.filter((field) => field === best || hasIdentifyingName(field) || isText(sample, field));
}

/** Returns a function that gives an item's key, or undefined if the two versions of the list have no key field. */
export function createKeyGetter(
  before: readonly Json[],
  after: readonly Json[],
): (item: Json | undefined) => string | undefined {
  const fields = findKeyFields(before, after);
  return (item) => {
    const values = fields.map((field) => getKeyValue(item, field));
    return values[0] === undefined ? undefined : JSON.stringify(values);
  };
}
