import type { ChangeEvent, TouchEvent } from 'react';
import { useA2uiInputError, type A2uiNode } from '../../index';
import { useBasicStrings } from '../strings';
import { formatLocaleNumber, isCanonicalNumber, parseLocaleNumber, toEditableNumber } from './locale-number';
import { formatRangeError } from './range-error';
import { useDraft } from './use-draft';

/** The options of `useNumberInput`. */
export interface NumberInputOptions {
  /** A number in canonical form, such as `'1500.5'`, or `''`. */
  value: string;
  /** Receives the canonical form, or `''` while the text is empty or not a number. */
  onChange: (value: string) => void;
  min?: number;
  max?: number;
}

interface NumberInputProps {
  type: 'text';
  inputMode: 'decimal';
  value: string;
  onChange: (event: ChangeEvent<HTMLInputElement>) => void;
  onTouchStart: (event: TouchEvent<HTMLElement>) => void;
}

/** The caller may store a number, which turns `'1.50'` into `'1.5'`. */
const isSameNumber = (first: string, second: string): boolean =>
  first === second || (first !== '' && second !== '' && Number(first) === Number(second));

/** The decimal keypad of the iPhone has no minus key. */
function enableMinusKey({ currentTarget }: TouchEvent<HTMLElement>): void {
  if (navigator.userAgent.includes('iPhone')) currentTarget.inputMode = 'text';
}

/**
 * Returns the props of an `<input>` that reads numbers in the store's locale. Text that is not a number, or is out of
 * range, stays on screen and is reported through `a2ui.messages`.
 */
export function useNumberInput(
  a2ui: A2uiNode,
  { value, onChange, min, max }: NumberInputOptions,
): NumberInputProps {
  const { locale } = a2ui;
  const strings = useBasicStrings();
  const [draft, setDraft] = useDraft<{ text: string; value: string }>(a2ui, (typed) =>
    isSameNumber(typed.value, value),
  );
  const text = draft?.text ?? toEditableNumber(value, locale);

  function getError(): string | undefined {
    if (!text.trim()) return undefined;
    if (!isCanonicalNumber(value)) return strings.invalidNumber(formatLocaleNumber(1234.5, locale));
    const isOutOfRange = +value < (min ?? -Infinity) || +value > (max ?? Infinity);
    return isOutOfRange
      ? formatRangeError(strings, [min, max], (bound) => formatLocaleNumber(bound, locale))
      : undefined;
  }
  useA2uiInputError(a2ui, getError());

  return {
    // `type="number"` reports invalid text as empty, and uses the browser's locale.
    type: 'text',
    inputMode: 'decimal',
    value: text,
    onChange({ target }) {
      const canonical = parseLocaleNumber(target.value, locale) ?? '';
      setDraft({ text: target.value, value: canonical });
      onChange(canonical);
    },
    onTouchStart: enableMinusKey,
  };
}
