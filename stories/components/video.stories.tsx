import { expect, waitFor } from 'storybook/test';
import { createComponentMeta, type Story } from '../support/component';

const descriptions = {
  url: 'The URL of the video. It loads on a click, unless `mediaOrigins` allows its origin.',
  posterUrl: 'The URL of the image that is displayed before playback.',
};

export default {
  ...createComponentMeta('Video', { url: './sunrise.webm', posterUrl: './hills.svg' }, { descriptions }),
  title: 'Components/Video',
  tags: ['autodocs'],
};

export const WithPoster: Story = {
  play: ({ canvasElement }) =>
    waitFor(() => expect(canvasElement.querySelector('video')!.readyState).toBeGreaterThan(0)),
};

export const Blocked: Story = {
  args: { url: 'https://videos.example.com/tour.mp4' },
  play: ({ canvas }) => expect(canvas.getByRole('button', { name: /videos\.example\.com/ })).toBeVisible(),
};

export const Broken: Story = {
  args: { url: 'data:video/mp4,broken' },
  play: async ({ canvas }) => expect(await canvas.findByText('Could not load')).toBeVisible(),
};
