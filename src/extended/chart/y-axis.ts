import { scaleLinear } from 'd3-scale';
import { getNumberFormat } from '../values/intl';
import { getNumberOptions, type NumberFormatProps } from '../values/numbers';
import type { Series } from './chart-data';

const TICK_COUNT = 4;
const MIN_COMPACT_VALUE = 10_000;

/** A series with the vertical extent of each of its marks, in data units. */
export interface Layer extends Series {
  starts: readonly number[];
  ends: readonly (number | undefined)[];
}

/** A stack grows up for positive values and down for negative ones. A gap in it has no height. */
export function createLayers(series: readonly Series[], isStacked: boolean): Layer[] {
  const positiveTotals: number[] = [];
  const negativeTotals: number[] = [];
  return series.map((item) => {
    if (!isStacked) return { ...item, starts: item.values.map(() => 0), ends: item.values };
    const starts: number[] = [];
    const ends = item.values.map((value = 0, index) => {
      const totals = value < 0 ? negativeTotals : positiveTotals;
      starts.push(totals[index] ?? 0);
      return (totals[index] = starts[index]! + value);
    });
    return { ...item, starts, ends };
  });
}

export interface YAxis {
  /** Maps a value to a fraction of the plot's height, from the top. */
  getPosition(value: number): number;
  ticks: readonly { value: number; label: string }[];
}

export function createYAxis(
  layers: readonly Layer[],
  includesZero: boolean,
  locale: string,
  formatProps: NumberFormatProps,
): YAxis {
  let min = Infinity;
  let max = -Infinity;
  let hasOnlyIntegers = formatProps.format !== 'percent';
  for (const { ends } of layers) {
    for (const value of ends) {
      if (value === undefined) continue;
      min = Math.min(min, value);
      max = Math.max(max, value);
      hasOnlyIntegers &&= Number.isInteger(value);
    }
  }
  if (includesZero || !(min < max)) [min, max] = [Math.min(min, 0), Math.max(max, 0)];
  const scale = scaleLinear([min, min === max ? 1 : max], [1, 0]).nice(TICK_COUNT);

  const { style, currency } = getNumberOptions(formatProps);
  const notation = Math.max(max, -min) >= MIN_COMPACT_VALUE ? 'compact' : 'standard';
  const { format } = getNumberFormat(locale, { style, currency, notation, maximumSignificantDigits: 12 });
  const tickValues = scale.ticks(TICK_COUNT).filter((value) => !hasOnlyIntegers || Number.isInteger(value));
  return { getPosition: scale, ticks: tickValues.map((value) => ({ value, label: format(value || 0) })) };
}
