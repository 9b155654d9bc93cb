import { useId, type ReactElement } from 'react';
import { useField } from '../../basic/forms/use-field';
import { useNumberInput } from '../../basic/forms/use-number-input';
import { useA2uiError } from '../../index';
import type { ExtendedProps } from '../props';
import { getNumberFormat } from '../values/intl';
import { findCurrencyError, getNumberOptions, readNumber } from '../values/numbers';
import { stringifyField } from '../values/records';

/** Multiplies by a power of ten in decimal, because `0.07 * 100` is not 7 in floating point. */
function shiftDecimalPoint(value: number, digitCount: number): number {
  const [mantissa, exponent] = value.toExponential().split('e');
  return Number(`${mantissa}e${Number(exponent) + digitCount}`);
}

export function NumberInput(props: ExtendedProps<'NumberInput'>): ReactElement {
  const { label, value, format, min, max, placeholder, a2ui } = props;
  const unitId = useId();
  useA2uiError(a2ui, findCurrencyError(props));
  const digitShift = format === 'percent' ? 2 : 0;
  const toDisplayed = (stored: number | undefined): number | undefined =>
    stored === undefined ? undefined : shiftDecimalPoint(stored, digitShift);

  const number = readNumber(value.value);
  const inputProps = useNumberInput(a2ui, {
    value: stringifyField(toDisplayed(number) ?? value.value),
    min: toDisplayed(min),
    max: toDisplayed(max),
    onChange(text) {
      const typed = readNumber(text);
      value.set(typed === undefined ? null : shiftDecimalPoint(typed, -digitShift));
    },
  });

  const { style, currency } = getNumberOptions(props);
  const parts = getNumberFormat(a2ui.locale, { style, currency, maximumFractionDigits: 20 }).formatToParts(
    number ?? 0,
  );
  const unitIndex = parts.findIndex(({ type }) => type === 'currency' || type === 'percentSign');
  const digitParts = parts.filter(({ type }, index) => index !== unitIndex && type !== 'literal');
  const field = useField(
    'NumberInput',
    { label, a2ui },
    { ...inputProps, 'data-a2ui-part': 'number-control', placeholder, readOnly: a2ui.readOnly },
  );
  const describedBy = [unitIndex >= 0 && unitId, field.controlProps['aria-describedby']]
    .filter(Boolean)
    .join(' ');

  return field.renderField(
    <>
      {field.label}
      <div
        data-a2ui-part="input-group"
        data-unit={unitIndex > parts.findIndex(({ type }) => type === 'integer') ? 'after' : 'before'}
      >
        {unitIndex >= 0 && (
          <span id={unitId} data-a2ui-part="unit">
            {parts[unitIndex]!.value}
          </span>
        )}
        <input {...field.controlProps} aria-describedby={describedBy || undefined} />
        {/* Covers the text while the input has no focus. Rewriting the text on focus would lose the caret position. */}
        {number !== undefined && (
          <span data-a2ui-part="formatted-number" aria-hidden>
            <bdi dir="ltr">{digitParts.map((part) => part.value).join('')}</bdi>
          </span>
        )}
      </div>
    </>,
  );
}
