import { expect } from 'storybook/test';
import type { Story } from '../support/component';
import { createExtendedMeta } from './support';

const SALES = ['Jan', 'Feb', 'Mar', 'Apr', 'May', 'Jun'].map((month, index) => ({
  month,
  online: 21_000 + index * 4300,
  retail: 18_000 - index * 900,
}));

const DAILY_SALES = Array.from({ length: 90 }, (_, index) => ({
  day: new Date(Date.UTC(2027, 0, index + 1)).toISOString().slice(0, 10),
  online: Math.round(700 + index * 6 + 90 * Math.sin(index / 2)),
  retail: Math.round(500 + 60 * Math.cos(index / 3)),
}));

const descriptions = {
  type: 'The kind of chart.',
  stacked: 'Stacks the series of a bar or area chart.',
};

export default {
  ...createExtendedMeta(
    'Chart',
    {
      type: 'bar',
      title: 'Revenue',
      xKey: 'month',
      series: ['online', 'retail'],
      format: 'currency',
      currency: 'USD',
      decimals: 0,
      data: { sales: SALES },
    },
    descriptions,
    { data: { path: '/sales' } },
  ),
  title: 'Extended/Chart',
  tags: ['autodocs'],
};

export const Default: Story = {};

export const Stacked: Story = { args: { stacked: true } };

export const Line: Story = {
  args: { type: 'line' },
  async play({ canvas, userEvent }) {
    canvas.getByRole('slider').focus();
    await userEvent.keyboard('{End}');
    await expect(canvas.getByRole('slider')).toHaveAttribute('aria-valuetext', expect.stringMatching(/^Jun/));
  },
};

export const TimeAxis: Story = {
  args: { type: 'area', stacked: true, xKey: 'day', data: { sales: DAILY_SALES } },
};

export const Pie: Story = { args: { type: 'pie', series: ['online'] } };

export const Donut: Story = { args: { type: 'donut', series: ['online'] } };

export const Empty: Story = { args: { data: { sales: [] } } };
