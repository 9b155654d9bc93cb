import { getDateFormat } from './intl';

/** The part of the `a2ui` prop that formatting depends on. */
export interface Region {
  locale: string;
  timeZone: string | undefined;
}

export interface ParsedDate {
  /** Epoch milliseconds. A value without a UTC offset is read as UTC. */
  time: number;
  /** The written UTC offset in milliseconds. A value without one is never converted to `timeZone`. */
  offset: number | undefined;
  precision: 'month' | 'day' | 'time';
}

const ISO_DATE =
  /^[1-9]\d{3}-(?:0[1-9]|1[0-2])(?:-\d\d(?:[T ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-5]\d(?:\.\d+)?)? ?(?:Z|[+-]\d\d(?::?\d\d)?)?)?)?$/i;
const MAX_EPOCH_MS = 8e15;

const readTwoDigits = (text: string, index: number): number =>
  (text.charCodeAt(index) - 48) * 10 + text.charCodeAt(index + 1) - 48;

function parseOffset(text: string): number | undefined {
  const [, sign, hours, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(text) ?? [];
  return sign ? (sign === '-' ? -60_000 : 60_000) * (Number(hours) * 60 + Number(minutes)) : undefined;
}

/** Reads an ISO 8601 month, date or date-time, or epoch milliseconds. */
export function readDate(value: unknown): ParsedDate | undefined {
  if (typeof value === 'number')
    return Math.abs(value) <= MAX_EPOCH_MS ? { time: value, offset: 0, precision: 'time' } : undefined;
  if (typeof value !== 'string' || !ISO_DATE.test(value)) return undefined;
  // Fixed positions are several times faster than capture groups and `Date.parse`, and a table reads every row.
  const year = readTwoDigits(value, 0) * 100 + readTwoDigits(value, 2);
  const month = readTwoDigits(value, 5) - 1;
  if (value.length === 7) return { time: Date.UTC(year, month), offset: undefined, precision: 'month' };
  const day = readTwoDigits(value, 8);
  const midnight = Date.UTC(year, month, day);
  if (day < 1 || (day > 28 && midnight >= Date.UTC(year, month + 1))) return undefined;
  if (value.length === 10) return { time: midnight, offset: undefined, precision: 'day' };

  const minutes = readTwoDigits(value, 11) * 60 + readTwoDigits(value, 14);
  const seconds = value[16] === ':' ? parseFloat(value.slice(17)) : 0;
  const offset = /z$/i.test(value) ? 0 : parseOffset(value.slice(16));
  const time = midnight + Math.round((minutes * 60 + seconds) * 1000) - (offset ?? 0);
  return { time, offset, precision: 'time' };
}

/** The offset at which `date` is displayed: that of `timeZone`, or else the written one, as in `formatDate`. */
export function getDisplayOffset({ time, offset }: ParsedDate, timeZone: string | undefined): number {
  if (offset === undefined || !timeZone) return offset ?? 0;
  return parseOffset(getDateFormat('en-US', { timeZone, timeZoneName: 'longOffset' }).format(time)) ?? 0;
}

/** The formatter shows a time of day only with `timeStyle`, and only if the value has one. */
export function createDateFormatter(
  { locale, timeZone }: Region,
  timeStyle?: 'short' | 'medium',
): (date: ParsedDate) => string {
  const formats: Partial<Record<ParsedDate['precision'], Intl.DateTimeFormat>> = {};
  const options = {
    month: { year: 'numeric', month: 'short' },
    day: { dateStyle: 'medium' },
    time: { dateStyle: 'medium', timeStyle },
  } as const;
  return (date) =>
    (formats[date.precision] ??= getDateFormat(locale, {
      ...options[date.precision],
      timeZone: 'UTC',
    })).format(date.time + getDisplayOffset(date, timeZone));
}
