import { isArray, isObject, type Json } from '../../protocol/json';
import { assertMessageSize, DEFAULT_LIMITS } from '../../protocol/limits';
import { getChild, type Path } from '../../protocol/pointer';
import { MASK, type SecretMatcher } from './matcher';

/** Keys of identifiers, which masking would disconnect from their references. */
const IDENTIFIER_KEY =
  /^(id|name|role|type|kind|status|component|child|children|root|trigger|variant|align|justify|version|mediaType|mimeType|@?path|@?call)$|(I|_i)ds?$/;

/** A value together with its masked form. */
export interface MaskedValue {
  source: unknown;
  masked: unknown;
}

export interface MaskOptions {
  /** An earlier version of the value. What is unchanged since then keeps that result, and is not searched again. */
  previous?: MaskedValue;
  /**
   * Whether the value at `path` is functional, like data that an action sends. Such a value never gets a mask: it
   * is removed if it is certainly a copy, and else kept.
   */
  isFunctional?(path: Path): boolean;
}

/**
 * Masks copies of secrets in JSON of any shape, including JSON inside strings. Keys and identifiers are never
 * changed, and a number only if it is under the secret's own key. Unchanged subtrees keep their identity.
 */
export function maskSecretValues<T>(
  document: T,
  matcher: SecretMatcher | undefined,
  options: MaskOptions = {},
): T {
  const path: string[] = [];

  function maskLeaf(leaf: string | number, key: string): Json | undefined {
    const text = String(leaf);
    if (!matcher?.hasCandidate(text)) return leaf;
    const isAtKey = matcher.isSecretAtKey(leaf, key);
    if (!isAtKey && IDENTIFIER_KEY.test(key)) return leaf;
    if (options.isFunctional?.(path)) return isAtKey || matcher.hasCertainCopy(text) ? undefined : leaf;
    if (isAtKey) return MASK;
    if (typeof leaf === 'number') return matcher.hasCertainCopy(text) ? MASK : leaf;
    const maskedText = matcher.maskText(leaf);
    const nested = maskedText === MASK ? undefined : parseNestedJson(leaf);
    if (!nested) return maskedText;
    const maskedNested = maskSecretValues(nested, matcher);
    return maskedNested === nested ? leaf : JSON.stringify(maskedNested);
  }

  function visit(value: unknown, key: string, source: unknown, masked: unknown): unknown {
    if (value === source) return masked;
    if (typeof value === 'string' || typeof value === 'number') return maskLeaf(value, key);
    if (!isArray(value) && !isObject(value)) return value;
    const getPreviousKey = createKeyLookup(source);
    let isChanged = false;
    const entries = Object.entries(value).map(([name, child]) => {
      const previousKey = getPreviousKey(name, child);
      path.push(name);
      const result = visit(
        child,
        isArray(value) ? key : name,
        getChild(source as Json, previousKey),
        getChild(masked as Json, previousKey),
      );
      path.pop();
      isChanged ||= result !== child;
      return [name, result] as const;
    });
    if (!isChanged) return value;
    return isArray(value)
      ? entries.map(([, item]) => item ?? null)
      : Object.fromEntries(entries.filter(([, child]) => child !== undefined));
  }

  const { source, masked } = options.previous ?? {};
  return matcher || source !== masked ? (visit(document, '', source, masked) as T) : document;
}

/** Finds a child's key in the previous version of its parent, where an array item may have had another index. */
function createKeyLookup(previous: unknown): (key: string, child: unknown) => string {
  if (!isArray(previous)) return (key) => key;
  const getIdentity = (item: unknown): unknown => (isObject(item) ? (item.id ?? item) : undefined);
  const indexes = new Map(previous.map((item, index) => [getIdentity(item), index]));
  indexes.delete(undefined);
  return (key, child) => String(indexes.get(getIdentity(child)) ?? key);
}

function parseNestedJson(text: string): Json | undefined {
  try {
    const value = /^\s*[[{]/.test(text) ? (JSON.parse(text) as Json) : undefined;
    // JSON that is too deep to traverse is masked as plain text.
    assertMessageSize(value, DEFAULT_LIMITS);
    return value;
  } catch {
    return undefined;
  }
}
