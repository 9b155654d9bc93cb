import { arc, pie, type PieArcDatum } from 'd3-shape';
import { useMemo, type ReactElement } from 'react';
import { toDataAttribute } from '../../basic/attributes';
import { useExtendedStrings } from '../strings';
import { getNumberFormat } from '../values/intl';
import type { PlotProps } from './cartesian-plot';
import type { ChartData } from './chart-data';
import { getSeriesAttributes, Legend, PALETTE_SIZE, type LegendItem } from './legend';

import { Tooltip, useActivePoint, type TooltipContent } from './tooltip';

const RADIUS = 100;
const DONUT_INNER_RADIUS = 64;

interface Slice extends LegendItem {
  value: number;
}

const sumValues = (items: readonly { value: number }[]): number =>
  items.reduce((sum, { value }) => sum + value, 0);

/** Merges the smallest values into one slice when there are more values than colors. */
function createSlices({ series, getPointLabel }: ChartData, otherLabel: string): Slice[] {
  const points = series[0]!.values.flatMap((value, pointIndex) =>
    value === undefined ? [] : { value, pointIndex },
  );
  const mergedPoints = new Set(
    points.length > PALETTE_SIZE
      ? points.toSorted((first, second) => second.value - first.value).slice(PALETTE_SIZE - 1)
      : [],
  );
  const slices = points
    .filter((point) => !mergedPoints.has(point))
    .map(({ value, pointIndex }) => ({ value, label: getPointLabel(pointIndex) }));
  if (mergedPoints.size > 0) slices.push({ value: sumValues([...mergedPoints]), label: otherLabel });
  return slices.map((slice, index) => ({ ...slice, index, key: `${index}:${slice.label}` }));
}

export function RadialPlot({
  props: { type, a2ui },
  data,
  visibility,
  formatValue,
}: PlotProps): ReactElement {
  const strings = useExtendedStrings();
  const slices = useMemo(() => createSlices(data, strings.otherSlices), [data, strings]);
  const isVisible = ({ key }: Slice): boolean => !visibility.hiddenKeys.includes(key);
  const total = sumValues(slices);
  const totalText = formatValue(sumValues(slices.filter(isVisible)));
  // A share is always of the whole, so hiding one slice does not change the figures of the others.
  const formatShare = ({ value }: Slice): string =>
    getNumberFormat(a2ui.locale, { style: 'percent', minimumFractionDigits: 1 }).format(value / (total || 1));

  const arcs = pie<Slice>()
    .sort(null)
    .sortValues(null)
    .padAngle(0.015)
    .value((slice) => (isVisible(slice) ? slice.value : 0))(slices);
  const createArc = arc<PieArcDatum<Slice>>()
    .innerRadius(type === 'donut' ? DONUT_INNER_RADIUS : 1)
    .outerRadius(RADIUS)
    .cornerRadius(2);

  const getTooltipContent = (index: number): TooltipContent => ({
    title: slices[index]!.label,
    rows: [
      {
        index,
        label: data.series[0]!.label,
        value: `${formatValue(slices[index]!.value)} (${formatShare(slices[index]!)})`,
      },
    ],
  });
  const { activeIndex, setActiveIndex, plotProps } = useActivePoint(slices.length, getTooltipContent);

  return (
    <div data-a2ui-part="radial">
      <div data-a2ui-part="plot" {...plotProps}>
        <svg
          data-a2ui-part="canvas"
          viewBox={`${-RADIUS} ${-RADIUS} ${2 * RADIUS} ${2 * RADIUS}`}
          aria-hidden
        >
          {total === 0 && <circle data-a2ui-part="grid-line" r={RADIUS} />}
          {arcs.map(
            (datum, index) =>
              datum.value > 0 && (
                <path
                  key={index}
                  data-a2ui-part="slice"
                  data-dimmed={toDataAttribute(activeIndex !== undefined && activeIndex !== index)}
                  {...getSeriesAttributes(index)}
                  d={createArc(datum)!}
                  onPointerEnter={() => setActiveIndex(index)}
                />
              ),
          )}
        </svg>
        {type === 'donut' && (
          <div data-a2ui-part="donut-total">
            {strings.total}{' '}
            <bdi style={{ fontSize: `min(1.125rem, ${80 / totalText.length}cqw)` }}>{totalText}</bdi>
          </div>
        )}
        {activeIndex !== undefined && (
          <Tooltip
            {...getTooltipContent(activeIndex)}
            // On the half that is opposite to the slice.
            style={createArc.centroid(arcs[activeIndex]!)[1] > 0 ? { top: 0 } : { bottom: 0 }}
          />
        )}
      </div>
      <Legend items={slices.map((slice) => ({ ...slice, detail: formatShare(slice) }))} {...visibility} />
    </div>
  );
}
