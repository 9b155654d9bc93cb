import type { FunctionContext } from '../define';
import { getCached } from './cache';

interface NumberArgs {
  value: number | undefined;
  decimals: number | undefined;
  grouping: boolean | undefined;
  currency?: string;
}

/** Formats a number, or an amount of money if `currency` is given. */
export function formatNumber(
  { value, decimals, grouping, currency }: NumberArgs,
  context: FunctionContext,
): string {
  if (value === undefined) return '';
  if (decimals !== undefined && (decimals < 0 || decimals > 20))
    throw new Error('"decimals" must be between 0 and 20.');
  const isMalformed = currency !== undefined && !/^[a-z]{3}$/i.test(currency);
  const code = isMalformed ? 'XTS' : currency;
  const text = getCached(
    context,
    `number ${context.locale} ${decimals} ${grouping} ${code}`,
    () =>
      new Intl.NumberFormat(context.locale, {
        style: code ? 'currency' : 'decimal',
        currency: code,
        minimumFractionDigits: decimals,
        maximumFractionDigits: decimals,
        useGrouping: grouping,
      }),
  ).format(value);
  // Intl throws for a malformed code, so the test code XTS is formatted and then replaced.
  return isMalformed ? text.replace('XTS', () => currency.toUpperCase()).trim() : text;
}

type PluralArgs = Partial<Record<Intl.LDMLPluralRule, string>> & { value: number | undefined; other: string };

export function pluralize(args: PluralArgs, context: FunctionContext): string {
  const { value, other } = args;
  if (value === undefined) return other;
  const rules = getCached(context, `plural ${context.locale}`, () => new Intl.PluralRules(context.locale));
  return [args.zero, args.one, args.two][value] ?? args[rules.select(value)] ?? other;
}
