import type { Story } from '../support/component';
import { createExtendedMeta } from './support';

const descriptions = {
  value: 'The amount done, from 0 to max.',
};

export default {
  ...createExtendedMeta('Progress', { label: 'Storage', value: 64 }, descriptions),
  title: 'Extended/Progress',
  tags: ['autodocs'],
};

export const Default: Story = {};

export const OverBudget: Story = { args: { label: 'Budget', value: 5600, max: 5000, tone: 'danger' } };

export const Indeterminate: Story = { args: { label: 'Importing', value: undefined } };
