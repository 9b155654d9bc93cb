export const MASK = '•••';

/** Shorter secrets occur in most text by chance, so they match only under their own key. */
const MIN_WORD_LENGTH = 3;

/** A word boundary that also keeps dates, decimals, email addresses and snake_case names in one piece. */
const WORD_START = String.raw`(?<=^|[^A-Za-z\d]|\\[nrt])(?<!\d[-./:,]|\w[_@])`;
const WORD_END = String.raw`(?![A-Za-z\d]|[-./:,]\d|[_@]\w)`;

/** Whether `value` is too long to occur by chance. Ordinary words and numbers need more characters for that. */
const isLongSecret = (value: string): boolean => value.length >= (/^([a-z]+|\d+)$/i.test(value) ? 16 : 6);

const escapeJson = (text: string): string => JSON.stringify(text).slice(1, -1);

const escapeNonAscii = (text: string): string =>
  escapeJson(text).replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

/** A pattern for any of `values`: verbatim, JSON-escaped or URL-encoded. */
function buildEncodingsPattern(values: Iterable<string>): string {
  const encodings = [...values].flatMap((value) => [
    value,
    escapeJson(value),
    escapeJson(escapeJson(value)),
    escapeNonAscii(value),
    encodeURIComponent(value.toWellFormed()),
  ]);
  const longestFirst = [...new Set(encodings)].sort((a, b) => b.length - a.length);
  return `(?:${longestFirst.map((encoding) => RegExp.escape(encoding)).join('|') || '(?!)'})`;
}

/** Finds copies of secret values in strings. */
export class SecretMatcher {
  readonly #keysByValue: ReadonlyMap<string, ReadonlySet<string>>;
  readonly #anyPattern: RegExp;
  readonly #longPattern: RegExp;
  readonly #shortPattern: RegExp;

  constructor(keysByValue: ReadonlyMap<string, ReadonlySet<string>>) {
    const values = [...keysByValue.keys()];
    const words = values.filter((value) => value.length >= MIN_WORD_LENGTH && !isLongSecret(value));
    const assignments = [...keysByValue]
      .filter(([value]) => value.length < MIN_WORD_LENGTH)
      .map(
        ([value, keys]) =>
          `(?<=\\b${buildEncodingsPattern(keys)}[\\\\"']{0,4} ?[:=] ?[\\\\"']{0,4})${buildEncodingsPattern([value])}`,
      );
    this.#keysByValue = keysByValue;
    this.#anyPattern = new RegExp(buildEncodingsPattern(values));
    this.#longPattern = new RegExp(buildEncodingsPattern(values.filter(isLongSecret)), 'g');
    this.#shortPattern = new RegExp(
      `(?:${[WORD_START + buildEncodingsPattern(words), ...assignments].join('|')})${WORD_END}`,
      'g',
    );
  }

  isSecret(value: string): boolean {
    return this.#keysByValue.has(value);
  }

  /** Whether `value` is a secret under a key that it was stored or sent under. */
  isSecretAtKey(value: string | number, key: string): boolean {
    return this.#keysByValue.get(String(value))?.has(key) ?? false;
  }

  /** Whether `text` has a copy that cannot be there by chance: a long secret, or a word and nothing else. */
  hasCertainCopy(text: string): boolean {
    const isWord = text.length >= MIN_WORD_LENGTH && this.isSecret(text) && /\D/.test(text);
    return isWord || text.search(this.#longPattern) >= 0;
  }

  hasCandidate(text: string): boolean {
    return this.#anyPattern.test(text);
  }

  /** Masks long secrets anywhere, and short ones at word boundaries. */
  maskText(text: string): string {
    return text.replace(this.#longPattern, MASK).replace(this.#shortPattern, MASK);
  }
}
