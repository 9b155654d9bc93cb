import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { basicDefinition, type Prop } from 'use-a2ui/core';

export const REFERENCE_PATH = join(import.meta.dirname, '../../docs/components.md');

const INTRODUCTION = `# Basic components

<!-- Generated from basicDefinition by \`npm run docs:components\`. Do not edit. -->

These are the props that an agent sends to the components of \`basicCatalog\`, in all protocol versions combined. A
replacement component receives the same props, resolved to values: see [Catalogs](catalogs.md). [Styling](styling.md)
describes their appearance and behaviour.

- Every component also accepts \`weight\` (its share of a Row or Column) and \`accessibility\` (\`label\`, \`description\`,
  \`live\` and \`hidden\`).
- A dynamic prop accepts a data binding (\`{ "path": "/name" }\`) or a function call in place of a literal.
- \`Binding<T>\` is a value that the user edits. The component writes it back to its path in the data model.`;

/** Descriptions for developers, by `Component.prop` or by prop name. Those in the definition are sent to the model. */
const DESCRIPTIONS: Record<string, string> = {
  text: 'The text, which may contain Markdown.',
  'Text.variant': 'A heading level, a caption or body text.',
  url: 'The media URL. It loads after a click, unless `mediaOrigins` allows it.',
  'Image.description': 'The alt text.',
  fit: 'The CSS `object-fit`. Without it, the image covers its box.',
  'Image.variant': 'The size and shape.',
  name: 'An icon name, or an SVG path in a 24 × 24 view box. Common Material names also render.',
  posterUrl: 'An image that is displayed before playback.',
  'AudioPlayer.description': 'The label of the player.',
  children: 'Component ids, or a template that repeats for each item of an array.',
  justify: 'Distributes the children along the main axis.',
  align: 'Aligns the children on the cross axis.',
  direction: 'A horizontal List scrolls.',
  listStyle: 'Adds numbers or bullets.',
  child: 'The id of the content.',
  tabs: 'The title and the content of each tab.',
  trigger: 'The id of the component that opens the dialog.',
  content: "The id of the dialog's content.",
  axis: 'The direction of the line.',
  'Button.variant': 'The emphasis. An invalid field that a `primary` Button reads always blocks it.',
  action: 'An event for the agent, or a local function call.',
  label: 'The visible label.',
  'TextField.value': 'The text. The `number` variant writes a canonical number such as `"1500.5"`.',
  placeholder: 'A hint that is displayed while the field is empty.',
  'TextField.variant': 'One line, several lines, a number or a password.',
  validationRegexp: 'A pattern that a non-empty value must match.',
  'CheckBox.value': 'Whether the box is checked.',
  'ChoicePicker.variant': 'Whether the user selects one option or several.',
  options: 'The label and the value of each option.',
  'ChoicePicker.value': 'The selected values.',
  displayStyle: 'Radio buttons or checkboxes, or chips.',
  filterable: 'Adds a search field.',
  'Slider.min': 'The lowest value.',
  'Slider.max': 'The highest value.',
  'Slider.value': 'The selected number.',
  steps: 'The number of equal intervals in the range.',
  'DateTimeInput.value': 'An ISO 8601 date, time or date-time.',
  enableDate: 'Displays the date. With neither flag, the input follows its value.',
  enableTime: 'Displays the time.',
  'DateTimeInput.min': 'The earliest value, in ISO 8601.',
  'DateTimeInput.max': 'The latest value, in ISO 8601.',
};

const MAX_INLINE_ENUM_SIZE = 10;
const TYPE_NAMES = { media: 'URL', child: 'ComponentId', children: 'ChildList', action: 'Action' };

function formatType({ type }: Prop): string {
  switch (type.kind) {
    case 'enum':
      return type.values.length > MAX_INLINE_ENUM_SIZE
        ? 'IconName'
        : type.values.map((value) => `"${value}"`).join(' | ');
    case 'array':
      return `${formatType(type.item)}[]`;
    case 'object':
      return `{ ${Object.entries(type.shape)
        .map(([key, prop]) => `${key}: ${formatType(prop)}`)
        .join(', ')} }`;
    case 'union':
      return type.options.map(formatType).join(' | ');
    case 'binding':
      return `Binding<${formatType(type.value)}>`;
    default:
      return TYPE_NAMES[type.kind] ?? type.kind;
  }
}

function formatRow(componentName: string, [name, prop]: [string, Prop]): string {
  const description = DESCRIPTIONS[`${componentName}.${name}`] ?? DESCRIPTIONS[name];
  if (!description) throw new Error(`DESCRIPTIONS has no entry for "${componentName}.${name}".`);
  const { optional, literal, default: defaultValue } = prop.modifiers;
  const presence =
    defaultValue !== undefined ? `\`${JSON.stringify(defaultValue)}\`` : optional ? 'Optional' : 'Required';
  const isDynamic = !literal && !['child', 'children', 'action'].includes(prop.type.kind);
  const cells = [
    `\`${name}\``,
    `\`${formatType(prop).replaceAll('|', '\\|')}\``,
    presence,
    isDynamic ? 'Yes' : 'No',
    description,
  ];
  return `| ${cells.join(' | ')} |`;
}

function formatComponent([name, { description, checkable, props }]: [string, any]): string {
  const rows = Object.entries<Prop>(props).map((entry) => formatRow(name, entry));
  const table = ['| Prop | Type | Default | Dynamic | Description |', '|-|-|-|-|-|', ...rows].join('\n');
  return `## ${name}\n\n${description}${checkable ? ' It accepts `checks`.' : ''}\n\n${table}`;
}

/** Returns the content of docs/components.md. */
export async function generateReference(): Promise<string> {
  const { components } = basicDefinition;
  const iconNames = (components.Icon.props.name.type as any).options[0].type.values;
  const sections = [
    INTRODUCTION,
    ...Object.entries(components).map(formatComponent),
    `## Icon names\n\n\`IconName\` is one of: ${iconNames.map((name) => `\`${name}\``).join(', ')}.`,
  ];
  return format(sections.join('\n\n'), { ...(await resolveConfig(REFERENCE_PATH)), parser: 'markdown' });
}

if (import.meta.main) await writeFile(REFERENCE_PATH, await generateReference());
