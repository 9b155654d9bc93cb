import type { Meta, StoryObj } from '@storybook/react-vite';
import { expect, fn } from 'storybook/test';
import { createArgTypes } from '../support/arg-types';
import { RatingCard } from './code/custom-component';
import { shopDefinition } from './code/rating-catalog';
import { withRecipe } from './recipe';

export default { title: 'Recipes/Custom component' } satisfies Meta;

const { label, max } = createArgTypes(shopDefinition.components.Rating);

export const CustomComponent: StoryObj<typeof RatingCard> = {
  name: 'Custom component',
  args: { label: 'How was your meal?', max: 5, onAction: fn().mockName('action') },
  argTypes: { label, max, onAction: { table: { disable: true } } },
  decorators: withRecipe({
    file: 'custom-component.tsx',
    description:
      "`rating-catalog.tsx` adds a Rating to the basic catalog. Its definition provides the React prop types, the runtime validation, the model's prompt and the typed `ui.Rating` builder. A `binding` prop reads and writes the data model, and an `action` prop sends an event to the agent.",
  }),
  render: (args) => <RatingCard key={JSON.stringify(args)} {...args} />,
  async play({ args, canvas, userEvent }) {
    await userEvent.click(canvas.getByRole('button', { name: /^1 of/ }));
    await expect(canvas.getByText('You gave it 1.')).toBeVisible();
    await expect(args.onAction).toHaveBeenCalledWith(expect.objectContaining({ context: { stars: 1 } }));
  },
};
