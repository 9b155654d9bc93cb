import type { FunctionContext } from '../define';
import { getCached } from './cache';

const ISO = /^(\d{4}-\d\d-(\d\d))(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;
const TOKEN = /''|'((?:[^']|'')+)'|([yYMLdDEHhmsSaAXZ])\2*/g;
const TIME_OF_DAY = /^\d\d:\d\d(:\d\d(\.\d+)?)?$/;
const MINUTE_MS = 60_000;

/** A wall-clock time, stored in the UTC fields of a Date, and its UTC offset in minutes. */
interface ZonedTime {
  wallClock: Date;
  offset: number;
}

/** Formats an ISO 8601 date or time, or epoch milliseconds, with a Unicode date pattern. Other values give `''`. */
export function formatDate(
  { value, format }: { value: unknown; format: string },
  context: FunctionContext,
): string {
  // A time of day has no date, so only a pattern without date fields can format it.
  const isTimeOfDay = typeof value === 'string' && TIME_OF_DAY.test(value) && isTimePattern(format);
  const zonedTime = parseZonedTime(isTimeOfDay ? `1970-01-01T${value}` : value, context);
  if (!zonedTime || Number.isNaN(+zonedTime.wallClock)) return '';
  if (format === 'ISO') return new Date(+zonedTime.wallClock - zonedTime.offset * MINUTE_MS).toISOString();
  context.spend(format.length);
  // Many languages inflect a month that is next to its day.
  const withDay = /d/i.test(format);
  return (format || 'yyyy-MM-dd').replace(TOKEN, (token, quoted?: string, letter?: string) =>
    letter ? formatField(zonedTime, token, withDay, context) : (quoted ?? token).replaceAll("''", "'"),
  );
}

const isTimePattern = (format: string): boolean =>
  format !== '' && format !== 'ISO' && !/[yYMLdDE]/.test(format.replace(/'[^']*'/g, ''));

function parseZonedTime(value: unknown, context: FunctionContext): ZonedTime | undefined {
  if (typeof value === 'number') return toZonedTime(value, 0, context);
  const [, date, day, time = '00:00', zone] = (typeof value === 'string' && ISO.exec(value)) || [];
  const wallClock = new Date(`${date}T${time}Z`);
  // Date would roll 30 February over into March.
  if (wallClock.getUTCDate() !== Number(day)) return undefined;
  if (!zone) return { wallClock, offset: 0 };
  const offset = parseOffset(zone);
  return toZonedTime(+wallClock - offset * MINUTE_MS, offset, context);
}

function toZonedTime(
  instant: number,
  writtenOffset: number,
  context: FunctionContext,
): ZonedTime | undefined {
  if (Number.isNaN(+new Date(instant))) return undefined;
  const { timeZone } = context;
  const offset = timeZone
    ? parseOffset(
        getCached(
          context,
          `zone ${timeZone}`,
          () => new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' }),
        ).format(instant),
      )
    : writtenOffset;
  return { wallClock: new Date(instant + offset * MINUTE_MS), offset };
}

function parseOffset(text: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)?/.exec(text) ?? [];
  return (sign === '-' ? -1 : 1) * (+hours * 60 + +minutes);
}

function formatField(
  { wallClock, offset }: ZonedTime,
  token: string,
  withDay: boolean,
  context: FunctionContext,
): string {
  const size = token.length;
  const pad = (number: number, length = size): string => String(number).padStart(length, '0');
  const width = size < 4 ? 'short' : size === 4 ? 'long' : 'narrow';
  const hours = wallClock.getUTCHours();

  const getLocalizedName = (
    type: Intl.DateTimeFormatPartTypes,
    index: number,
    options: Intl.DateTimeFormatOptions,
  ): string =>
    getCached(context, `${type} ${context.locale} ${width} ${options.day} ${index}`, () => {
      const format = (more?: object): Intl.DateTimeFormat =>
        new Intl.DateTimeFormat(context.locale, {
          ...options,
          ...more,
          calendar: 'gregory',
          timeZone: 'UTC',
        });
      const part = format()
        .formatToParts(wallClock)
        .find((part) => part.type === type)!.value;
      // Beside a day, some languages give a month as a bare number.
      return /^\d+$/.test(part) ? format({ day: undefined }).format(wallClock) : part;
    });

  switch (token[0]) {
    case 'y':
    case 'Y':
      return pad(size === 2 ? wallClock.getUTCFullYear() % 100 : wallClock.getUTCFullYear());
    case 'M':
    case 'L':
      return size < 3
        ? pad(wallClock.getUTCMonth() + 1)
        : getLocalizedName('month', wallClock.getUTCMonth(), {
            month: width,
            day: withDay ? 'numeric' : undefined,
          });
    case 'd':
    case 'D':
      return size < 3
        ? pad(wallClock.getUTCDate())
        : getLocalizedName('weekday', wallClock.getUTCDay(), { weekday: width });
    case 'E':
      return getLocalizedName('weekday', wallClock.getUTCDay(), { weekday: width });
    case 'H':
      return pad(hours);
    case 'h':
      return pad(hours % 12 || 12);
    case 'm':
      return pad(wallClock.getUTCMinutes());
    case 's':
      return pad(wallClock.getUTCSeconds());
    case 'S':
      return pad(wallClock.getUTCMilliseconds(), 3).padEnd(size, '0').slice(0, size);
    case 'X':
    case 'Z': {
      const minutes = Math.abs(offset);
      return offset
        ? `${offset < 0 ? '-' : '+'}${pad(Math.floor(minutes / 60), 2)}:${pad(minutes % 60, 2)}`
        : 'Z';
    }
    default:
      return getLocalizedName('dayPeriod', hours < 12 ? 0 : 1, { hour: 'numeric', hour12: true });
  }
}
