import { expect } from 'storybook/test';
import type { Story } from '../support/component';
import { createExtendedMeta } from './support';

const descriptions = {
  value: 'The path of the number that the input reads and writes.',
  min: 'The lowest valid value, in stored units.',
  max: 'The highest valid value, in stored units.',
};

export default {
  ...createExtendedMeta(
    'NumberInput',
    {
      label: 'Budget',
      value: { path: '/value' },
      format: 'currency',
      currency: 'USD',
      data: { value: 1234.5 },
    },
    descriptions,
  ),
  title: 'Extended/NumberInput',
  tags: ['autodocs'],
};

export const Default: Story = {};

export const Percent: Story = {
  args: { label: 'Tax rate', format: 'percent', currency: undefined, max: 1, data: { value: 0.07 } },
  play: ({ canvas }) => expect(canvas.getByRole('textbox')).toHaveValue('7'),
};

export const German: Story = { args: { currency: 'EUR' }, parameters: { locale: 'de-DE' } };

export const ReadOnly: Story = { args: { readOnly: true } };
