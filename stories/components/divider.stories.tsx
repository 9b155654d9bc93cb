import { createLayoutParameters, createComponentMeta, type Story } from '../support/component';

const descriptions = {
  axis: 'The direction of the line. Use `vertical` inside a Row.',
};

export default {
  ...createComponentMeta('Divider', { axis: 'horizontal' }, { descriptions }),
  title: 'Components/Divider',
  tags: ['autodocs'],
};

const buildDividedTexts = (axis: string) => [
  { component: 'Text', text: 'Lunch' },
  { component: 'Divider', axis },
  { component: 'Text', text: 'Dinner' },
];

export const Alone: Story = {};

export const InAColumn: Story = {
  parameters: createLayoutParameters('Column', buildDividedTexts('horizontal')),
};

export const InARow: Story = { parameters: createLayoutParameters('Row', buildDividedTexts('vertical')) };
