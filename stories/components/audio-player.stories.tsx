import { expect, waitFor } from 'storybook/test';
import { createComponentMeta, type Story } from '../support/component';

const descriptions = {
  url: 'The URL of the audio. It loads on a click, unless `mediaOrigins` allows its origin.',
  description: 'A caption, which is also the accessible name.',
};

export default {
  ...createComponentMeta(
    'AudioPlayer',
    { url: './silence.wav', description: 'A moment of silence' },
    { descriptions },
  ),
  title: 'Components/AudioPlayer',
  tags: ['autodocs'],
};

export const Loaded: Story = {
  play: ({ canvasElement }) =>
    waitFor(() => expect(canvasElement.querySelector('audio')!.readyState).toBeGreaterThan(0)),
};

export const Blocked: Story = {
  args: { url: 'https://audio.example.com/episode-1.mp3' },
  play: ({ canvas }) => expect(canvas.getByRole('button', { name: /audio\.example\.com/ })).toBeVisible(),
};

export const Broken: Story = {
  args: { url: 'data:audio/mpeg,broken' },
  play: async ({ canvas }) => expect(await canvas.findByText('Could not load')).toBeVisible(),
};
