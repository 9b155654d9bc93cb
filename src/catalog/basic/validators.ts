import { isArray, stringifyValue, type Json } from '../../protocol/json';
import type { FunctionContext } from '../define';
import type { ValidationResult } from '../values';
import { matchesPattern } from './regex';

const LOCAL_PART = /^[\p{L}\p{M}\p{N}!#$%&'*+/=?^_`{|}~-]+$/u;
const DOMAIN_LABEL = /^(?!-)[\p{L}\p{M}\p{N}-]+(?<!-)$/u;
const TOP_LEVEL_DOMAIN = /^([\p{L}\p{M}]{2,}|xn--.+)$/iu;

interface Bounds {
  min: number | undefined;
  max: number | undefined;
}

const createResult = (valid: boolean, message: string): ValidationResult =>
  valid ? { valid } : { valid, message };

function checkRange(
  amount: number,
  { min = -Infinity, max = Infinity }: Bounds,
  noun: string,
): ValidationResult {
  if (amount >= min && amount <= max) return { valid: true };
  if (Number.isFinite(max - min))
    return createResult(false, `The ${noun} must be ${min === max ? min : `between ${min} and ${max}`}.`);
  return createResult(false, amount < min ? `Minimum ${noun} is ${min}.` : `Maximum ${noun} is ${max}.`);
}

export function required({ value }: { value: Json | undefined }): ValidationResult {
  const isPresent = isArray(value)
    ? value.length > 0
    : typeof value === 'string'
      ? /\S/.test(value)
      : value != null;
  return createResult(isPresent, 'This field is required.');
}

export function regex(
  { value, pattern }: { value: string; pattern: string },
  context: FunctionContext,
): ValidationResult {
  return createResult(matchesPattern(pattern, value, context), 'Value does not match required pattern.');
}

export function length(args: Bounds & { value: Json | undefined }): ValidationResult {
  return checkRange((isArray(args.value) ? args.value : stringifyValue(args.value)).length, args, 'length');
}

export function numeric(args: Bounds & { value: number | undefined }): ValidationResult {
  return args.value === undefined
    ? createResult(false, 'Value must be a valid number.')
    : checkRange(args.value, args, 'value');
}

/** Accepts the dot-atom form of RFC 5322, with the international characters of RFC 6531. */
function isEmailAddress(text: string): boolean {
  const [localPart = '', domain = '', extra] = text.split('@', 3);
  const labels = domain.split('.');
  return (
    extra === undefined &&
    localPart.split('.').every((atom) => LOCAL_PART.test(atom)) &&
    labels.length > 1 &&
    labels.every((label) => DOMAIN_LABEL.test(label)) &&
    TOP_LEVEL_DOMAIN.test(labels.at(-1)!)
  );
}

export function email({ value }: { value: string }): ValidationResult {
  if (isEmailAddress(value.trim())) return { valid: true };
  const message = 'Please enter a valid email address (e.g. user@example.com).';
  return { valid: false, code: 'INVALID_EMAIL', severity: 'error', message };
}
