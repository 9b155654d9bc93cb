import { getPropsDescription } from '../catalogs';
import { getParameters } from '../express/parameters';
import { toExpress } from '../express/to-express';
import { SURFACE_ID_PLACEHOLDER } from '../options';
import { findExample } from './examples';
import { INPUT_RULE, type Notation } from './notation';
import { describeProps } from './signatures';

export const expressNotation: Notation = {
  renderExample(catalog, version) {
    const example = findExample(catalog);
    if (!example) return '<a2ui>\nroot = Component(…)\n$/key = …\n</a2ui>';
    const { components, data } = example;
    const createSurface = { surfaceId: SURFACE_ID_PLACEHOLDER, components, dataModel: data };
    return toExpress([{ version: 'v0.9', createSurface }], { catalog, version, preserveIds: false });
  },

  renderRules: ({ children, actions, links, inputs, functions, checks }) => [
    'Write root first, with each Child nested inline, and then the data. Give a component its own line and name, as in status = Text("Open"), only if you may update it later.',
    'Arguments are positional, in the order below. Skip one with _, or name it: variant="h1".',
    `A value is a literal, or a binding to the data $/a/b${functions ? ', or a function call' : ''}. Strings use double quotes.`,
    'To change an earlier surface, start with surface("its id", update=true), and assign only the names and paths that change. deleteSurface("its id") removes it.',
    children &&
      'Children is a list, or _template($/list, Child), which repeats for each item. In it, $name reads from the item. A child of a row or column takes weight=num to grow.',
    actions && 'Action is Event("name", {key: value}), which comes back to you.',
    links && 'For a link, Action is openUrl(url).',
    inputs && INPUT_RULE,
    checks &&
      'Checks are last arguments such as ?required("message") or ?length(8, "message"). They get the input\'s value, unless a path comes first. A failing check shows on an input, and blocks a button.',
  ],

  renderSignature(catalog, type, version) {
    const component = catalog.components[type]!;
    const propsDescription = getPropsDescription(component);
    if (propsDescription !== undefined) return `${type}(only named arguments: ${propsDescription})`;
    // The rules describe `weight` once for all components.
    const parameters = getParameters(catalog, type, version).filter(([name]) => name in component.props);
    return `${type}(${describeProps({ ...component, props: Object.fromEntries(parameters) })})`;
  },
};
