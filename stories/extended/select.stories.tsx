import { expect } from 'storybook/test';
import type { Story } from '../support/component';
import { createExtendedMeta } from './support';

const currencyNames = new Intl.DisplayNames('en', { type: 'currency' });
const CURRENCIES = Intl.supportedValuesOf('currency').map((value) => ({
  label: currencyNames.of(value),
  value,
}));

const descriptions = {
  options: 'Strings, or objects with label and value. May be bound.',
  value: 'The path of the selected value, or of the list of values.',
  multiple: 'Allows several values.',
};

export default {
  ...createExtendedMeta(
    'Select',
    {
      label: 'Currency',
      options: CURRENCIES,
      value: { path: '/currency' },
      placeholder: 'Search',
      data: { currency: 'EUR' },
    },
    descriptions,
  ),
  title: 'Extended/Select',
  tags: ['autodocs'],
};

export const Default: Story = {};

export const Search: Story = {
  args: { data: {} },
  async play({ canvas, userEvent }) {
    await userEvent.type(canvas.getByRole('combobox'), 'swiss{Enter}');
    await expect(canvas.getByRole('combobox')).toHaveValue('Swiss Franc');
  },
};

export const Multiple: Story = { args: { multiple: true, data: { currency: ['EUR', 'JPY'] } } };

export const ReadOnly: Story = { args: { readOnly: true } };
