import { expect } from 'storybook/test';
import { createLayoutParameters, createComponentMeta, type Story } from '../support/component';

const descriptions = {
  text: 'The text, as Markdown. It can also be a binding or a function call.',
  variant: 'The typographic style. `h1` to `h5` render headings.',
};

export default {
  ...createComponentMeta('Text', { text: 'Your table is ready.', variant: 'body' }, { descriptions }),
  title: 'Components/Text',
  tags: ['autodocs'],
};

export const Body: Story = {};

export const Variants: Story = {
  parameters: createLayoutParameters(
    'Column',
    ['h1', 'h2', 'h3', 'h4', 'h5', 'body', 'caption'].map((variant) => ({
      component: 'Text',
      text: `This is ${variant}`,
      variant,
    })),
  ),
};

export const Markdown: Story = {
  args: {
    text: [
      '## Tonight',
      'A **three-course** menu, *freshly* made. Quote `TABLE-7`, or [write to us](mailto:hello@example.com).',
      '- Leek soup\n- Mushroom pie\n- Pear tart',
      '> The kitchen closes at ten.',
      '| Sitting | Seats |\n| - | -: |\n| Early | 12 |\n| Late | 4 |',
    ].join('\n\n'),
  },
  async play({ canvas }) {
    await expect(canvas.getByRole('heading', { name: 'Tonight' })).toBeVisible();
    await expect(canvas.getByRole('table')).toBeVisible();
  },
};

/** HTML is rendered as text, an image as its alt text, and a `javascript:` link as its label. */
export const Untrusted: Story = {
  args: { text: '<b>Bold?</b> ![A tracker](https://example.com/pixel.png) [Run me](javascript:void(0))' },
  async play({ canvasElement }) {
    await expect(canvasElement).toHaveTextContent('<b>Bold?</b> A tracker Run me');
    await expect(canvasElement.querySelector('b, img, a')).toBeNull();
  },
};

export const Formatted: Story = {
  args: {
    text: { call: 'formatCurrency', args: { value: { path: '/total' }, currency: 'EUR' } },
    data: { total: 1284.5 },
  },
  argTypes: { text: { control: 'object' } },
  play: ({ canvas }) => expect(canvas.getByText('€1,284.50')).toBeVisible(),
};
