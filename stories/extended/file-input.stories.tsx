import { expect } from 'storybook/test';
import type { Story } from '../support/component';
import { createExtendedMeta } from './support';

const descriptions = {
  value: 'The path of the list of { url, mediaType, filename }.',
  multiple: 'Allows several files.',
};

export default {
  ...createExtendedMeta(
    'FileInput',
    { label: 'Receipts', value: { path: '/files' }, multiple: true, data: { files: [] } },
    descriptions,
  ),
  title: 'Extended/FileInput',
  tags: ['autodocs'],
};

export const Default: Story = {};

export const Attached: Story = {
  async play({ canvas, userEvent }) {
    await userEvent.upload(
      canvas.getByLabelText('Receipts'),
      new File(['Taxi, 18.50'], 'taxi.txt', { type: 'text/plain' }),
    );
    await expect(await canvas.findByRole('button', { name: 'Remove taxi.txt' })).toBeVisible();
  },
};

export const ImagesOnly: Story = { args: { label: 'Photo', accept: 'image/*', multiple: false } };
