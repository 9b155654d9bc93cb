import type { FunctionDefinition } from '../define';
import { safeLink } from '../links';
import { prop, type Shape } from '../prop';
import { formatDate } from './dates';
import { formatNumber, pluralize } from './numbers';
import { email, length, numeric, regex, required } from './validators';

function defineFunction<TArgs extends Shape>(
  returns: FunctionDefinition['returns'],
  description: string,
  args: TArgs,
  run: FunctionDefinition<TArgs>['run'],
): FunctionDefinition<TArgs> {
  return { description, args, returns, run };
}

function defineFormatter<TArgs extends Shape>(
  description: string,
  args: TArgs,
  run: FunctionDefinition<TArgs>['run'],
): FunctionDefinition<TArgs> {
  return { ...defineFunction('string', description, args, run), interpolatesArgs: true };
}

function openUrl({ url }: { url: string }): void {
  const href = safeLink(url);
  if (!href) throw new Error('"url" must be an absolute http, https, mailto or tel URL.');
  open(href, '_blank', 'noopener,noreferrer');
}

const text = prop.string();
const amount = prop.number().maybe();
const bound = prop.number().literal().optional();
const digits = { decimals: prop.number().optional(), grouping: prop.boolean().optional() };
const form = text.optional();
const operands = { values: prop.array(prop.boolean()).literal() };

/** The 14 functions of A2UI's basic catalog. */
export const basicFunctions = {
  required: defineFunction('validationResult', 'The value is not empty.', { value: prop.value() }, required),
  regex: defineFunction(
    'validationResult',
    'The text matches the pattern.',
    { value: text, pattern: text.literal() },
    regex,
  ),
  length: defineFunction(
    'validationResult',
    'The length is in range.',
    { value: prop.value(), min: bound, max: bound },
    length,
  ),
  numeric: defineFunction(
    'validationResult',
    'The number is in range.',
    { value: amount, min: bound, max: bound },
    numeric,
  ),
  email: defineFunction('validationResult', 'The text is an email address.', { value: text }, email),
  formatString: defineFunction(
    'string',
    'Fills in each ${/path} or ${name(arg: value)} in the text.',
    { value: prop.template() },
    ({ value }) => value,
  ),
  formatNumber: defineFormatter('Prints a number.', { value: amount, ...digits }, formatNumber),
  formatCurrency: defineFormatter(
    'Prints money. The currency is an ISO 4217 code.',
    { value: amount, currency: text, ...digits },
    formatNumber,
  ),
  formatDate: defineFormatter(
    'Prints an ISO 8601 date by a pattern such as "EEE, MMM d, yyyy h:mm a".',
    { value: prop.value(), format: text },
    formatDate,
  ),
  pluralize: defineFormatter(
    'Picks the text that suits a count.',
    { value: amount, zero: form, one: form, two: form, few: form, many: form, other: text },
    pluralize,
  ),
  openUrl: {
    ...defineFunction('void', 'Opens a URL in a new tab.', { url: text }, openUrl),
    requiresUserActivation: true,
  },
  and: {
    ...defineFunction('boolean', 'All are true.', operands, ({ values }) => values.every(Boolean)),
    decisiveValue: false,
  },
  or: {
    ...defineFunction('boolean', 'At least one is true.', operands, ({ values }) => values.some(Boolean)),
    decisiveValue: true,
  },
  not: defineFunction('boolean', 'The opposite.', { value: prop.boolean() }, ({ value }) => !value),
};
