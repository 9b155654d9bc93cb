import { quoteIdentifier } from '../../protocol/errors';
import { getOwnProperty, type JsonObject } from '../../protocol/json';
import type { Component } from '../../protocol/messages';
import { convertV08Props } from '../../protocol/v0-8-components';
import type { CatalogDefinition } from '../define';

/** Names from drafts of the specification and from other UI libraries, each with its type and the props it implies. */
const TYPE_ALIASES: Record<string, readonly [type: string, impliedProps?: JsonObject]> = {
  container: ['Column'],
  datepicker: ['DateTimeInput', { enableDate: true }],
  dropdown: ['ChoicePicker'],
  heading: ['Text', { variant: 'h2' }],
  hstack: ['Row'],
  input: ['TextField'],
  multiplechoice: ['ChoicePicker'],
  paragraph: ['Text'],
  radiogroup: ['ChoicePicker'],
  select: ['ChoicePicker'],
  separator: ['Divider'],
  switch: ['CheckBox'],
  textarea: ['TextField', { variant: 'longText' }],
  textinput: ['TextField'],
  timepicker: ['DateTimeInput', { enableTime: true }],
  toggle: ['CheckBox'],
  vstack: ['Column'],
};

const toComparableName = (name: string): string => name.toLowerCase().replace(/[-_ ]/g, '');

/** Replaces an unknown type with the one that differs only in case and separators, or else with its alias's type. */
export function correctType(
  component: Component,
  catalogs: readonly CatalogDefinition[],
  warn: (message: string, path: string) => void,
): Component {
  const given = component.component;
  const comparableName = toComparableName(given);
  const types = catalogs.flatMap(({ components }) => Object.keys(components));
  const match = types.find((name) => toComparableName(name) === comparableName);
  const [type, impliedProps] = match ? [match] : (getOwnProperty(TYPE_ALIASES, comparableName) ?? [given]);
  if (type === given || !types.includes(type)) return component;
  warn(`Unknown component type ${quoteIdentifier(given)} was read as "${type}".`, '/component');
  if (!match && comparableName === 'multiplechoice')
    return convertV08Props('MultipleChoice', component) as Component;
  return { ...impliedProps, ...component, component: type };
}
