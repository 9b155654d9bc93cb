import type { Meta, StoryObj } from '@storybook/react-vite';
import { expect, fn } from 'storybook/test';
import { BookingChat } from './code/round-trip';
import { withRecipe } from './recipe';

export default {
  title: 'Recipes/Round trip',
  args: { delayMs: 600, failureCount: 0, onAction: fn().mockName('action') },
  argTypes: {
    delayMs: { description: 'How long the agent takes to answer Book.' },
    failureCount: { description: 'How many attempts fail before one succeeds.' },
    onAction: { table: { disable: true } },
  },
  decorators: withRecipe({
    file: 'round-trip.tsx',
    description:
      "`useA2uiAgent` receives a form from a scripted agent. **Book** validates the fields and sends their values as the action's context, which the Actions panel shows. If the request fails, the input is kept and `retry` sends the action again.",
  }),
  render: (args) => <BookingChat key={JSON.stringify(args)} {...args} />,
} satisfies Meta<typeof BookingChat>;

type Story = StoryObj<typeof BookingChat>;

const CONFIRMATION = 'Booked for Guest at 19:30, party of 2.';

const submitForm: Story['play'] = async ({ args, canvas, userEvent }) => {
  const bookButton = await canvas.findByRole('button', { name: 'Book' });
  await userEvent.type(canvas.getByLabelText('Name'), 'Guest');
  await userEvent.click(bookButton);
  await expect(args.onAction).toHaveBeenCalledOnce();
};

export const TryIt: Story = {};

export const Booked: Story = {
  async play(context) {
    await submitForm(context);
    await expect(await context.canvas.findByText(CONFIRMATION)).toBeVisible();
  },
};

export const FailsOnce: Story = {
  args: { failureCount: 1 },
  async play(context) {
    const { canvas, userEvent } = context;
    await submitForm(context);
    const retryButton = await canvas.findByRole('button', { name: 'Try again' });
    await expect(canvas.getByLabelText('Name')).toHaveValue('Guest');
    await userEvent.click(retryButton);
    await expect(await canvas.findByText(CONFIRMATION)).toBeVisible();
  },
};
