import { useMemo, type ReactElement } from 'react';
import { useA2uiError, useA2uiState } from '../../index';
import type { ExtendedProps } from '../props';
import { useExtendedStrings } from '../strings';
import { joinErrors } from '../values/data-errors';
import { createNumberFormatter, findCurrencyError } from '../values/numbers';
import { CartesianPlot } from './cartesian-plot';
import { isRadial, readChartData } from './chart-data';
import { DataTable } from './data-table';
import { RadialPlot } from './radial-plot';

const NO_KEYS: readonly string[] = [];

export function Chart(props: ExtendedProps<'Chart'>): ReactElement {
  const { type, data: records, xKey, series, title, a2ui } = props;
  const { locale, timeZone } = a2ui;
  const strings = useExtendedStrings();
  const data = useMemo(
    () => readChartData({ type, data: records, xKey, series }, { locale, timeZone }),
    [type, records, xKey, series, locale, timeZone],
  );
  useA2uiError(a2ui, joinErrors([data.error, findCurrencyError(props)]));

  const [hiddenKeys, setHiddenKeys] = useA2uiState(a2ui, 'hiddenKeys', NO_KEYS);
  const toggleKey = (key: string): void =>
    setHiddenKeys(
      hiddenKeys.includes(key) ? hiddenKeys.filter((other) => other !== key) : [...hiddenKeys, key],
    );
  const formatNumber = createNumberFormatter(locale, props);
  const formatValue = (value: number | undefined): string =>
    value === undefined ? '–' : formatNumber(value);

  const attributes = a2ui.attributes({ 'data-a2ui': 'Chart', 'data-type': type });
  const name = attributes['aria-label'] || title || strings.chart;
  const hasValues = data.series.some(({ values }) => values.some((value) => value !== undefined));
  const Plot = isRadial(type) ? RadialPlot : CartesianPlot;
  return (
    <figure {...attributes} aria-label={name}>
      {title && <figcaption data-a2ui-part="title">{title}</figcaption>}
      {hasValues ? (
        <>
          <Plot props={props} data={data} visibility={{ hiddenKeys, toggleKey }} formatValue={formatValue} />
          <DataTable props={props} data={data} formatValue={formatValue} name={name} />
        </>
      ) : (
        <div data-a2ui-part="empty-state">{strings.noData}</div>
      )}
    </figure>
  );
}
