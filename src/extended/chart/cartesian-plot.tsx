import {
  useEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type PointerEvent,
  type ReactElement,
  type RefObject,
} from 'react';
import { toDataAttribute } from '../../basic/attributes';
import type { ExtendedProps } from '../props';
import { useExtendedStrings } from '../strings';
import type { ChartData } from './chart-data';
import { Legend, type SeriesVisibility } from './legend';
import { Bars, Dots, Lines, toPercent } from './marks';
import { Tooltip, useActivePoint, type TooltipContent } from './tooltip';
import { createXLabels, getXPositions, type XLabels } from './x-axis';
import { createLayers, createYAxis, type YAxis } from './y-axis';

/** The width in pixels that the server assumes. It only affects the number of labels and the widest bar. */
const DEFAULT_WIDTH = 300;

export interface PlotProps {
  props: ExtendedProps<'Chart'>;
  data: ChartData;
  visibility: SeriesVisibility;
  formatValue(value: number | undefined): string;
}

function useElementWidth(ref: RefObject<HTMLElement | null>): number {
  const [width, setWidth] = useState(0);
  useEffect(() => {
    // jsdom, in which applications run their tests, has no ResizeObserver.
    if (!globalThis.ResizeObserver) return;
    const observer = new ResizeObserver(([entry]) => setWidth(entry!.contentRect.width));
    observer.observe(ref.current!);
    return () => observer.disconnect();
  }, [ref]);
  return width || DEFAULT_WIDTH;
}

function findNearestIndex(positions: readonly number[], target: number): number {
  const index = positions.findIndex((position) => position >= target);
  if (index < 0) return positions.length - 1;
  return index > 0 && target - positions[index - 1]! < positions[index]! - target ? index - 1 : index;
}

/** Places the tooltip beside the cursor, on the side with more space, and keeps it inside the plot. */
function getTooltipStyle(position: number): CSSProperties {
  const translate =
    position <= 0.5
      ? `min(0.75rem, ${(1 - position) * 100}cqw - 100%)`
      : `max(-100% - 0.75rem, ${-position * 100}cqw)`;
  return { top: 0, left: toPercent(position), translate };
}

export function CartesianPlot({ props, data, visibility, formatValue }: PlotProps): ReactElement {
  const { type, format, currency } = props;
  const { locale, timeZone } = props.a2ui;
  const { hiddenKeys } = visibility;
  const isStacked = props.stacked && type !== 'line';
  const hasLegend = data.series.length > 1;
  const strings = useExtendedStrings();
  const plotRef = useRef<HTMLDivElement>(null);
  const width = useElementWidth(plotRef);

  const marks = useMemo(() => {
    const visibleSeries = data.series.filter(({ key }) => !hasLegend || !hiddenKeys.includes(key));
    const layers = createLayers(visibleSeries, isStacked);
    const yAxis = createYAxis(layers, type !== 'line', locale, { format, currency });
    return { layers, yAxis, positions: getXPositions(data) };
  }, [data, hasLegend, hiddenKeys, isStacked, type, locale, format, currency]);
  const xLabels = useMemo(
    () => createXLabels(data, width, { locale, timeZone }),
    [data, width, locale, timeZone],
  );
  const { layers, yAxis, positions } = marks;

  function getTooltipContent(pointIndex: number): TooltipContent {
    const rows = layers.map(({ index, label, values }) => ({
      index,
      label,
      value: formatValue(values[pointIndex]),
    }));
    const total = layers.reduce((sum, { values }) => sum + (values[pointIndex] ?? 0), 0);
    const totalRows =
      isStacked && layers.length > 1 ? [{ label: strings.total, value: formatValue(total) }] : [];
    return { title: data.getPointLabel(pointIndex), rows: [...rows, ...totalRows] };
  }
  const { activeIndex, setActiveIndex, plotProps } = useActivePoint(data.pointCount, getTooltipContent);
  const activePosition = positions[activeIndex ?? 0]!;

  function handlePointer({ clientX, currentTarget }: PointerEvent<HTMLElement>): void {
    const bounds = currentTarget.getBoundingClientRect();
    setActiveIndex(findNearestIndex(positions, (clientX - bounds.left) / bounds.width));
  }

  return (
    <>
      <div data-a2ui-part="cartesian" data-stacked={toDataAttribute(isStacked)}>
        <YAxisLabels {...yAxis} />
        <div
          ref={plotRef}
          data-a2ui-part="plot"
          {...plotProps}
          onPointerMove={handlePointer}
          onPointerDown={handlePointer}
        >
          <svg data-a2ui-part="canvas" aria-hidden>
            {yAxis.ticks.map(({ value }) => {
              const y = toPercent(yAxis.getPosition(value));
              return (
                <line key={value} data-a2ui-part={value ? 'grid-line' : 'baseline'} x2="100%" y1={y} y2={y} />
              );
            })}
            {activeIndex !== undefined && (
              <line
                data-a2ui-part="cursor"
                x1={toPercent(activePosition)}
                x2={toPercent(activePosition)}
                y2="100%"
                strokeWidth={type === 'bar' ? Math.max(1, width / data.pointCount) : 1}
              />
            )}
            {type === 'bar' ? (
              <Bars {...marks} isStacked={isStacked} width={width} />
            ) : (
              <Lines {...marks} isFilled={type === 'area'} />
            )}
            {activeIndex !== undefined && type !== 'bar' && (
              <Dots {...marks} pointIndex={activeIndex} radius={4.5} />
            )}
          </svg>
          {activeIndex !== undefined && (
            <Tooltip {...getTooltipContent(activeIndex)} style={getTooltipStyle(activePosition)} />
          )}
        </div>
        <XAxisLabels {...xLabels} width={width} />
      </div>
      {hasLegend && <Legend items={data.series} {...visibility} />}
    </>
  );
}

function YAxisLabels({ ticks, getPosition }: YAxis): ReactElement {
  return (
    <div data-a2ui-part="y-axis" aria-hidden>
      {ticks.map(({ value, label }) => (
        <bdi key={value} style={{ top: toPercent(getPosition(value)) }}>
          {label}
        </bdi>
      ))}
    </div>
  );
}

function XAxisLabels({ ticks, labelWidth, isRotated, width }: XLabels & { width: number }): ReactElement {
  return (
    <div data-a2ui-part="x-axis" data-rotated={toDataAttribute(isRotated)} aria-hidden>
      {ticks.map(({ position, label }, index) => (
        <span
          key={index}
          // A centered label at the right edge would overflow the chart.
          data-edge={toDataAttribute(labelWidth === 1 && (1 - position) * width < label.length * 3.5)}
          style={{ left: toPercent(position), maxWidth: isRotated ? undefined : toPercent(labelWidth) }}
        >
          {label}
        </span>
      ))}
    </div>
  );
}
