import type { Meta, StoryObj } from '@storybook/react-vite';
import { expect } from 'storybook/test';
import { Playground } from './playground';
import { samples } from './samples';

export default {
  title: 'Playground',
  component: Playground,
  args: { initialSample: 'v0.9' },
  render: (args) => <Playground key={JSON.stringify(args)} {...args} />,
} satisfies Meta<typeof Playground>;

type Story = StoryObj<typeof Playground>;

/** The only story that persists its text, so that the play functions of the others cannot overwrite it. */
export const TryIt: Story = { args: { storageKey: 'use-a2ui:playground' } };

export const Stepping: Story = {
  async play({ canvas, userEvent }) {
    await userEvent.selectOptions(canvas.getByLabelText('Sample'), '1.0');
    await userEvent.click(canvas.getByRole('button', { name: 'Rewind' }));
    await expect(canvas.queryByRole('heading')).toBeNull();
    await userEvent.dblClick(canvas.getByRole('button', { name: 'Step' }));
    await expect(canvas.getByRole('heading', { name: 'Hello' })).toBeVisible();
    await expect(canvas.queryByLabelText('Name')).toBeNull();
  },
};

export const Streaming: Story = {
  async play({ canvas, userEvent }) {
    await userEvent.click(canvas.getByRole('button', { name: 'Stream' }));
    await userEvent.type(await canvas.findByDisplayValue('World'), '!');
    await expect(canvas.getByRole('region', { name: 'Data model' })).toHaveTextContent('"name": "World!"');
  },
};

/** An action is serialized in the protocol version of its surface. */
export const Pasted: Story = {
  name: 'Pasted v0.8',
  args: { initialSample: 'Empty' },
  async play({ canvas, userEvent }) {
    await userEvent.click(canvas.getByRole('textbox', { name: 'Messages' }));
    await userEvent.paste(samples['v0.8']);
    await userEvent.click(canvas.getByRole('button', { name: 'Greet' }));
    await expect(canvas.getByRole('region', { name: /^Actions/ })).toHaveTextContent(/userAction.*World/);
  },
};

export const Express: Story = {
  args: { initialSample: 'Express' },
  async play({ canvas }) {
    await expect(canvas.getByLabelText('Name')).toHaveValue('World');
    await expect(canvas.getByText('No problems.')).toBeVisible();
  },
};

export const Errors: Story = {
  args: { initialSample: 'Errors' },
  async play({ canvas }) {
    await expect(canvas.getByRole('region', { name: 'Surfaces' })).toHaveTextContent('still applies');
    const problems = canvas.getByRole('region', { name: 'Problems' });
    for (const text of ['UNKNOWN_COMPONENT_TYPE', 'Line 3', '"footer"', '/total'])
      await expect(problems).toHaveTextContent(text);
  },
};
