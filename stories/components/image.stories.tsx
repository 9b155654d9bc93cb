import { expect, waitFor } from 'storybook/test';
import { createLayoutParameters, createComponentMeta, type Story } from '../support/component';

const descriptions = {
  url: 'The URL of the image. It loads on a click, unless `mediaOrigins` allows its origin.',
  description: 'The alt text. It is also displayed while the image is blocked.',
  fit: 'How the image fills its box, as in CSS `object-fit`.',
  variant: 'The size and shape of the box.',
};

export default {
  ...createComponentMeta(
    'Image',
    {
      url: './hills.svg',
      description: 'Green hills',
      variant: 'mediumFeature',
    },
    { descriptions, argTypes: { description: { control: false } } },
  ),
  title: 'Components/Image',
  tags: ['autodocs'],
};

const buildImage = (props: object) => ({
  component: 'Image',
  url: './hills.svg',
  description: 'Green hills',
  ...props,
});

export const Loaded: Story = {};

export const Variants: Story = {
  parameters: createLayoutParameters(
    'Column',
    ['icon', 'avatar', 'smallFeature', 'mediumFeature', 'largeFeature', 'header'].map((variant) =>
      buildImage({ variant }),
    ),
  ),
};

/** `contain`, `cover`, `fill`, `none` and `scaleDown`. */
export const Fits: Story = {
  parameters: createLayoutParameters(
    'Row',
    ['contain', 'cover', 'fill', 'none', 'scaleDown'].map((fit) =>
      buildImage({ fit, variant: 'smallFeature' }),
    ),
  ),
};

/** A URL that `mediaOrigins` does not allow is not requested until the user clicks. */
export const Blocked: Story = {
  args: { url: 'https://images.example.com/hills.jpg' },
  play: ({ canvas }) => expect(canvas.getByRole('button', { name: /images\.example\.com/ })).toBeVisible(),
};

export const ClickToLoad: Story = {
  parameters: { mediaOrigins: [] },
  async play({ canvas, userEvent }) {
    await userEvent.click(canvas.getByRole('button', { name: /Load image/ }));
    await waitFor(() => expect(canvas.getByAltText('Green hills')).toHaveProperty('naturalWidth', 640));
  },
};

export const Broken: Story = {
  args: { url: 'data:image/png,broken' },
  play: async ({ canvas }) => expect(await canvas.findByText('Could not load')).toBeVisible(),
};
