import { expect } from 'storybook/test';
import type { Story } from '../support/component';
import { buildText } from '../support/messages';
import { createExtendedMeta } from './support';

const descriptions = {
  items: 'The sections. Each has a title and a child, and may start open.',
};

export default {
  ...createExtendedMeta(
    'Accordion',
    {
      items: [
        { title: 'Shipping', child: 'shipping', open: true },
        { title: 'Returns', child: 'returns' },
      ],
      others: [
        buildText('shipping', 'Orders ship within two days.'),
        buildText('returns', 'Returns are free for 30 days.'),
      ],
    },
    descriptions,
  ),
  title: 'Extended/Accordion',
  tags: ['autodocs'],
};

export const Default: Story = {};

export const Expand: Story = {
  async play({ canvas, userEvent }) {
    await userEvent.click(canvas.getByText('Returns'));
    await expect(canvas.getByText('Returns are free for 30 days.')).toBeVisible();
  },
};
