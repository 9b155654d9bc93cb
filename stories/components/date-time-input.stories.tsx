import { expect } from 'storybook/test';
import { createComponentMeta, type Story } from '../support/component';
import { buildCheck } from '../support/messages';

const descriptions = {
  label: 'The visible label.',
  value: 'The path of the ISO 8601 string that the input reads and writes.',
  enableDate: 'Lets the user edit the date.',
  enableTime: 'Lets the user edit the time.',
  min: 'The earliest valid value, as ISO 8601.',
  max: 'The latest valid value, as ISO 8601.',
};

export default {
  ...createComponentMeta(
    'DateTimeInput',
    {
      label: 'Arrival',
      value: { path: '/arrival' },
      enableDate: true,
      enableTime: true,
      data: { arrival: '2027-06-18T19:30:00' },
    },
    { descriptions },
  ),
  title: 'Components/DateTimeInput',
  tags: ['autodocs'],
};

export const DateAndTime: Story = {
  play: ({ canvas }) => expect(canvas.getByLabelText('Arrival')).toHaveValue('2027-06-18T19:30'),
};

export const DateOnly: Story = { args: { enableTime: false } };

export const TimeOnly: Story = { args: { enableDate: false } };

export const Bounds: Story = { args: { enableTime: false, min: '2027-06-14', max: '2027-06-20' } };

export const Required: Story = {
  args: {
    data: { arrival: '' },
    checks: [buildCheck('required', { value: { path: '/arrival' } }, 'Choose a time.')],
  },
  async play({ canvas, userEvent }) {
    await userEvent.click(canvas.getByLabelText('Arrival'));
    await userEvent.click(document.body);
    await expect(canvas.getByRole('alert')).toHaveTextContent('Choose a time.');
  },
};

export const ReadOnly: Story = { args: { readOnly: true } };
