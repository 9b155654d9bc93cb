import type { ComponentType } from 'react';
import { createComponentMeta, type Story } from '../support/component';
import { threeCardArgs } from '../support/messages';

const descriptions = {
  children:
    'The ids of the children, or a template that repeats for each item of an array in the data model.',
  justify: 'Distributes the free space on the main axis. It needs a Column that is taller than its children.',
  align: 'Aligns the children on the cross axis.',
};

export default {
  ...createComponentMeta('Column', threeCardArgs, { descriptions }),
  title: 'Components/Column',
  tags: ['autodocs'],
  decorators: (Story: ComponentType) => (
    <div className="tall-column">
      <Story />
    </div>
  ),
};

export const Stretch: Story = {};

export const Start: Story = { args: { align: 'start' } };

export const Center: Story = { args: { align: 'center' } };

export const SpaceBetween: Story = { args: { justify: 'spaceBetween' } };

export const End: Story = { args: { align: 'end' } };
