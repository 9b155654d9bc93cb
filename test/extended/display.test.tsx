// @vitest-environment jsdom
import { render, screen } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { expect, test } from 'vitest';
import { A2uiSurface, createA2uiStore } from 'use-a2ui';
import { extendedCatalog, ExtendedStringsProvider } from 'use-a2ui/extended';
import { buildBinding, buildText } from '../support/messages';
import { buildSurface, messages, queryParts, renderExtended } from './support';

test.each([
  [{ value: 48200.5, format: 'currency', currency: 'USD', decimals: 0 }, '$48,201'],
  [{ value: '0.034', format: 'percent' }, '3.4%'],
  [{ value: 0 }, '0'],
  [{ value: '2027' }, '2027'],
  [{ value: '$1.2M', format: 'currency', currency: 'USD' }, '$1.2M'],
  [{ value: buildBinding('/missing') }, '–'],
])('Metric shows %j as %s', (props, expected) => {
  renderExtended({ component: 'Metric', label: 'Revenue', ...props });
  expect(queryParts('metric-value')[0].textContent).toBe(expected);
});

test.each([
  [{ change: 0.125 }, '+12.5%', 'success'],
  [{ change: '-0.02' }, '-2%', 'danger'],
  [{ change: 0 }, '0%', 'neutral'],
  [{ change: '-3 days' }, '-3 days', 'danger'],
  [{ change: 0.1, tone: 'negative' }, '+10%', 'danger'],
])('Metric shows %j as %s in the tone %s', (props, expectedText, expectedTone) => {
  renderExtended({ component: 'Metric', label: 'Revenue', value: 1, ...props });
  const [change] = queryParts('metric-change');
  expect([change.textContent, change.getAttribute('data-tone')]).toEqual([expectedText, expectedTone]);
});

test('a color from the agent never becomes a style', () => {
  const { container, errors } = renderExtended({
    component: 'Badge',
    text: 'Paid',
    tone: '#ff0000',
    color: 'red',
  });
  expect(container.querySelector('[style]')).toBeNull();
  expect(container.textContent).toBe('Paid');
  expect(errors.map(({ severity }) => severity)).toEqual(['warning', 'warning']);
});

test('Progress is indeterminate until its value arrives', () => {
  const { process } = renderExtended({
    component: 'Progress',
    label: 'Import',
    value: buildBinding('/done'),
    max: 8,
  });
  const bar = screen.getByRole<HTMLProgressElement>('progressbar', { name: 'Import' });
  expect(bar.position).toBe(-1);
  process(messages.buildUpdateDataModel('2', '/done'));
  expect([bar.position, bar.getAttribute('aria-valuetext')]).toEqual([0.25, '25%']);
});

test.each([
  ['error', 'alert'],
  ['info', 'status'],
])('an Alert with the tone %s has the role %s', (tone, role) => {
  renderExtended({ component: 'Alert', title: 'Payment', text: 'Card **declined**', tone });
  expect(screen.getByRole(role).querySelector('strong')!.textContent).toBe('declined');
});

test('an Accordion section keeps its state when the agent reorders the items', async () => {
  const items = [
    { title: 'First', child: 'a', open: true },
    { title: 'Second', child: 'b' },
  ];
  const { process } = renderExtended([
    { component: 'Accordion', items },
    buildText('a', 'A'),
    buildText('b', 'B'),
  ]);
  const getOpenTitles = () =>
    [...document.querySelectorAll('details[open] summary')].map((title) => title.textContent);
  expect(getOpenTitles()).toEqual(['First']);
  await userEvent.click(screen.getByText('First'));
  await userEvent.click(screen.getByText('Second'));
  process(messages.buildUpdateComponents({ id: 'root', component: 'Accordion', items: items.toReversed() }));
  expect(getOpenTitles()).toEqual(['Second']);
});

test('the built-in text can be translated', () => {
  const store = createA2uiStore({ catalogs: [extendedCatalog] });
  store.process(buildSurface({ component: 'Table', columns: ['name'], rows: [] }));
  render(
    <ExtendedStringsProvider strings={{ noData: 'Keine Daten' }}>
      <A2uiSurface store={store} surfaceId="s" />
    </ExtendedStringsProvider>,
  );
  expect(screen.getByRole('status').textContent).toBe('Keine Daten');
});
