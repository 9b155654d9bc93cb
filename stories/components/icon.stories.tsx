import { expect } from 'storybook/test';
import { basicDefinition } from 'use-a2ui/core';
import { createLayoutParameters, createComponentMeta, type Story } from '../support/component';
import { buildText } from '../support/messages';

const descriptions = {
  name: 'A built-in icon name, or `{ svgPath }` with path data for a 24 by 24 viewBox.',
};

export default {
  ...createComponentMeta('Icon', { name: 'favorite' }, { descriptions }),
  title: 'Components/Icon',
  tags: ['autodocs'],
};

const { type } = basicDefinition.components.Icon.props.name;
const names = (type.kind === 'union' ? type.options : []).flatMap(({ type }) =>
  type.kind === 'enum' ? type.values : [],
);

export const Named: Story = {};

/** Every built-in icon, with its name. */
export const All: Story = {
  parameters: {
    className: 'icon-grid',
    controls: { disable: true },
    components: [
      { id: 'root', component: 'Row', children: names },
      ...names.flatMap((name) => [
        { id: name, component: 'Column', align: 'center', children: [`${name}-icon`, `${name}-label`] },
        { id: `${name}-icon`, component: 'Icon', name },
        buildText(`${name}-label`, name, 'caption'),
      ]),
    ],
  },
  play: ({ canvas }) => expect(canvas.getByText('shoppingCart')).toBeVisible(),
};

export const SvgPath: Story = {
  args: { name: { svgPath: 'M12 2 22 12 12 22 2 12Z' } },
  argTypes: { name: { control: 'object' } },
};

/** An unknown name reports a warning and renders a placeholder icon. */
export const Unknown: Story = {
  parameters: createLayoutParameters('Row', [{ component: 'Icon', name: 'teapot' }]),
};
