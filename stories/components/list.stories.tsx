import { expect } from 'storybook/test';
import { createComponentMeta, type Story } from '../support/component';
import { buildText, buildTextCard } from '../support/messages';

const descriptions = {
  children:
    'The ids of the children, or a template that repeats for each item of an array in the data model.',
  direction: 'The direction in which the items are laid out and scroll.',
  align: 'Aligns the children on the cross axis.',
  listStyle: 'Marks the items with numbers or bullets.',
};

export default {
  ...createComponentMeta(
    'List',
    {
      children: { componentId: 'dish', path: '/dishes' },
      others: buildTextCard('dish', { path: 'name' }),
      data: {
        dishes: ['Leek soup', 'Mushroom pie', 'Green salad', 'Pear tart', 'Cheese board'].map((name) => ({
          name,
        })),
      },
    },
    { descriptions },
  ),
  title: 'Components/List',
  tags: ['autodocs'],
};

const textItem = [buildText('dish', { path: 'name' })];

/** A template repeats for each item of an array in the data model. */
export const Vertical: Story = {};

export const Horizontal: Story = { args: { direction: 'horizontal' } };

export const Ordered: Story = {
  args: { listStyle: 'ordered', others: textItem },
  play: ({ canvas }) => expect(canvas.getAllByRole('listitem')).toHaveLength(5),
};

export const Unordered: Story = { args: { listStyle: 'unordered', others: textItem } };
