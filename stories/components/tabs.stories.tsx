import { expect } from 'storybook/test';
import { createComponentMeta, type Story } from '../support/component';
import { buildText } from '../support/messages';

const descriptions = {
  tabs: 'The title of each tab, and the id of the component in its panel.',
};

export default {
  ...createComponentMeta(
    'Tabs',
    {
      tabs: [
        { title: 'Menu', child: 'menu' },
        { title: 'Hours', child: 'hours' },
        { title: 'Directions', child: 'directions' },
      ],
      others: [
        buildText('menu', 'Soup, pie and tart.'),
        buildText('hours', 'Open from noon to ten.'),
        buildText('directions', 'Behind the station.'),
      ],
    },
    { descriptions },
  ),
  title: 'Components/Tabs',
  tags: ['autodocs'],
};

export const Default: Story = {};

/** The arrow keys, Home and End move between tabs. */
export const Keyboard: Story = {
  async play({ canvas, userEvent }) {
    await userEvent.click(canvas.getByRole('tab', { name: 'Menu' }));
    await userEvent.keyboard('{ArrowRight}');
    await expect(canvas.getByRole('tabpanel')).toHaveTextContent('Open from noon to ten.');
  },
};

export const Many: Story = {
  args: {
    tabs: ['Starters', 'Main courses', 'Side dishes', 'Desserts', 'Cheeses', 'Soft drinks', 'Coffee'].map(
      (title) => ({ title, child: 'menu' }),
    ),
  },
};
