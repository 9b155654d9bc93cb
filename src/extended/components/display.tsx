import { ArrowDownRight, ArrowUpRight } from 'lucide';
import { useId, type ReactElement } from 'react';
import { withGroupRole } from '../../basic/attributes';
import { useA2uiError } from '../../index';
import { Glyph } from '../glyph';
import type { ExtendedProps } from '../props';
import { useExtendedStrings } from '../strings';
import { getNumberFormat } from '../values/intl';
import { createNumberFormatter, findCurrencyError, readDecimal, readNumber } from '../values/numbers';
import { isEmptyValue, stringifyField } from '../values/records';

export function Badge({ text, tone, a2ui }: ExtendedProps<'Badge'>): ReactElement | null {
  if (!text) return null;
  return (
    <span {...withGroupRole(a2ui.attributes({ 'data-a2ui': 'Badge', 'data-tone': tone, dir: 'auto' }))}>
      {text}
    </span>
  );
}

export function Metric(props: ExtendedProps<'Metric'>): ReactElement {
  const { label, value, change, caption, tone, a2ui } = props;
  useA2uiError(a2ui, findCurrencyError(props));
  // Without a format, a string stays as written: "2027" may be a year and "007" a code.
  const isFormatted =
    typeof value === 'number' || props.format || props.currency || props.decimals !== undefined;
  const number = isFormatted ? readDecimal(value) : undefined;
  return (
    <div {...withGroupRole(a2ui.attributes({ 'data-a2ui': 'Metric' }))}>
      <span data-a2ui-part="metric-label">{label}</span>
      <span data-a2ui-part="metric-value">
        <bdi>
          {number === undefined
            ? stringifyField(value) || '–'
            : createNumberFormatter(a2ui.locale, props)(number)}
        </bdi>
      </span>
      {(caption || !isEmptyValue(change)) && (
        <span data-a2ui-part="metric-footer">
          {!isEmptyValue(change) && <MetricChange change={change} tone={tone} locale={a2ui.locale} />}
          {caption && <bdi>{caption}</bdi>}
        </span>
      )}
    </div>
  );
}

function MetricChange({
  change,
  tone,
  locale,
}: {
  change: unknown;
  tone?: string;
  locale: string;
}): ReactElement {
  const fraction = readDecimal(change);
  const text =
    fraction === undefined
      ? stringifyField(change)
      : getNumberFormat(locale, {
          style: 'percent',
          signDisplay: 'exceptZero',
          maximumFractionDigits: 2,
        }).format(fraction);
  const sign = Math.sign(readNumber(change) ?? Number(text.startsWith('+')) - Number(/^[−-]/.test(text)));
  return (
    <span data-a2ui-part="metric-change" data-tone={tone ?? ['danger', 'neutral', 'success'][sign + 1]}>
      {sign !== 0 && <Glyph icon={sign > 0 ? ArrowUpRight : ArrowDownRight} />}
      <bdi>{text}</bdi>
    </span>
  );
}

export function Progress({ label, value, max, tone, a2ui }: ExtendedProps<'Progress'>): ReactElement {
  const id = useId();
  const strings = useExtendedStrings();
  // The text can exceed 100%, as for a budget. The bar is clamped by the browser.
  const fraction = value === undefined ? undefined : max > 0 ? value / max : 0;
  const text =
    fraction === undefined ? undefined : getNumberFormat(a2ui.locale, { style: 'percent' }).format(fraction);
  const { 'aria-label': accessibleName, ...attributes } = a2ui.attributes({
    'data-a2ui': 'Progress',
    'data-tone': tone,
  });
  return (
    <div {...attributes}>
      {label && <label htmlFor={id}>{label}</label>}
      <span data-a2ui-part="value" aria-hidden>
        {text}
      </span>
      <progress
        id={id}
        data-a2ui-part="progress"
        aria-label={accessibleName ?? (label ? undefined : strings.progress)}
        aria-valuetext={text}
        value={fraction}
      />
    </div>
  );
}
