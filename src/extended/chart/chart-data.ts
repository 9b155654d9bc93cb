import type { ExtendedProps } from '../props';
import { findFieldError, findLimitError, findRecordError, joinErrors } from '../values/data-errors';
import { createDateFormatter, readDate, type ParsedDate, type Region } from '../values/dates';
import { readDecimal, readNumber } from '../values/numbers';
import {
  convertKeyToLabel,
  createFieldGetter,
  getRecordKeys,
  isEmptyValue,
  stringifyField,
} from '../values/records';

const MAX_SERIES = 16;
/** Sums and tick steps overflow outside this range. */
const MAX_MAGNITUDE = 1e100;
const MIN_MAGNITUDE = 1e-100;
/** Numbers on the x axis are timestamps if they all lie between the years 2001 and 2128. */
const MIN_TIMESTAMP = 1e12;
const MAX_TIMESTAMP = 5e12;

export interface Series {
  key: string;
  label: string;
  /** The index among all series, which selects the color. It does not change when another series is hidden. */
  index: number;
  /** One value for each point. Undefined is a gap. */
  values: readonly (number | undefined)[];
}

/** `coordinates` is present on a continuous axis, in ascending order. */
export interface XAxisData {
  coordinates?: readonly number[];
  dates?: readonly ParsedDate[];
}

export interface ChartData extends XAxisData {
  xLabel: string;
  pointCount: number;
  series: readonly Series[];
  getPointLabel(index: number): string;
  error: string | undefined;
}

type ChartInput = Pick<ExtendedProps<'Chart'>, 'type' | 'data' | 'xKey' | 'series'>;

interface Point {
  record: unknown;
  x: unknown;
  date?: ParsedDate;
  coordinate?: number;
}

export const isRadial = (type: ChartInput['type']): boolean => type === 'pie' || type === 'donut';

function limitMagnitude(value: number | undefined): number | undefined {
  if (value === undefined || Math.abs(value) > MAX_MAGNITUDE) return undefined;
  return Math.abs(value) < MIN_MAGNITUDE ? 0 : value;
}

/** Detects dates and numbers. A line or area chart sorts its points by them; other types keep the agent's order. */
function readPoints({ type, data }: ChartInput, getX: (record: unknown) => unknown): Point[] {
  let points: Point[] = data
    .map((record) => ({ record, x: getX(record) }))
    .filter(({ x }) => !isEmptyValue(x));
  const hasTimestamps = points.every(
    ({ x }) => typeof x === 'number' && x >= MIN_TIMESTAMP && x <= MAX_TIMESTAMP,
  );
  for (const point of points)
    if (hasTimestamps || typeof point.x === 'string') point.date = readDate(point.x);
  if (type !== 'line' && type !== 'area') return points;

  const datedPoints = points.filter(({ date }) => date);
  if (datedPoints.length * 2 > points.length) points = datedPoints;
  else if (points.some(({ x }) => limitMagnitude(readDecimal(x)) === undefined)) return points;
  for (const point of points) point.coordinate = point.date?.time ?? limitMagnitude(readDecimal(point.x));
  return points.sort((first, second) => first.coordinate! - second.coordinate!);
}

/** Without `series`, plots each key whose first value is a number. */
function inferSeriesKeys(data: ChartInput['data'], xKey: string): string[] {
  return getRecordKeys(data).filter(
    (key) => key !== xKey && readNumber(createFieldGetter(key)(data.find(Boolean))) !== undefined,
  );
}

/** Extracts the points and series from the agent's records. An invalid value becomes a gap and is described in `error`. */
export function readChartData(input: ChartInput, region: Region): ChartData {
  const { type, data } = input;
  const xKey = input.xKey || (getRecordKeys(data)[0] ?? '');
  const getX = createFieldGetter(xKey);
  const points = readPoints(input, getX);
  const isContinuous = points[0]?.coordinate !== undefined;
  const hasDates = points.length > 0 && points.every(({ date }) => date);

  function readValue(value: unknown): number | undefined {
    const number = limitMagnitude(readNumber(value));
    return isRadial(type) && number! < 0 ? undefined : number;
  }

  const maxSeries = isRadial(type) ? 1 : MAX_SERIES;
  const errors = [
    findRecordError('data', data),
    findLimitError('series', input.series.length, maxSeries),
    findFieldError('data', data, {
      key: xKey,
      // Only a time axis drops points.
      expected: isContinuous && hasDates && points.length < data.length ? 'an ISO 8601 date' : undefined,
      getValue: getX,
      readValue: readDate,
    }),
  ];
  const seriesProps = input.series.length > 0 ? input.series : inferSeriesKeys(data, xKey);
  const series = seriesProps.slice(0, maxSeries).map((item, index): Series => {
    const { key, label = convertKeyToLabel(key) } = typeof item === 'string' ? { key: item } : item;
    const getValue = createFieldGetter(key);
    const expected = isRadial(type) ? 'a number of at least 0' : 'a number';
    errors.push(findFieldError('data', data, { key, expected, getValue, readValue }));
    return { key, label, index, values: points.map(({ record }) => readValue(getValue(record))) };
  });

  const hasSeconds = hasDates && points.some(({ date }) => date!.time % 60_000 !== 0);
  const formatDate = createDateFormatter(region, hasSeconds ? 'medium' : 'short');
  return {
    xLabel: convertKeyToLabel(xKey),
    pointCount: points.length,
    coordinates: isContinuous ? points.map(({ coordinate }) => coordinate!) : undefined,
    dates: hasDates ? points.map(({ date }) => date!) : undefined,
    series,
    getPointLabel(index) {
      const { x, date } = points[index]!;
      return date ? formatDate(date) : stringifyField(x);
    },
    error: joinErrors(errors),
  };
}
