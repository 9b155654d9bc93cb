import { getNumberFormat } from './intl';

export interface NumberFormatProps {
  format?: string;
  currency?: string;
  decimals?: number;
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
/** `$1,200.50`, `$1.2M` or `12.5%`. */
const FORMATTED_NUMBER = /^([+−-]?)(\p{Sc}?)((?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?) ?([%kKMBT]?)$/u;
/** In `€1.200`, the period may be a group separator. */
const AMBIGUOUS_DIGITS = /^[1-9]\d{0,2}\.\d{3}$/;
const EXPONENT_BY_SUFFIX: Record<string, number> = { '': 0, '%': -2, k: 3, K: 3, M: 6, B: 9, T: 12 };
const CURRENCY_CODE = /^[a-z]{3}$/i;
const MAX_DECIMALS = 20;

/** Reads a finite number, or a string that contains only a decimal. */
export function readDecimal(value: unknown): number | undefined {
  const number = typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}

/** Also reads text that a model formatted itself, so that it can be sorted and plotted. */
export function readNumber(value: unknown): number | undefined {
  const decimal = readDecimal(value);
  if (decimal !== undefined || typeof value !== 'string') return decimal;
  const [, sign = '', currencySign, digits, suffix = ''] = FORMATTED_NUMBER.exec(value.trim()) ?? [];
  if (!digits || (!suffix && AMBIGUOUS_DIGITS.test(digits))) return undefined;
  const exponent = EXPONENT_BY_SUFFIX[suffix]!;
  // Without a currency sign, `12B` may be a seat number.
  if (exponent > 0 && !currencySign) return undefined;
  return readDecimal(`${sign.replace('−', '-')}${digits.replaceAll(',', '')}e${exponent}`);
}

/** Without a valid `currency` code, the format `currency` shows no symbol: a guessed one could be wrong. */
export function getNumberOptions({
  format,
  currency = '',
  decimals,
}: NumberFormatProps): Intl.NumberFormatOptions {
  const digitCount =
    decimals === undefined ? undefined : Math.min(Math.max(Math.round(decimals), 0), MAX_DECIMALS);
  const digits = { minimumFractionDigits: digitCount, maximumFractionDigits: digitCount };
  if (format === 'percent') return { style: 'percent', ...digits, maximumFractionDigits: digitCount ?? 2 };
  if (format !== 'number' && CURRENCY_CODE.test(currency)) return { style: 'currency', currency, ...digits };
  if (digitCount !== undefined) return digits;
  if (format === 'currency') return { minimumFractionDigits: 2, maximumFractionDigits: 2 };
  // The default of three decimals would show 0.0004 as 0.
  return { maximumFractionDigits: 3, maximumSignificantDigits: 3, roundingPriority: 'morePrecision' };
}

export const createNumberFormatter = (
  locale: string,
  props: NumberFormatProps,
): ((value: number) => string) => getNumberFormat(locale, getNumberOptions(props)).format;

/** Returns the error message for a `currency` prop that cannot be applied. */
export function findCurrencyError({ format, currency }: NumberFormatProps): string | undefined {
  if (currency ? CURRENCY_CODE.test(currency) : format !== 'currency') return undefined;
  return `Expected "currency" to be a three-letter code such as "USD", received ${currency ? 'another string' : 'none'}.`;
}
