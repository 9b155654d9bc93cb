import { expect } from 'storybook/test';
import { createComponentMeta, type Story } from '../support/component';
import { buildCheck } from '../support/messages';

const descriptions = {
  label: 'The visible label.',
  min: 'The lowest value.',
  max: 'The highest value.',
  value: 'The path of the number that the slider reads and writes.',
};

export default {
  ...createComponentMeta(
    'Slider',
    {
      label: 'Volume',
      min: 0,
      max: 100,
      value: { path: '/value' },
      data: { value: 40 },
    },
    { descriptions },
  ),
  title: 'Components/Slider',
  tags: ['autodocs'],
};

export const Default: Story = {};

export const Steps: Story = {
  args: { steps: 5 },
  play: ({ canvas }) => expect(canvas.getByRole('slider')).toHaveAttribute('step', '20'),
};

export const Fraction: Story = { args: { label: 'Opacity', max: 1, data: { value: 0.35 } } };

export const Invalid: Story = {
  args: {
    checks: [buildCheck('numeric', { value: { path: '/value' }, max: 30 }, 'Keep it to 30 at night.')],
  },
};

export const ReadOnly: Story = { args: { readOnly: true } };
