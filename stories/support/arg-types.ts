import type { ArgTypes } from '@storybook/react-vite';
import type { ComponentDefinition, Prop } from 'use-a2ui';
import { containsKind } from '../../src/catalog/prop';

type ArgType = ArgTypes[string];

function formatPropType({ type }: Prop): string {
  switch (type.kind) {
    case 'enum':
      return type.open ? 'name' : type.values.map((value) => `"${value}"`).join(' | ');
    case 'array':
      return `${formatPropType(type.item)}[]`;
    case 'object':
      return `{ ${Object.entries(type.shape)
        .map(([name, field]) => `${name}: ${formatPropType(field)}`)
        .join(', ')} }`;
    case 'union':
      return type.options.map(formatPropType).join(' | ');
    case 'binding':
      return `binding to ${formatPropType(type.value)}`;
    case 'media':
      return 'URL';
    case 'child':
      return 'id';
    case 'children':
      return 'id[] | { componentId, path }';
    default:
      return type.kind;
  }
}

function getControl({ type }: Prop): ArgType {
  switch (type.kind) {
    case 'enum':
      return { control: type.values.length > 4 ? 'select' : 'inline-radio', options: type.values };
    case 'union':
      return getControl(type.options[0]!);
    case 'string':
    case 'template':
    case 'media':
      return { control: 'text' };
    case 'number':
    case 'boolean':
      return { control: type.kind };
    // These are references. The `others` and `data` controls edit their targets.
    case 'child':
    case 'binding':
      return { control: false };
    default:
      return { control: 'object' };
  }
}

function createPropArgType(prop: Prop, description = prop.modifiers.description): ArgType {
  const { optional, default: defaultValue } = prop.modifiers;
  return {
    ...getControl(prop),
    description,
    type: { name: 'other', value: prop.type.kind, required: !optional },
    table: {
      type: { summary: formatPropType(prop) },
      defaultValue: defaultValue === undefined ? undefined : { summary: JSON.stringify(defaultValue) },
    },
  };
}

export const hasPropOfKind = ({ props }: ComponentDefinition, kind: 'binding' | 'action'): boolean =>
  Object.values(props).some((prop) => containsKind(prop, kind));

const CHECKS: ArgType = {
  description: 'Validation rules. `message` is shown when `condition` is false.',
  control: 'object',
  table: { category: 'Common', type: { summary: '{ condition, message }[]' } },
};
const ACCESSIBILITY: ArgType = {
  description: 'The accessible name and description, for assistive technology.',
  control: false,
  table: { category: 'Common', type: { summary: '{ label, description }' } },
};
const OTHERS: ArgType = {
  description: 'The other components of the surface, which this one references by id.',
  control: 'object',
  table: { category: 'Surface', type: { summary: 'component[]' } },
};
const DATA: ArgType = {
  description: 'The initial data model, which bindings read and write.',
  control: 'object',
  table: { category: 'Surface', type: { summary: 'object' } },
};
const READ_ONLY: ArgType = {
  description: 'A prop of `<A2uiSurface>`. Your application sets it, not the agent.',
  control: 'boolean',
  table: { category: 'Surface', type: { summary: 'boolean' } },
};

/** Derives a component's prop table and controls. `descriptions` overrides those in the definition. */
export function createArgTypes(
  definition: ComponentDefinition,
  descriptions: Readonly<Record<string, string>> = {},
): ArgTypes {
  const isInteractive = hasPropOfKind(definition, 'binding') || hasPropOfKind(definition, 'action');
  return {
    ...Object.fromEntries(
      Object.entries(definition.props).map(([name, prop]) => [
        name,
        createPropArgType(prop, descriptions[name]),
      ]),
    ),
    ...(definition.checkable && { checks: CHECKS }),
    accessibility: ACCESSIBILITY,
    others: OTHERS,
    data: DATA,
    ...(isInteractive && { readOnly: READ_ONLY }),
  };
}
