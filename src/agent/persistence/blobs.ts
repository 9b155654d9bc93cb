import { isArray, isObject, mapValues, type Json } from '../../protocol/json';
import { hashContent } from './hash';
import type { Records } from './records';

// A value of this many characters or more moves to a record of its own, keyed by its hash, so equal values are stored
// once. A string that starts with "~" takes its place:
//   ~=HASH          the value itself
//   ~jHASH          the value as JSON text
//   ~dPREFIX,HASH   a data URL whose payload is the value
//   ~~TEXT          the literal string "~TEXT"
const MIN_BLOB_LENGTH = 256;
const BLOB_PREFIX = '#';
const DATA_URL_PREFIX = /^data:[^,]{0,200},/;

interface Blob {
  readonly key: string;
  readonly packed: Packed;
}

interface Packed {
  readonly value: Json;
  /** The approximate length of `value` as JSON. */
  readonly length: number;
  /** The blobs that `value` refers to directly. */
  readonly blobs: readonly Blob[];
}

const packedByObject = new WeakMap<object, Packed>();

/** Packs records one at a time, and counts the references to each blob, so that an unused one is deleted. */
export class RecordPacker {
  /** The packed records and blobs that have changed. `null` is a deletion. The caller removes what it has stored. */
  readonly changes = new Map<string, Json>();
  readonly #blobsByKey = new Map<string, readonly Blob[]>();
  readonly #referenceCounts = new Map<string, number>();

  /** `undefined` deletes the record. */
  setRecord(key: string, record: Json | undefined): void {
    const { value, blobs } = packChildren(record);
    this.changes.set(key, value);
    for (const blob of blobs) this.#countReference(blob, 1);
    for (const blob of this.#blobsByKey.get(key) ?? []) this.#countReference(blob, -1);
    if (blobs.length) this.#blobsByKey.set(key, blobs);
    else this.#blobsByKey.delete(key);
  }

  #countReference({ key, packed }: Blob, change: 1 | -1): void {
    const previousCount = this.#referenceCounts.get(key) ?? 0;
    const count = previousCount + change;
    if (count) this.#referenceCounts.set(key, count);
    else this.#referenceCounts.delete(key);
    if (count && previousCount) return;
    this.changes.set(key, count ? packed.value : null);
    for (const blob of packed.blobs) this.#countReference(blob, change);
  }
}

/** All records, with their large values extracted. */
export function packRecords(records: Records): Records {
  const packer = new RecordPacker();
  records.forEach((record, key) => packer.setRecord(key, record));
  return packer.changes;
}

function packChildren(value: Json | undefined): Packed {
  if (typeof value === 'string') return createLeaf(value.startsWith('~') ? `~${value}` : value);
  if (typeof value !== 'object' || value === null) return createLeaf(value ?? null);
  return packedByObject.get(value) ?? packObject(value);
}

const createLeaf = (value: Json): Packed => ({ value, length: String(value).length + 2, blobs: [] });

function packObject(object: Json & object): Packed {
  const blobs: Blob[] = [];
  let length = 2;
  const packEntry = (child: Json | undefined, key = ''): Json => {
    const packed = packValue(child);
    length += packed.length + key.length + 3;
    for (const blob of packed.blobs) blobs.push(blob);
    return packed.value;
  };
  const value = isArray(object)
    ? Array.from(object, (item) => packEntry(item))
    : Object.fromEntries(
        Object.entries(object).flatMap(([key, child]) =>
          child === undefined ? [] : [[key, packEntry(child, key)]],
        ),
      );
  const packed = { value, length, blobs };
  packedByObject.set(object, packed);
  return packed;
}

function packValue(value: Json | undefined): Packed {
  const packed = packChildren(value);
  if (packed.length < MIN_BLOB_LENGTH) return packed;
  if (typeof value !== 'string') return createReference('=', packed);
  const [prefix] = DATA_URL_PREFIX.exec(value) ?? [];
  if (prefix) return createReference(`d${prefix}`, packChildren(value.slice(prefix.length)));
  const parsed = parseCanonicalJson(value);
  return parsed ? createReference('j', packChildren(parsed)) : createReference('=', packed);
}

const hashByPacked = new WeakMap<Packed, string>();

function createReference(kind: string, packed: Packed): Packed {
  const hash = hashByPacked.get(packed) ?? hashContent(JSON.stringify(packed.value));
  hashByPacked.set(packed, hash);
  return { ...createLeaf(`~${kind}${hash}`), blobs: [{ key: BLOB_PREFIX + hash, packed }] };
}

/** The parsed value, if stringifying it gives `text` again. */
function parseCanonicalJson(text: string): Json | undefined {
  try {
    const value = /^[[{]/.test(text) ? (JSON.parse(text) as Json) : undefined;
    // Packing it here also rejects JSON that is too deep for the call stack.
    return value && JSON.stringify(value) === text && packChildren(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The inverse of `packRecords`. Throws if a blob is missing. */
export function unpackRecords(packed: Records): Map<string, Json> {
  const blobs = new Map<string, Json | undefined>();

  const getBlob = (hash: string): Json => {
    if (!blobs.has(hash)) {
      // While it is undefined, a blob that refers to itself counts as missing.
      blobs.set(hash, undefined);
      blobs.set(hash, unpack(packed.get(BLOB_PREFIX + hash)));
    }
    const value = blobs.get(hash);
    if (value === undefined) throw new Error(`The record "${BLOB_PREFIX}${hash.slice(0, 20)}" is missing.`);
    return value;
  };

  const unpack = (value: Json | undefined): Json | undefined => {
    if (isArray(value)) return value.map(unpack) as Json[];
    if (isObject(value)) return mapValues(value, unpack);
    if (typeof value !== 'string' || !value.startsWith('~')) return value;
    if (value[1] === '~') return value.slice(1);
    if (value[1] === 'j') return JSON.stringify(getBlob(value.slice(2)));
    if (value[1] !== 'd') return getBlob(value.slice(2));
    const hashIndex = value.indexOf(',') + 1;
    return value.slice(2, hashIndex) + String(getBlob(value.slice(hashIndex)));
  };

  const entries = [...packed].filter(([key]) => !key.startsWith(BLOB_PREFIX));
  return new Map(entries.map(([key, value]) => [key, unpack(value)!]));
}
