import { expect } from 'storybook/test';
import { createComponentMeta, type Story } from '../support/component';

const descriptions = {
  label: 'The visible label.',
  value: 'The path of the boolean that the checkbox reads and writes.',
};

export default {
  ...createComponentMeta(
    'CheckBox',
    {
      label: 'I accept the terms',
      value: { path: '/accepted' },
      data: { accepted: false },
    },
    { descriptions },
  ),
  title: 'Components/CheckBox',
  tags: ['autodocs'],
};

export const Unchecked: Story = {};

export const Checked: Story = { args: { data: { accepted: true } } };

/** The error appears after a blur or an attempt to submit. */
export const Required: Story = {
  args: { checks: [{ condition: { path: '/accepted' }, message: 'Accept the terms to continue.' }] },
  async play({ canvas, userEvent }) {
    await userEvent.dblClick(canvas.getByRole('checkbox'));
    await userEvent.tab();
    await expect(canvas.getByRole('alert')).toHaveTextContent('Accept the terms to continue.');
  },
};

export const ReadOnly: Story = { args: { readOnly: true, data: { accepted: true } } };
