import { BASIC_ICON_NAMES } from '../../catalog/basic/icon-names';
import { isArray, isObject, getOwnProperty, type Json, type JsonObject } from '../../protocol/json';
import { asExpression } from '../../protocol/normalize-syntax';
import type { A2uiVersion } from '../options';

/** Returns the expected value, if the specification rejects one that the definition's prop type allows. */
type Rule = (value: Json | undefined, siblings: JsonObject, version: A2uiVersion) => string | false;

const ICONS = new Set<Json | undefined>(BASIC_ICON_NAMES);

const requireInteger =
  (minimum: number): Rule =>
  (value) =>
    typeof value === 'number' &&
    !(Number.isInteger(value) && value >= minimum) &&
    `an integer of at least ${minimum}`;
const requireTwoValues: Rule = (values) => isArray(values) && values.length < 2 && 'two or more values';
const requireBound: Rule = (_, { min, max }) =>
  min === undefined && max === undefined && 'a "min" or "max" argument';

/** Keyed by component or function, then by prop or argument. */
export const BASIC_RULES: Record<string, Record<string, Rule>> = {
  Icon: {
    name: (name, _, version) =>
      (isObject(name)
        ? 'call' in name || '@call' in name || (version !== '1.0' && isObject(name.svgPath))
        : !ICONS.has(name)) && `one of ${BASIC_ICON_NAMES.join(', ')}`,
  },
  Tabs: { tabs: (tabs) => isArray(tabs) && tabs.length === 0 && 'at least one tab' },
  Slider: { steps: requireInteger(1) },
  and: { values: requireTwoValues },
  or: { values: requireTwoValues },
  length: {
    value: (value, ...rest) =>
      typeof value === 'string' || asExpression(value)
        ? requireBound(value, ...rest)
        : 'a string or a binding',
    min: requireInteger(0),
    max: requireInteger(0),
  },
  numeric: { value: requireBound },
  openUrl: {
    url: (url) => typeof url === 'string' && !/^\S+$/.test(url) && 'a URL with no white space',
  },
};

/** Returns a Text with its heading variant as Markdown, which is the only form of heading in A2UI 1.0. */
export function convertHeadingToMarkdown({ variant, ...component }: JsonObject): JsonObject | undefined {
  const level = typeof variant === 'string' && /^h([1-5])$/i.exec(variant)?.[1];
  if (!level || component.component !== 'Text') return undefined;
  const prefix = `${'#'.repeat(Number(level))} `;
  const { text } = component;
  if (typeof text === 'string') {
    const needsPrefix = !/^(#{1,6} |\s*$)/.test(text);
    // Markdown removes the trailing `#` of a heading such as "Order #", unless it is escaped.
    return { ...component, text: needsPrefix ? prefix + text.replace(/ (#+)$/, ' \\$1') : text };
  }
  const { '@path': path, '@call': call, args } = isObject(text) ? text : ({} as JsonObject);
  let template: Json | undefined;
  if (typeof path === 'string' && /^[a-z/][\w/.-]*$/i.test(path)) template = `\${${path}}`;
  else if (call === 'formatString' && isObject(args)) template = args.value;
  if (typeof template !== 'string') return component;
  return { ...component, text: { '@call': 'formatString', args: { value: prefix + template } } };
}

const THEME_RULES: Record<string, (value: string) => boolean> = {
  primaryColor: (value) => /^#[\da-f]{6}$/i.test(value),
  iconUrl: (value) => URL.canParse(value),
  agentDisplayName: () => true,
};

/** Removes the theme values that the specification rejects. */
export function filterTheme(theme: JsonObject): JsonObject {
  const isValid = ([key, value]: [string, Json | undefined]): boolean =>
    !getOwnProperty(THEME_RULES, key) || (typeof value === 'string' && THEME_RULES[key]!(value));
  return Object.fromEntries(Object.entries(theme).filter(isValid));
}
