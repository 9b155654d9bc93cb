export type DateTimeInputType = 'date' | 'time' | 'datetime-local';

/** The parts of an ISO 8601 date, time or date-time. Each keeps its original text. */
export interface IsoParts {
  date?: string;
  /** Hours and minutes. */
  time?: string;
  /** Seconds and their fraction, with the leading colon. */
  seconds?: string;
  /** `Z`, or an offset such as `-07:00`. */
  offset?: string;
}

const ISO_DATE_TIME =
  /^(\d{4}-\d\d-\d\d)?(?:(?:^|[T ])(\d\d:\d\d)(:\d\d(?:\.\d+)?)? ?(Z|[+-]\d\d(?::?\d\d)?)?)?(?:\[.*\])?$/i;
const MINUTE_MS = 60_000;

/** Returns no parts for text that is not ISO 8601, or names a date or time that does not exist. */
export function parseIso(text = ''): IsoParts {
  const [, date, time, seconds, offset] = ISO_DATE_TIME.exec(text.trim()) ?? [];
  const wallClock = `${date ?? '2000-01-01'}T${time ?? '00:00'}`;
  // `Date` turns February 31 into a day in March, and `toJSON` returns null for an invalid date.
  return new Date(`${wallClock}Z`).toJSON()?.startsWith(wallClock) ? { date, time, seconds, offset } : {};
}

function parseOffsetMs(offset: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(offset) ?? [];
  return (sign === '-' ? -MINUTE_MS : MINUTE_MS) * (+hours * 60 + +minutes);
}

/** `zone` is an IANA time zone, or a fixed offset. */
function getOffsetMs(zone: string, instant: number): number {
  if (/^(Z$|[+-])/i.test(zone)) return parseOffsetMs(zone);
  return parseOffsetMs(
    new Date(instant).toLocaleString('en-US', { timeZone: zone, timeZoneName: 'longOffset' }),
  );
}

/** Converts a wall-clock time between zones. A value without both a date and a time is not an instant, and is unchanged. */
export function convertZone(
  parts: IsoParts,
  fromZone: string | undefined,
  toZone: string | undefined,
): IsoParts {
  const wallClock = Date.parse(`${parts.date}T${parts.time}Z`);
  if (!fromZone || !toZone || !parts.date || !parts.time || Number.isNaN(wallClock)) return parts;
  // Repeated lookups converge near a daylight saving transition. A skipped time alternates, and takes the later instant.
  const refineInstant = (estimate: number): number => wallClock - getOffsetMs(fromZone, estimate);
  const estimate = refineInstant(refineInstant(wallClock));
  const instant = Math.max(estimate, refineInstant(estimate));
  const { date, time } = parseIso(new Date(instant + getOffsetMs(toZone, instant)).toISOString());
  return { ...parts, date, time };
}

function getToday(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 10);
}

/** Formats `parts` as the value of a native input, or returns `undefined` if they lack what `type` displays. */
export function toInputValue(
  type: DateTimeInputType,
  { date, time }: IsoParts,
  defaultTime = '00:00',
): string | undefined {
  if (type === 'date') return date;
  if (type === 'time') return time;
  return (date ?? time) && `${date ?? getToday()}T${time ?? defaultTime}`;
}

/** Applies a native input's value to `original`, keeping its UTC offset and every part that the input does not display. */
export function applyInputValue(
  original: IsoParts,
  inputValue: string,
  timeZone: string | undefined,
): string {
  const displayed = convertZone(original, original.offset, timeZone);
  const { date = displayed.date, time = displayed.time } = parseIso(inputValue);
  const edited = convertZone({ date, time }, timeZone, original.offset);
  if (!edited.time) return edited.date!;
  const seconds = original.seconds ?? (edited.date && !(original.date && original.time) ? ':00' : '');
  return `${edited.date ? `${edited.date}T` : ''}${edited.time}${seconds}${original.offset ?? ''}`;
}

/** Formats a native input's value for a message. */
export function formatInputValue(inputValue: string, locale: string): string {
  const { date, time } = parseIso(inputValue);
  return new Date(`${date ?? '2000-01-01'}T${time ?? '00:00'}Z`).toLocaleString(locale, {
    timeZone: 'UTC',
    dateStyle: date ? 'medium' : undefined,
    timeStyle: time ? 'short' : undefined,
  });
}
