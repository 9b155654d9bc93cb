import { scaleLinear } from 'd3-scale';
import { utcTicks } from 'd3-time';
import { getDisplayOffset, type ParsedDate, type Region } from '../values/dates';
import { getDateFormat, getNumberFormat } from '../values/intl';
import type { ChartData } from './chart-data';

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
/** Estimates in pixels. Labels are not measured, so that the server renders them too. */
const CHARACTER_WIDTH = 6.5;
const TICK_SPACING = 90;
const WRAPPED_LABEL_WIDTH = 72;
const ROTATED_LABEL_WIDTH = 14;

export interface XTick {
  position: number;
  label: string;
}

export interface XLabels {
  ticks: readonly XTick[];
  /** The fraction of the plot's width that one label may fill. */
  labelWidth: number;
  isRotated?: boolean;
}

function createLinearScale(coordinates: readonly number[]): ReturnType<typeof scaleLinear<number>> {
  return scaleLinear([coordinates[0]!, coordinates.at(-1)!], [0, 1]);
}

/** Returns each point's position as a fraction of the plot's width. A category is at the center of its band. */
export function getXPositions({ coordinates, pointCount }: ChartData): number[] {
  if (coordinates) return coordinates.map(createLinearScale(coordinates));
  return Array.from({ length: pointCount }, (_, index) => (index + 0.5) / pointCount);
}

/** Formats a wall-clock time with only the fields that change between ticks `interval` milliseconds apart. */
function formatTimeTick(wallClock: number, interval: number, isFirst: boolean, locale: string): string {
  const date = new Date(wallClock);
  let options: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric' };
  if (interval >= 360 * DAY_MS) options = { year: 'numeric' };
  else if (interval >= 28 * DAY_MS)
    options = { month: 'short', year: isFirst || date.getUTCMonth() === 0 ? 'numeric' : undefined };
  else if (interval < DAY_MS && wallClock % DAY_MS !== 0)
    options = { timeStyle: interval < MINUTE_MS ? 'medium' : 'short' };
  // Ticks fall on Gregorian boundaries, so another calendar's month or year would be misplaced.
  return getDateFormat(locale, { ...options, calendar: 'gregory', timeZone: 'UTC' }).format(date);
}

function createTimeTicks(
  dates: readonly ParsedDate[],
  tickCount: number,
  { locale, timeZone }: Region,
): XTick[] {
  const first = dates[0]!;
  const last = dates.at(-1)!;
  const scale = createLinearScale([first.time, last.time]);
  const getOffset = (time: number): number => getDisplayOffset({ ...first, time }, timeZone);
  // Ticks are chosen on the wall clock, so that they fall on midnight in `timeZone`.
  const domain = [first.time + getOffset(first.time), last.time + getOffset(last.time)];
  const wallClocks = utcTicks(new Date(domain[0]!), new Date(domain[1]!), tickCount)
    .filter((date) => first.precision === 'time' || +date % DAY_MS === 0)
    .filter((date) => first.precision !== 'month' || date.getUTCDate() === 1)
    .map(Number);
  if (wallClocks.length < 2) wallClocks.splice(0, 1, ...new Set(domain));
  const minInterval = { month: 28 * DAY_MS, day: DAY_MS, time: 0 }[first.precision];
  const interval = Math.max(minInterval, (wallClocks[1] ?? wallClocks[0]! + MINUTE_MS) - wallClocks[0]!);
  return wallClocks.map((wallClock, index) => ({
    position: scale(wallClock - getOffset(wallClock - getOffset(wallClock))),
    label: formatTimeTick(wallClock, interval, index === 0, locale),
  }));
}

function createNumberTicks(coordinates: readonly number[], tickCount: number, locale: string): XTick[] {
  const scale = createLinearScale(coordinates);
  const hasOnlyIntegers = coordinates.every(Number.isInteger);
  // `min2` leaves a year without a group separator.
  const { format } = getNumberFormat(locale, { useGrouping: 'min2', maximumSignificantDigits: 12 });
  return scale
    .ticks(tickCount)
    .filter((value) => !hasOnlyIntegers || Number.isInteger(value))
    .map((value) => ({ position: scale(value), label: format(value || 0) }));
}

/** Labels every category if the labels fit, wrapped or rotated. Otherwise it labels every n-th. */
function createCategoryLabels(data: ChartData, width: number, { locale }: Region): XLabels {
  const { pointCount, dates } = data;
  const bandWidth = width / pointCount;
  const shortDate = getDateFormat(locale, { month: 'short', day: 'numeric', timeZone: 'UTC' });
  const hasShortDates = dates?.every(
    ({ precision, time }) => precision === 'day' && Math.abs(time - dates[0]!.time) < 360 * DAY_MS,
  );
  const getLabel = (index: number): string =>
    hasShortDates ? shortDate.format(dates![index]!.time) : data.getPointLabel(index);

  const sampleLengths = Array.from(
    { length: Math.min(pointCount, 50) },
    (_, index) => getLabel(index).length,
  );
  const requiredWidth = Math.min((Math.max(...sampleLengths) + 1) * CHARACTER_WIDTH, WRAPPED_LABEL_WIDTH);
  const isRotated = !dates && requiredWidth > bandWidth && bandWidth >= ROTATED_LABEL_WIDTH;
  const step = isRotated ? 1 : Math.ceil(requiredWidth / bandWidth);
  const ticks: XTick[] = [];
  for (let index = Math.floor((step - 1) / 2); index < pointCount - Math.floor(step / 2); index += step)
    ticks.push({ position: (index + 0.5) / pointCount, label: getLabel(index) });
  return { ticks, labelWidth: step / pointCount, isRotated };
}

/** Chooses the x labels that fit in `width` pixels. */
export function createXLabels(data: ChartData, width: number, region: Region): XLabels {
  const { coordinates, dates } = data;
  if (!coordinates) return createCategoryLabels(data, width, region);
  const tickCount = Math.max(2, Math.floor(width / TICK_SPACING));
  const ticks = dates
    ? createTimeTicks(dates, tickCount, region)
    : createNumberTicks(coordinates, tickCount, region.locale);
  // d3 treats `tickCount` as a hint, and can return more than twice as many.
  const requiredWidth = (Math.max(...ticks.map(({ label }) => label.length)) + 3) * CHARACTER_WIDTH;
  const spacing = ticks.length > 1 ? (ticks[1]!.position - ticks[0]!.position) * width : width;
  const step = Math.ceil(requiredWidth / spacing);
  return { ticks: ticks.filter((_, index) => index % step === 0), labelWidth: 1 };
}
