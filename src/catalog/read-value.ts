const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;

/** Converts to a finite number. A number field writes a decimal string, so that is accepted too. */
export function toNumber(value: unknown): number | undefined {
  const number = typeof value === 'string' && DECIMAL.test(value.trim()) ? Number(value) : value;
  return Number.isFinite(number) ? (number as number) : undefined;
}

/** True for a result with `valid: true`, the string "true" and a non-zero number, as A2UI specifies. */
export function toBoolean(value: unknown): boolean {
  if (typeof value === 'string') return value.toLowerCase() === 'true';
  if (typeof value === 'number') return Boolean(value);
  return value === true || (value as { valid?: unknown } | null | undefined)?.valid === true;
}
