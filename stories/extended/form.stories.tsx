import { expect } from 'storybook/test';
import type { Story } from '../support/component';
import { buildCheck } from '../support/messages';
import { createExtendedMeta } from './support';

const descriptions = {
  children: 'The content. Inputs may be at any depth.',
  action: 'Sent with the value of each input in its context.',
  submitLabel: 'The text of the submit button.',
};

export default {
  ...createExtendedMeta(
    'Form',
    {
      children: ['name', 'guests'],
      action: { event: { name: 'book' } },
      submitLabel: 'Book',
      data: { guests: 2 },
      others: [
        {
          id: 'name',
          component: 'TextField',
          label: 'Name',
          value: { path: '/name' },
          checks: [buildCheck('required', { value: { path: '/name' } }, 'Enter a name.')],
        },
        {
          id: 'guests',
          component: 'NumberInput',
          label: 'Guests',
          value: { path: '/guests' },
          min: 1,
          max: 12,
        },
      ],
    },
    descriptions,
  ),
  title: 'Extended/Form',
  tags: ['autodocs'],
};

export const Default: Story = {};

export const SubmitOnEnter: Story = {
  async play({ args, canvas, userEvent }) {
    await userEvent.type(canvas.getByLabelText('Name'), 'Ada{Enter}');
    await expect(args.onAction).toHaveBeenCalledWith(
      expect.objectContaining({ context: { name: 'Ada', guests: 2 } }),
    );
  },
};

export const Invalid: Story = {
  async play({ canvas, userEvent }) {
    await userEvent.click(canvas.getByRole('button', { name: 'Book' }));
    await expect(await canvas.findByText('Enter a name.')).toBeVisible();
  },
};
