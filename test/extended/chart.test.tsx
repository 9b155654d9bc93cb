// @vitest-environment jsdom
import { act, fireEvent, screen } from '@testing-library/react';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { buildBinding } from '../support/messages';
import { clickButton } from '../support/surface';
import { getColumn, getHeaders, getRows, messages, queryParts, renderExtended } from './support';

const SALES = [
  { month: 'Jan', online: 10, retail: 30 },
  { month: 'Feb', online: '20', retail: null },
  { month: 'Mar', online: 40, retail: 40 },
];
const TYPES = ['bar', 'line', 'area', 'pie', 'donut'];

const renderChart = (props = {}, data: unknown = SALES, options = {}) =>
  renderExtended(
    {
      component: 'Chart',
      data: buildBinding('/data'),
      xKey: 'month',
      series: ['online', 'retail'],
      ...props,
    },
    { data },
    options,
  );
const renderLine = (xValues: unknown[], options = {}) =>
  renderChart(
    { type: 'line', xKey: 'x', series: ['y'] },
    xValues.map((x, y) => ({ x, y })),
    options,
  );

const getPaths = (part: string) => queryParts(part).map((path) => path.getAttribute('d')!);
const getAxisLabels = (axis: string) =>
  [...queryParts(`${axis}-axis`)[0].children].map((label) => label.textContent.replace(/\s/g, ' '));
/** The vertical extent of each bar, from 1000 at the bottom to 0 at the top. */
const getBars = () =>
  getPaths('bars').map((path) =>
    [...path.matchAll(/,([\d.]+)V([\d.]+)/g)].map(([, start, end]) => [+start, +end]),
  );

describe('marks', () => {
  test('grouped bars start at zero, and a null has no bar', () => {
    renderChart();
    expect(getAxisLabels('y')).toEqual(['0', '10', '20', '30', '40']);
    expect(getBars()).toEqual([
      [
        [1000, 750],
        [1000, 500],
        [1000, 0],
      ],
      [
        [1000, 250],
        [1000, 0],
      ],
    ]);
  });

  test('stacked bars grow up from zero, and down for negative values', () => {
    renderChart({ stacked: true, series: ['a', 'b', 'c'] }, [{ month: 'Jan', a: 10, b: -10, c: 20 }]);
    expect(getBars()).toEqual([[[750, 500]], [[750, 1000]], [[500, 0]]]);
  });

  test('an invalid value is a gap in its line only, and is reported', () => {
    const data = [1, 2, 'n/a', 4, 5].map((online, month) => ({ month, online, retail: 3 }));
    const { getErrorMessages } = renderChart({ type: 'line' }, data);
    expect(getPaths('line')).toEqual([
      'M0,1000L250,750M750,250L1000,0',
      'M0,500L250,500L500,500L750,500L1000,500',
    ]);
    expect(getErrorMessages()).toEqual([
      'Expected "online" in "data" to be a number, received string at index 2 (1 invalid in total).',
    ]);
  });

  test('a pie reports a negative value, and merges the slices that exceed the palette', () => {
    const data = [-1, 1, 2, 3, 4, 5, 6, 7, 8, 64].map((online) => ({ month: `M${online}`, online }));
    const { getErrorMessages } = renderChart({ type: 'pie', series: ['online'] }, data);
    expect(
      queryParts('legend-item')
        .map((item) => item.textContent)
        .slice(-2),
    ).toEqual(['M64 64.0%', 'Other 3.0%']);
    expect(queryParts('slice')).toHaveLength(8);
    expect(getRows()).toHaveLength(10);
    expect(getErrorMessages().join()).toContain('a number of at least 0');
  });

  test('points fill in as they stream', () => {
    const { process } = renderChart({ series: ['online'] }, []);
    expect(screen.getByRole('figure').textContent).toBe('No data');
    process(
      messages.buildUpdateDataModel(SALES[0], '/data/0'),
      messages.buildUpdateDataModel({ month: 'Feb' }, '/data/1'),
    );
    expect(getBars()[0]).toHaveLength(1);
    process(messages.buildUpdateDataModel(20, '/data/1/online'));
    expect(getBars()[0]).toHaveLength(2);
  });

  test.each(TYPES)('a %s chart renders any data without a crash or NaN', async (type) => {
    const { container, process } = renderChart({ type, stacked: true });
    const value = fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.double({ noNaN: true, noDefaultInfinity: true }),
      fc.integer(),
    );
    const date = fc
      .date({ noInvalidDate: true, min: new Date('0001-01-01'), max: new Date('9999-01-01') })
      .map((item) => item.toISOString());
    const createData = (month) =>
      fc.array(fc.option(fc.record({ month, online: value, retail: value })), { maxLength: 5 });
    const property = fc.property(
      fc.oneof(createData(value), createData(date), createData(fc.double())),
      (data) => {
        process(messages.buildUpdateDataModel(JSON.parse(JSON.stringify(data)), '/data'));
        expect(container.querySelector('figure')!.innerHTML).not.toMatch(/NaN|Infinity/);
      },
    );
    await fc.assert(property, { seed: 17, numRuns: 60 });
  });
});

