import type { SyntheticEvent } from 'react';
import { useA2uiInputError } from '../../index';
import type { BasicProps } from '../attributes';
import { useBasicStrings } from '../strings';
import {
  applyInputValue,
  convertZone,
  formatInputValue,
  parseIso,
  toInputValue,
  type DateTimeInputType,
} from './iso-date-time';
import { formatRangeError } from './range-error';
import { useDraft } from './use-draft';

/** Without a `max`, browsers accept years with six digits. */
const MAX_DATE = { date: '9999-12-31' };
const INCOMPLETE_MESSAGES = {
  date: 'invalidDate',
  time: 'invalidTime',
  'datetime-local': 'invalidDateTime',
} as const;

type Options = Pick<
  BasicProps<'DateTimeInput'>,
  'value' | 'enableDate' | 'enableTime' | 'min' | 'max' | 'a2ui'
>;
type InputHandler = (event: SyntheticEvent<HTMLInputElement>) => void;

interface DateTimeInputProps {
  type: DateTimeInputType;
  value: string;
  min: string | undefined;
  max: string | undefined;
  onChange: InputHandler;
  onKeyUp: InputHandler;
  onBlur: InputHandler;
}

interface Draft {
  inputValue: string;
  isIncomplete: boolean;
  /** The value that this draft wrote. It is empty while the input is invalid. */
  value: string;
  /** The last value that was not empty. It provides the UTC offset and the parts that the input does not display. */
  original: string;
}

function getInputType({ enableDate, enableTime, min, max }: Options, value: string): DateTimeInputType {
  const parts = parseIso(value || min || max);
  const [hasDate, hasTime] = enableDate || enableTime ? [enableDate, enableTime] : [parts.date, parts.time];
  return hasTime ? (hasDate ? 'datetime-local' : 'time') : 'date';
}

/** Values of one input type compare as strings. A time range may span midnight. */
function isOutOfRange(type: DateTimeInputType, inputValue: string, min?: string, max?: string): boolean {
  const isBelow = !!min && inputValue < min;
  const isAbove = !!max && inputValue > max;
  return (
    inputValue !== '' &&
    (type === 'time' && min && max && min > max ? isBelow && isAbove : isBelow || isAbove)
  );
}

/**
 * Returns the props of a native date or time `<input>` for the props of a DateTimeInput. It displays the time in the
 * store's `timeZone`, and reports an incomplete or out-of-range entry through `a2ui.messages`.
 */
export function useDateTimeInput(options: Options): DateTimeInputProps {
  const { value, a2ui } = options;
  const { locale, timeZone } = a2ui;
  const strings = useBasicStrings();
  const [draft, setDraft] = useDraft<Draft>(a2ui, (typed) => typed.value === value.value);
  const original = value.value || (draft?.original ?? '');
  const originalParts = parseIso(original);
  const type = getInputType(options, original);

  function toDisplayedValue(iso: string | undefined, defaultTime?: string): string | undefined {
    const parts = parseIso(iso);
    return toInputValue(
      type,
      convertZone(parts, parts.offset, timeZone ?? originalParts.offset),
      defaultTime,
    );
  }
  const inputValue = toDisplayedValue(value.value) ?? draft?.inputValue ?? '';
  const min = toDisplayedValue(options.min);
  const max = toDisplayedValue(options.max, '23:59');

  function getError(): string | undefined {
    // The input displays a value that it cannot parse as empty, so that value must not be sent.
    const isUnparsable = value.value.trim() !== '' && !originalParts.date && !originalParts.time;
    if (draft?.isIncomplete || isUnparsable) return strings[INCOMPLETE_MESSAGES[type]];
    if (!isOutOfRange(type, inputValue, min, max)) return undefined;
    return formatRangeError(strings, [min, max], (bound) => formatInputValue(bound, locale));
  }
  useA2uiInputError(a2ui, getError());

  function readInput({ currentTarget: input }: SyntheticEvent<HTMLInputElement>, isChange = false): void {
    // A year that starts with 0 is still being typed.
    const hasPartialYear = type !== 'time' && input.value.startsWith('0');
    const editedValue = input.value && applyInputValue(originalParts, input.value, timeZone);
    // A time that a daylight saving transition skips would be displayed as another time.
    const isNonexistent = input.value !== '' && toDisplayedValue(editedValue) !== input.value;
    const isIncomplete = input.validity.badInput || hasPartialYear || isNonexistent;
    // Browsers fire no change event between an empty and an incomplete entry, because both have the value ''.
    if (!isChange && (input.value !== '' || isIncomplete === (draft?.isIncomplete ?? false))) return;
    const isValid = input.value !== '' && !isIncomplete && !isOutOfRange(type, input.value, min, max);
    const nextValue = isValid ? editedValue : '';
    setDraft({ inputValue: input.value, isIncomplete, value: nextValue, original });
    if (nextValue !== value.value) value.set(nextValue);
  }

  return {
    type,
    value: inputValue,
    min,
    max: max ?? toInputValue(type, MAX_DATE, '23:59'),
    onChange: (event) => readInput(event, true),
    onKeyUp: readInput,
    onBlur: readInput,
  };
}
