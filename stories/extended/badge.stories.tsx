import { createLayoutParameters, type Story } from '../support/component';
import { createExtendedMeta, TONES } from './support';

const descriptions = {
  text: 'The status.',
};

export default {
  ...createExtendedMeta('Badge', { text: 'Paid', tone: 'success' }, descriptions),
  title: 'Extended/Badge',
  tags: ['autodocs'],
};

export const Default: Story = {};

export const Tones: Story = {
  parameters: createLayoutParameters(
    'Row',
    TONES.map((tone) => ({ component: 'Badge', text: tone, tone })),
  ),
};
