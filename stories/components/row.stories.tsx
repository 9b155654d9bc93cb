import { expect } from 'storybook/test';
import { createComponentMeta, type Story } from '../support/component';
import { buildTextCard, threeCardArgs } from '../support/messages';

const descriptions = {
  children:
    'The ids of the children, or a template that repeats for each item of an array in the data model.',
  justify: 'Distributes the free space on the main axis.',
  align: 'Aligns the children on the cross axis.',
};

export default {
  ...createComponentMeta('Row', threeCardArgs, { descriptions }),
  title: 'Components/Row',
  tags: ['autodocs'],
};

export const Start: Story = {};

export const SpaceBetween: Story = { args: { justify: 'spaceBetween', align: 'center' } };

export const End: Story = { args: { justify: 'end', align: 'end' } };

/** Any child may have a `weight`: its share of the available width. */
export const Weights: Story = {
  args: {
    others: [
      ...buildTextCard('a', '1', { weight: 1 }),
      ...buildTextCard('b', '2', { weight: 2 }),
      ...buildTextCard('c', '1', { weight: 1 }),
    ],
  },
  async play({ canvasElement }) {
    const [one, two] = canvasElement.querySelectorAll('[data-a2ui=Card]');
    await expect(two!.clientWidth).toBeGreaterThan(one!.clientWidth * 1.5);
  },
};

/** A Row wraps when its children exceed its width. */
export const Wrapping: Story = {
  args: {
    children: { componentId: 'day', path: '/days' },
    others: buildTextCard('day', { path: 'name' }),
    data: {
      days: ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday'].map((name) => ({ name })),
    },
  },
};
