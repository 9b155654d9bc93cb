const CANONICAL_NUMBER = /^-?\d+(?:\.\d+)?(?:e[+-]?\d+)?$/i;
/** `_` stands for a group separator. Groups have three digits, or two in Indian numbering. */
const NORMALIZED_NUMBER = /^([+-]?)(\d*|[1-9]\d{0,2}(?:_\d{2,3})*_\d{3})(?:\.(\d*))?(e[+-]?\d+)?$/i;
const DIGIT = /\p{Nd}/u;

interface Separators {
  decimal: string;
  group: string;
}

const separatorsByLocale = new Map<string, Separators>();

function getSeparators(locale: string): Separators {
  let separators = separatorsByLocale.get(locale);
  if (!separators) {
    const parts = new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).formatToParts(1_000_000.5);
    const findPart = (type: string): string => parts.find((part) => part.type === type)?.value ?? '';
    separators = { decimal: findPart('decimal'), group: findPart('group') };
    separatorsByLocale.set(locale, separators);
  }
  return separators;
}

/** Unicode encodes the digits of every script as consecutive runs from 0 to 9. */
function getDigitValue(digit: string): number {
  const codePoint = digit.codePointAt(0)!;
  let runStart = codePoint;
  while (DIGIT.test(String.fromCodePoint(runStart - 1))) runStart--;
  return (codePoint - runStart) % 10;
}

function normalizeCharacter(character: string, { decimal, group }: Separators): string {
  if (DIGIT.test(character)) return String(getDigitValue(character));
  if (character === decimal || character === '٫') return '.';
  if (character === group || /[\s'’٬]/.test(character)) return '_';
  if (character === '_') return '?';
  return character === '−' ? '-' : character;
}

export const isCanonicalNumber = (value: string): boolean =>
  CANONICAL_NUMBER.test(value) && Number.isFinite(+value);

/**
 * Converts localized text such as `1.500,50` to the canonical form `1500.50`, or returns `undefined`.
 * The result is a string, so that leading zeros and digits beyond double precision are kept.
 */
export function parseLocaleNumber(text: string, locale: string): string | undefined {
  const separators = getSeparators(locale);
  const characters = [
    ...text
      .normalize('NFKC')
      .replace(/\p{Cf}/gu, '')
      .trim(),
  ];
  const normalized = characters.map((character) => normalizeCharacter(character, separators)).join('');
  const [, sign, integer, fraction, exponent = ''] = NORMALIZED_NUMBER.exec(normalized) ?? [];
  if (!integer && !fraction) return undefined;
  const digits = `${integer?.replaceAll('_', '') || 0}${fraction ? `.${fraction}` : ''}`;
  const canonical = `${sign === '-' ? sign : ''}${digits}${exponent}`;
  return isCanonicalNumber(canonical) ? canonical : undefined;
}

/** Formats a canonical number for editing: with the locale's decimal separator, and no grouping. */
export const toEditableNumber = (value: string, locale: string): string =>
  isCanonicalNumber(value) ? value.replace('.', getSeparators(locale).decimal) : value;

/** Formats a number for display, without rounding it to three decimals as `toLocaleString` does by default. */
export const formatLocaleNumber = (value: number, locale: string): string =>
  value.toLocaleString(locale, { maximumSignificantDigits: 15 });
