import { scaleBand } from 'd3-scale';
import { area, line } from 'd3-shape';
import { memo, type ReactElement } from 'react';
import { getSeriesAttributes } from './legend';
import type { Layer, YAxis } from './y-axis';

/** Marks are rendered in a square that CSS stretches over the plot, so a resize recomputes no line. */
const VIEW_SIZE = 1000;
const MAX_BAR_WIDTH_PX = 56;
const MAX_POINTS_WITH_DOTS = 24;

export const toPercent = (fraction: number): string => `${Number((fraction * 100).toFixed(2))}%`;

const toViewUnits = (fraction: number): number => Math.round(fraction * VIEW_SIZE * 100) / 100;

interface MarksProps {
  layers: readonly Layer[];
  positions: readonly number[];
  yAxis: YAxis;
}

const renderStretched = (children: ReactElement[]): ReactElement => (
  <svg viewBox={`0 0 ${VIEW_SIZE} ${VIEW_SIZE}`} preserveAspectRatio="none" overflow="visible">
    {children}
  </svg>
);

/** One path for all bars of a series, so that the element count does not depend on the data. */
export const Bars = /* @__PURE__ */ memo(function Bars(
  props: MarksProps & { isStacked: boolean; width: number },
) {
  const { layers, positions, yAxis, isStacked, width } = props;
  const slots = isStacked ? [0] : layers.map((_, index) => index);
  const groupWidth = Math.min(0.72 / positions.length, (slots.length * MAX_BAR_WIDTH_PX) / width);
  const slotScale = scaleBand(slots, [-groupWidth / 2, groupWidth / 2]).paddingInner(
    isStacked || slots.length < 2 ? 0 : 0.1,
  );
  const barWidth = toViewUnits(slotScale.bandwidth());
  return renderStretched(
    layers.map(({ index, values, starts, ends }, layerIndex) => {
      const offset = slotScale(isStacked ? 0 : layerIndex)!;
      const bars = positions.map((position, pointIndex) => {
        if (!values[pointIndex]) return '';
        const start = toViewUnits(yAxis.getPosition(starts[pointIndex]!));
        const end = toViewUnits(yAxis.getPosition(ends[pointIndex]!));
        return `M${toViewUnits(position + offset)},${start}V${end}h${barWidth}V${start}Z`;
      });
      return <path key={index} data-a2ui-part="bars" {...getSeriesAttributes(index)} d={bars.join('')} />;
    }),
  );
});

export const Lines = /* @__PURE__ */ memo(function Lines(props: MarksProps & { isFilled: boolean }) {
  const { layers, positions, yAxis, isFilled } = props;
  const getY = (value: number): number => toViewUnits(yAxis.getPosition(value));
  const paths = layers.map(({ index, starts, ends }) => {
    const isDefined = (_: number, pointIndex: number): boolean => ends[pointIndex] !== undefined;
    const getStart = (_: number, pointIndex: number): number => getY(starts[pointIndex]!);
    const getEnd = (_: number, pointIndex: number): number => getY(ends[pointIndex]!);
    return (
      <g key={index} {...getSeriesAttributes(index)}>
        {isFilled && (
          <path
            data-a2ui-part="area"
            d={area(toViewUnits, getStart, getEnd).defined(isDefined).digits(null)(positions) ?? undefined}
          />
        )}
        <path
          data-a2ui-part="line"
          d={line(toViewUnits, getEnd).defined(isDefined).digits(null)(positions) ?? undefined}
        />
      </g>
    );
  });
  return (
    <>
      {renderStretched(paths)}
      {positions.length <= MAX_POINTS_WITH_DOTS &&
        positions.map((_, index) => <Dots key={index} {...props} pointIndex={index} radius={2.5} />)}
    </>
  );
});

/** The dots of all series at one point. They are outside the stretched square, where they stay round. */
export function Dots(props: MarksProps & { pointIndex: number; radius: number }): ReactElement {
  const { layers, positions, yAxis, pointIndex, radius } = props;
  return (
    <>
      {layers.map(
        ({ index, values, ends }) =>
          values[pointIndex] !== undefined && (
            <circle
              key={index}
              data-a2ui-part="dot"
              {...getSeriesAttributes(index)}
              cx={toPercent(positions[pointIndex]!)}
              cy={toPercent(yAxis.getPosition(ends[pointIndex]!))}
              r={radius}
            />
          ),
      )}
    </>
  );
}
