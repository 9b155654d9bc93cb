import { createLayoutParameters, type Story } from '../support/component';
import { createExtendedMeta, TONES } from './support';

const descriptions = {
  text: 'The message, with Markdown.',
};

export default {
  ...createExtendedMeta(
    'Alert',
    { title: 'Payment method', text: 'The card ending in **4242** expires this month.', tone: 'warning' },
    descriptions,
  ),
  title: 'Extended/Alert',
  tags: ['autodocs'],
};

export const Default: Story = {};

export const Tones: Story = {
  parameters: createLayoutParameters(
    'Column',
    TONES.map((tone) => ({ component: 'Alert', text: `The tone is **${tone}**.`, tone })),
  ),
};
