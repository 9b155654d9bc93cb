import type { Meta, StoryObj } from '@storybook/react-vite';
import { action } from 'storybook/actions';
import { expect } from 'storybook/test';
import { DarkForm } from './code/dark-mode';
import { ReadOnlyForm } from './code/read-only';
import { RightToLeftForm } from './code/right-to-left';
import { StatusList } from './code/statuses';
import { brandTheme, ThemedForm } from './code/theming';
import { withRecipe } from './recipe';

export default { title: 'Recipes/Appearance' } satisfies Meta;

export const Theming: StoryObj<typeof brandTheme> = {
  args: brandTheme,
  parameters: { controls: { matchers: { color: /color/ } } },
  decorators: withRecipe({
    file: 'theming.tsx',
    description:
      'Set the `--a2ui-*` custom properties on any ancestor of a surface, in CSS or inline. The font is inherited. Try other values in the Controls panel.',
  }),
  render: (theme) => <ThemedForm theme={theme} />,
  play: ({ args, canvas }) =>
    expect(canvas.getByRole('button', { name: 'Book' })).toHaveStyle({ borderRadius: args['--a2ui-radius'] }),
};

export const DarkMode: StoryObj = {
  globals: { theme: 'dark' },
  decorators: withRecipe({
    file: 'dark-mode.tsx',
    description:
      'The components follow the inherited text color and `color-scheme`, so a page that already has a dark mode needs no extra configuration.',
  }),
  render: () => <DarkForm />,
};

export const RightToLeft: StoryObj = {
  decorators: withRecipe({
    file: 'right-to-left.tsx',
    description:
      "`dir` on an ancestor mirrors the layout. The store's `locale` formats numbers and dates, and `BasicStringsProvider` translates the built-in labels.",
  }),
  render: () => <RightToLeftForm />,
  async play({ canvas }) {
    const getLeft = (radio: Element): number => radio.getBoundingClientRect().left;
    const [first, second] = canvas.getAllByRole('radio');
    await expect(getLeft(first!)).toBeGreaterThan(getLeft(second!));
  },
};

export const ReadOnly: StoryObj = {
  decorators: withRecipe({
    file: 'read-only.tsx',
    description:
      'With `readOnly`, a surface accepts no input and sends no action. In a chat, `readOnly={part.earlier}` locks the surfaces of earlier turns.',
  }),
  render: () => <ReadOnlyForm />,
};

export const Statuses: StoryObj = {
  decorators: withRecipe({
    file: 'statuses.tsx',
    description:
      '`SurfaceStatus` is a placeholder for a surface that is loading or has failed. Pass it as the `pending` prop of `A2uiSurface`, and render it for each `status` part of a transcript.',
  }),
  render: () => <StatusList onRetry={action('retry')} />,
};
