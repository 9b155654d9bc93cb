import { Theme } from '@radix-ui/themes';
import type { Meta, StoryObj } from '@storybook/react-vite';
import { expect, fn, screen, waitFor, within } from 'storybook/test';
import { radixCatalog } from '../../examples/design-system/catalog';
import { SurfaceDemo, Panel } from '../support/demo';
import { loadGallery, GALLERY_PARAMETERS } from '../support/galleries';
import { buildBookingForm } from './code/booking-form';
import { RadixSurface } from './code/design-system';
import { withRecipe } from './recipe';

interface Args {
  example: string;
  onAction: () => void;
}

const radixCatalogs = [radixCatalog];
const examples = loadGallery('v1_0');

export default {
  title: 'Recipes/Design system',
  args: { example: 'booking', onAction: fn().mockName('action') },
  argTypes: {
    example: { control: 'select', options: ['booking', ...Object.keys(examples)] },
    onAction: { table: { disable: true } },
  },
  decorators: withRecipe({
    file: 'design-system.tsx',
    isWide: true,
    description:
      '`implementCatalog` maps the basic catalog to any component library. The agent sends the same messages, and bindings, checks and actions work unchanged. This implementation uses Radix Themes.',
  }),
  render({ example, onAction }, { globals }) {
    const messages = examples[example]?.messages ?? buildBookingForm();
    return (
      <div className="side-by-side">
        <Panel title="Basic components">
          <SurfaceDemo messages={messages} onAction={onAction} />
        </Panel>
        <Panel title="Radix Themes">
          <RadixSurface key={example} messages={messages} appearance={globals.theme} onAction={onAction} />
        </Panel>
      </div>
    );
  },
} satisfies Meta<Args>;

export const SideBySide: StoryObj<Args> = {};

export const CompleteGallery: StoryObj<Args> = {
  argTypes: { example: { control: false } },
  parameters: GALLERY_PARAMETERS,
  render: (_args, { globals }) => (
    <Theme className="gallery" appearance={globals.theme} accentColor="violet" hasBackground={false}>
      {Object.entries(examples).map(([key, { messages }]) => (
        <Panel key={key} title={key}>
          <SurfaceDemo messages={messages} catalogs={radixCatalogs} />
        </Panel>
      ))}
    </Theme>
  ),
};

/** Exercises weights, checks, an `asChild` trigger and an action through Radix's components. */
export const InUse: StoryObj<Args> = {
  argTypes: { example: { control: false } },
  async play({ args, canvas, userEvent }) {
    const form = within(canvas.getByRole('region', { name: 'Radix Themes' }));
    const [name, time] = [form.getByLabelText('Name'), form.getByLabelText('Time')];
    await expect(name.clientWidth / time.clientWidth).toBeCloseTo(2, 0);

    await userEvent.click(name);
    await userEvent.tab();
    await expect(name).toHaveAccessibleDescription('Tell us your name.');

    const terms = form.getByRole('button', { name: 'Terms' });
    await userEvent.click(terms);
    await expect(await screen.findByRole('dialog')).toHaveTextContent('We hold a table');
    await userEvent.keyboard('{Escape}');
    await waitFor(() => expect(terms).toHaveFocus());

    await userEvent.type(name, 'Guest');
    await userEvent.click(form.getByRole('radio', { name: 'Terrace' }));
    await userEvent.click(form.getByRole('checkbox'));
    form.getByRole('slider', { name: 'Guests' }).focus();
    await userEvent.keyboard('{ArrowRight}');
    await userEvent.click(form.getByRole('button', { name: 'Book' }));
    const context = { name: 'Guest', time: '19:30', guests: 3, seating: ['terrace'], remind: false };
    await expect(args.onAction).toHaveBeenLastCalledWith(expect.objectContaining({ name: 'book', context }));
  },
};
