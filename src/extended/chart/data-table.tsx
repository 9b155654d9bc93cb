import { useState, type ReactElement } from 'react';
import { getPage, Pagination } from '../pagination';
import type { PlotProps } from './cartesian-plot';

const PAGE_SIZE = 25;

/** The chart's values for screen readers. It is visually hidden, except while its paging buttons have the focus. */
export function DataTable({
  props,
  data,
  formatValue,
  name,
}: Omit<PlotProps, 'visibility'> & { name: string }): ReactElement {
  const [pageIndex, setPageIndex] = useState(0);
  const page = getPage(pageIndex, PAGE_SIZE, data.pointCount);
  const pointIndexes = Array.from({ length: page.end - page.start }, (_, offset) => page.start + offset);
  return (
    <div data-a2ui-part="visually-hidden">
      <Pagination page={page} locale={props.a2ui.locale} onChange={setPageIndex} />
      <table data-a2ui-part="table" aria-label={name}>
        <thead>
          <tr>
            <th scope="col">{data.xLabel}</th>
            {data.series.map(({ index, label }) => (
              <th key={index} scope="col" data-align="end">
                {label}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {pointIndexes.map((pointIndex) => (
            <tr key={pointIndex}>
              <th scope="row">{data.getPointLabel(pointIndex)}</th>
              {data.series.map(({ index, values }) => (
                <td key={index} data-align="end">
                  {formatValue(values[pointIndex])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