describe('x axis', () => {
  test('dates are sorted and spaced by time, and an invalid one costs one point', () => {
    const { getErrorMessages } = renderLine(['2027-01-05', '2027-01-01', 'soon', '2027-01-02']);
    expect(getPaths('line')[0].match(/[ML][\d.]+/g)).toEqual(['M0', 'L250', 'L1000']);
    expect(getColumn()).toEqual(['Jan 1, 2027', 'Jan 2, 2027', 'Jan 5, 2027']);
    expect(getErrorMessages().join()).toContain('an ISO 8601 date, received string at index 2');
  });

  test.each([
    [
      [2024, 2025, 2026],
      ['2024', '2025', '2026'],
    ],
    [
      ['2026-11', '2026-12', '2027-01'],
      ['Nov 2026', 'Dec', 'Jan 2027'],
    ],
    [
      ['2027-01-01', '2027-01-02'],
      ['Jan 1', 'Jan 2'],
    ],
    [['2027-01-01'], ['Jan 1']],
    [
      [Date.UTC(2020, 0), Date.UTC(2022, 0)],
      ['2020', '2021', '2022'],
    ],
    [
      ['2025', '2026', '2027 (est.)'],
      ['2025', '2026', '2027 (est.)'],
    ],
  ])('%j has the labels %j', (xValues, expected) => {
    renderLine(xValues);
    expect(getAxisLabels('x')).toEqual(expected);
  });

  test('times are shown in the time zone', () => {
    renderLine(['2027-01-01T17:30:00Z', '2027-01-01T19:30:00Z'], { timeZone: 'Asia/Kolkata' });
    expect(getAxisLabels('x')).toEqual(['11:00 PM', '11:30 PM', 'Jan 2', '12:30 AM', '1:00 AM']);
    expect(getColumn()[1]).toBe('Jan 2, 2027, 1:00 AM');
  });
});

test('the keyboard moves the tooltip, and screen readers get the same values', () => {
  renderChart({ stacked: true, currency: 'USD', decimals: 0 });
  const plot = screen.getByRole('slider');
  act(() => plot.focus());
  fireEvent.keyDown(plot, { key: 'ArrowRight' });
  expect(plot.getAttribute('aria-valuetext')).toBe('Feb; Online: $20; Retail: –; Total: $20');
  fireEvent.keyDown(plot, { key: 'End' });
  expect(queryParts('tooltip')[0].textContent).toBe('MarOnline$40Retail$40Total$80');
  fireEvent.keyDown(plot, { key: 'Escape' });
  expect(queryParts('tooltip')).toEqual([]);
});

test('the legend hides a series and rescales the axis, and the other series keeps its color', () => {
  renderChart({}, [{ month: 'Jan', online: 1000, retail: 2 }]);
  clickButton('Online');
  expect(screen.getByRole('button', { pressed: false }).textContent.trim()).toBe('Online');
  expect(queryParts('bars').map((path) => path.getAttribute('data-series'))).toEqual(['2']);
  expect(getAxisLabels('y')).toEqual(['0', '1', '2']);
});

test('the data table pages through every point', () => {
  renderChart(
    { series: undefined },
    Array.from({ length: 30 }, (_, index) => ({ month: `M${index}`, unitsSold: index * 1000 })),
  );
  clickButton('Next page');
  expect(getHeaders()).toEqual(['Month', 'Units sold']);
  expect(getRows().at(-1)).toEqual(['M29', '29,000']);
});
