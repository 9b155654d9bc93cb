import { useState, type CSSProperties, type HTMLAttributes, type ReactElement } from 'react';
import { useExtendedStrings } from '../strings';
import { Swatch } from './legend';

export interface TooltipContent {
  title: string;
  /** A row without `index` has no swatch. */
  rows: readonly { index?: number; label: string; value: string }[];
}

interface ActivePoint {
  /** Undefined while the tooltip is hidden. */
  activeIndex: number | undefined;
  setActiveIndex(index: number): void;
  plotProps: HTMLAttributes<HTMLElement>;
}

/**
 * Tracks the point that the tooltip shows. The plot is a slider over the points: that role passes the arrow keys
 * through a screen reader, which then announces `aria-valuetext`.
 */
export function useActivePoint(
  pointCount: number,
  getContent: (index: number) => TooltipContent,
): ActivePoint {
  const strings = useExtendedStrings();
  const [state, setState] = useState({ index: 0, isVisible: false });
  const lastIndex = pointCount - 1;
  const index = Math.min(state.index, lastIndex);
  const { title, rows } = getContent(index);
  const setActiveIndex = (nextIndex: number): void =>
    setState({ index: Math.max(0, Math.min(nextIndex, lastIndex)), isVisible: true });
  const hideTooltip = (): void => setState({ index, isVisible: false });
  const pageStep = Math.ceil(pointCount / 10);
  // prettier-ignore
  const stepByKey: Record<string, number> = {
    ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1,
    PageUp: pageStep, PageDown: -pageStep, End: pointCount, Home: -pointCount,
  };

  return {
    activeIndex: state.isVisible ? index : undefined,
    setActiveIndex,
    plotProps: {
      role: 'slider',
      tabIndex: 0,
      'aria-label': strings.dataPoint,
      'aria-valuemin': 1,
      'aria-valuemax': pointCount,
      'aria-valuenow': index + 1,
      'aria-valuetext': [title, ...rows.map(({ label, value }) => `${label}: ${value}`)].join('; '),
      onFocus: () => setState((previous) => ({ ...previous, isVisible: true })),
      onBlur: hideTooltip,
      // A touch ends with a leave event, and its tooltip must stay.
      onPointerLeave: ({ pointerType }) => pointerType !== 'touch' && hideTooltip(),
      onKeyDown(event) {
        const step = stepByKey[event.key];
        if (event.altKey || event.ctrlKey || event.metaKey) return;
        if (step) setActiveIndex(index + step);
        else if (event.key === 'Escape' && state.isVisible) hideTooltip();
        else return;
        event.preventDefault();
      },
    },
  };
}

export function Tooltip({ title, rows, style }: TooltipContent & { style: CSSProperties }): ReactElement {
  return (
    <div data-a2ui-part="tooltip" style={style}>
      <bdi data-a2ui-part="title">{title}</bdi>
      {rows.map(({ index, label, value }, rowIndex) => (
        <div key={rowIndex} data-a2ui-part="tooltip-row">
          {index !== undefined && <Swatch index={index} />}
          <bdi>{label}</bdi>
          <bdi>{value}</bdi>
        </div>
      ))}
    </div>
  );
}
