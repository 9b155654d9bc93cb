import { expect, waitFor } from 'storybook/test';
import { createComponentMeta, type Story } from '../support/component';
import { buildButton, buildText } from '../support/messages';

const descriptions = {
  trigger: 'The id of the component that opens the dialog.',
  content: 'The id of the component inside the dialog.',
};

export default {
  ...createComponentMeta(
    'Modal',
    {
      trigger: 'terms',
      content: 'content',
      others: [
        ...buildButton('terms', 'Read the terms'),
        buildText('content', '### Terms\n\nWe hold a table for 15 minutes.'),
      ],
    },
    { descriptions },
  ),
  title: 'Components/Modal',
  tags: ['autodocs'],
};

export const Closed: Story = {};

export const Open: Story = {
  async play({ canvas, userEvent }) {
    await userEvent.click(canvas.getByRole('button', { name: 'Read the terms' }));
    await waitFor(() => expect(canvas.getByRole('dialog')).toBeVisible());
  },
};

export const ReturnsFocus: Story = {
  async play(context) {
    const { canvas, userEvent } = context;
    await Open.play!(context);
    await userEvent.click(canvas.getByRole('button', { name: 'Close' }));
    await waitFor(() => expect(canvas.getByRole('button', { name: 'Read the terms' })).toHaveFocus());
  },
};

/** A trigger that contains no control is wrapped in a button. */
export const TextTrigger: Story = {
  args: {
    others: [buildText('terms', 'Read the terms'), buildText('content', 'We hold a table for 15 minutes.')],
  },
};
