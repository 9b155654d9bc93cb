import { expect, fn } from 'storybook/test';
import { createComponentMeta, type Story } from '../support/component';
import { buildCheck, buildText } from '../support/messages';

const descriptions = {
  child: 'The id of the content, usually a Text or an Icon.',
  variant: 'The visual emphasis. Use `primary` for the main action of a form.',
  action: 'An `event` for the agent, or a local `functionCall`. Clicks appear in the Actions panel.',
};

export default {
  ...createComponentMeta(
    'Button',
    {
      child: 'label',
      variant: 'default',
      action: { event: { name: 'book', context: { guests: { path: '/guests' } } } },
      others: [buildText('label', 'Book a table')],
      data: { guests: 2 },
    },
    { descriptions },
  ),
  title: 'Components/Button',
  tags: ['autodocs'],
};

export const Default: Story = {};

/** A click sends the event. Its context is resolved from the data model at that time. */
export const Primary: Story = {
  args: { variant: 'primary' },
  async play({ args, canvas, userEvent }) {
    await userEvent.click(canvas.getByRole('button'));
    await expect(args.onAction).toHaveBeenCalledWith(
      expect.objectContaining({ name: 'book', context: { guests: 2 } }),
    );
  },
};

export const Borderless: Story = { args: { variant: 'borderless' } };

export const WithIcon: Story = {
  args: {
    others: [
      { id: 'label', component: 'Row', align: 'center', children: ['icon', 'text'] },
      { id: 'icon', component: 'Icon', name: 'event' },
      buildText('text', 'Book a table'),
    ],
  },
};

export const IconOnly: Story = { args: { others: [{ id: 'label', component: 'Icon', name: 'share' }] } };

export const FailingCheck: Story = {
  args: {
    variant: 'primary',
    checks: [buildCheck('required', { value: { path: '/name' } }, 'Give a name first.')],
  },
  play: ({ canvas }) => expect(canvas.getByRole('button')).toHaveAttribute('aria-disabled', 'true'),
};

/** The Button is pending until the promise from `onAction` settles, and ignores a second click. */
export const Pending: Story = {
  args: { variant: 'primary', onAction: fn(() => new Promise(() => {})) },
  async play({ args, canvas, userEvent }) {
    await userEvent.dblClick(canvas.getByRole('button'));
    await expect(canvas.getByRole('button')).toHaveAttribute('aria-busy', 'true');
    await expect(args.onAction).toHaveBeenCalledOnce();
  },
};

export const ReadOnly: Story = { args: { readOnly: true } };
