import type { ReactElement } from 'react';

export const PALETTE_SIZE = 8;

/** The stylesheet maps these to a color and, for lines, a dash pattern. */
export const getSeriesAttributes = (index: number): Record<string, number | undefined> => ({
  'data-series': (index % PALETTE_SIZE) + 1,
  'data-dash': index < 3 ? undefined : (index % 3) + 1,
});

export interface LegendItem {
  key: string;
  label: string;
  index: number;
  detail?: string;
}

export interface SeriesVisibility {
  hiddenKeys: readonly string[];
  toggleKey(key: string): void;
}

export function Swatch({ index }: { index: number }): ReactElement {
  return (
    <svg
      data-a2ui-part="swatch"
      viewBox="0 0 20 10"
      preserveAspectRatio="none"
      {...getSeriesAttributes(index)}
      aria-hidden
    >
      <path d="M0 5H20" />
    </svg>
  );
}

export function Legend({
  items,
  hiddenKeys,
  toggleKey,
}: { items: readonly LegendItem[] } & SeriesVisibility): ReactElement {
  return (
    <div data-a2ui-part="legend">
      {items.map(({ key, label, index, detail }) => (
        <button
          key={index}
          type="button"
          data-a2ui-part="legend-item"
          aria-pressed={!hiddenKeys.includes(key)}
          onClick={() => toggleKey(key)}
        >
          <Swatch index={index} />
          <bdi>{label}</bdi> {detail && <bdi data-a2ui-part="legend-detail">{detail}</bdi>}
        </button>
      ))}
    </div>
  );
}
