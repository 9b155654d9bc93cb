import { createLayoutParameters, type Story } from '../support/component';
import { createExtendedMeta } from './support';

const descriptions = {
  value: 'A number, or text that is shown as written.',
  caption: 'A note under the value.',
  tone: 'The tone of change. By default a rise is success and a fall is danger.',
};

export default {
  ...createExtendedMeta(
    'Metric',
    {
      label: 'Revenue',
      value: 482_100,
      format: 'currency',
      currency: 'USD',
      decimals: 0,
      change: 0.124,
      caption: 'vs last month',
    },
    descriptions,
  ),
  title: 'Extended/Metric',
  tags: ['autodocs'],
};

export const Default: Story = {};

export const FallIsGood: Story = { args: { label: 'Costs', change: -0.08, tone: 'success' } };

export const InRow: Story = {
  parameters: createLayoutParameters('Row', [
    { component: 'Metric', label: 'Orders', value: 1893, change: 0.04 },
    { component: 'Metric', label: 'Conversion', value: 0.034, format: 'percent', change: -0.021 },
    { component: 'Metric', label: 'Delivery', value: '2.5 days' },
  ]),
};
