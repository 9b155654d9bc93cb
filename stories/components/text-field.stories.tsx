import { expect } from 'storybook/test';
import { createComponentMeta, type Story } from '../support/component';
import { buildCheck } from '../support/messages';

const descriptions = {
  label: 'The visible label.',
  value: 'The path of the string that the field reads and writes.',
  placeholder: 'A hint that is displayed while the field is empty.',
  variant: 'The input type. An `obscured` value is treated as a secret.',
  validationRegexp: 'A regular expression that a non-empty value must match.',
};

export default {
  ...createComponentMeta(
    'TextField',
    {
      label: 'Name',
      value: { path: '/value' },
      variant: 'shortText',
      data: { value: '' },
    },
    { descriptions },
  ),
  title: 'Components/TextField',
  tags: ['autodocs'],
};

const emailArgs = {
  label: 'Email',
  checks: [buildCheck('email', { value: { path: '/value' } }, 'Enter an email address.')],
};

export const ShortText: Story = { args: { placeholder: 'As on your card' } };

export const LongText: Story = {
  args: { label: 'Notes', variant: 'longText', data: { value: 'By the window, please.' } },
};

export const Numeric: Story = {
  name: 'Number',
  args: { label: 'Amount', variant: 'number' },
  async play({ canvas, userEvent }) {
    await userEvent.type(canvas.getByLabelText('Amount'), '-1.5');
    await expect(canvas.getByRole('region', { name: 'Live data model' })).toHaveTextContent('"-1.5"');
  },
};

/** The value is a secret: it is sent only with an action of its own surface. */
export const Obscured: Story = {
  args: { label: 'Password', variant: 'obscured', data: { value: 'open sesame' } },
};

/** A failing check shows its error after a blur or an attempt to submit. */
export const Untouched: Story = {
  args: emailArgs,
  async play({ canvas, userEvent }) {
    await expect(canvas.getByLabelText('Email')).toBeValid();
    await userEvent.type(canvas.getByLabelText('Email'), 'guest@');
    await userEvent.tab();
    await expect(canvas.getByLabelText('Email')).toHaveAccessibleDescription('Enter an email address.');
  },
};

export const Invalid: Story = { args: { ...emailArgs, data: { value: 'guest@' } } };

export const ReadOnly: Story = { args: { label: 'Booking', readOnly: true, data: { value: 'TABLE-7' } } };
