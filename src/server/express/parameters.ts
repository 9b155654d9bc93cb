import type { CatalogDefinition } from '../../catalog/define';
import { prop, type Prop, type Shape } from '../../catalog/prop';
import { getOwnProperty } from '../../protocol/json';
import { getPropsDescription, getVersionedProps } from '../catalogs';
import type { A2uiVersion } from '../options';

export type Parameter = readonly [name: string, prop: Prop];

export const CHILD = prop.child();
/** Marks a value as one rule of a component's checks. */
export const CHECK_RULE = prop.json();
export const EVENT_PARAMETERS: Parameter[] = Object.entries({
  name: prop.string(),
  context: prop.json().optional(),
  userMessage: prop.string().optional(),
});
const WEIGHT = prop.number().optional();
const INDEX_ARGUMENTS: Shape = { offset: prop.number().optional() };

/** Returns a component's parameters in positional order. The prompt, the parser and `toExpress` all use it. */
export function getParameters(catalog: CatalogDefinition, type: string, version: A2uiVersion): Parameter[] {
  const component = getOwnProperty(catalog.components, type);
  if (!component || getPropsDescription(component) !== undefined) return [];
  const props = getVersionedProps(catalog, type, version);
  return Object.entries({ ...props, weight: props.weight ?? WEIGHT });
}

/** Returns a function's parameters in positional order, or undefined if there is no such function. */
export function getFunctionParameters(catalog: CatalogDefinition, name: string): Parameter[] | undefined {
  const shape = name === '@index' ? INDEX_ARGUMENTS : getOwnProperty(catalog.functions, name)?.args;
  return shape && Object.entries(shape);
}

/** Returns the prop that describes the item at `key` of a container of type `parent`: an array index or an object key. */
export function getMemberProp(parent: Prop | undefined, key: string | number): Prop | undefined {
  const type = parent?.type;
  if (type?.kind === 'binding') return getMemberProp(type.value, key);
  if (type?.kind === 'union') return type.options.map((option) => getMemberProp(option, key)).find(Boolean);
  if (typeof key === 'string') return type?.kind === 'object' ? getOwnProperty(type.shape, key) : undefined;
  if (type?.kind === 'children') return CHILD;
  return type?.kind === 'array' ? type.item : undefined;
}

/** Whether `prop` is a child that is repeated for the items of another prop, such as a table cell. */
export const isItemChild = (prop: Prop | undefined): boolean =>
  prop !== undefined && 'itemsProp' in prop.type;

/** Whether a string passed to a check at `parameter` is the check's message. */
export function isMessagePosition(parameter: Parameter | undefined): boolean {
  const kind = parameter?.[1].type.kind;
  return kind === undefined || kind === 'number' || kind === 'boolean';
}

export const getDefaultCheckMessage = (name: string): string =>
  `${name.charAt(0).toUpperCase()}${name.slice(1).toLowerCase()} check failed`;
