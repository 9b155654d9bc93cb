import { createFieldError, requireArray, requireObject, requireString, type Warn } from './fields';
import {
  isArray,
  isObject,
  mapValues,
  getOwnProperty,
  stringifyValue,
  type Json,
  type JsonObject,
} from './json';
import type { Component } from './messages';
import { INVALID_LITERAL_WARNING, isInvalidLiteralKey, LITERAL_KEY } from './normalize-syntax';
import { getChild } from './pointer';
import { convertV08Pointer } from './v0-8-path';

const LAYOUT_RENAMES = { distribution: 'justify', alignment: 'align' };

/** Maps the v0.8 names of the basic catalog's props to their current names. */
const RENAMES: Record<string, Record<string, string>> = {
  Text: { usageHint: 'variant' },
  Image: { usageHint: 'variant', altText: 'description' },
  Row: LAYOUT_RENAMES,
  Column: LAYOUT_RENAMES,
  List: LAYOUT_RENAMES,
  Tabs: { tabItems: 'tabs' },
  Modal: { entryPointChild: 'trigger', contentChild: 'content' },
  TextField: { text: 'value', textFieldType: 'variant' },
  MultipleChoice: { selections: 'value', variant: 'displayStyle' },
  Slider: { minValue: 'min', maxValue: 'max' },
};

interface ValueListeners {
  /** Called for a binding that also has a literal, which is its initial value. */
  onInitialValue(pointer: string, value: Json): void;
  warn: Warn;
}

interface ComponentParts {
  type: string;
  /** Every key but the type, wherever it was written. */
  props: JsonObject;
  /** The type was a key, as in v0.8's `{ "Text": { … } }`. */
  isNested: boolean;
}

/** Finds the type and the props of a component in the syntax of any version. Returns undefined if it has no type. */
export function splitComponent(entry: JsonObject): ComponentParts | undefined {
  const { component, ...siblings } = entry;
  if (typeof component === 'string')
    return component ? { type: component, props: siblings, isNested: false } : undefined;
  const wrapper = isObject(component) ? component : siblings;
  const outerProps = isObject(component) ? siblings : {};
  const keys = Object.keys(wrapper);
  const typeKeys = isObject(component) && keys.length === 1 ? keys : keys.filter((key) => /^[A-Z]/.test(key));
  const [type = 'type'] = typeKeys;
  const { [type]: body, ...innerProps } = wrapper;
  const props = { ...innerProps, ...outerProps };
  if (type === 'type')
    return typeof body === 'string' && body ? { type: body, props, isNested: true } : undefined;
  if (typeKeys.length !== 1) return undefined;
  return { type, props: { ...props, ...toProps(body), id: props.id }, isNested: true };
}

/** `{ "Column": [...] }` and `{ "Text": "..." }` omit the name of the main prop. */
function toProps(body: Json | undefined): JsonObject {
  if (isObject(body) || body == null) return body ?? {};
  return isArray(body) ? { children: body } : { text: body };
}

/** Like `splitComponent`, for the entry at `path` in a message. Throws unless it has an id and a type. */
export function requireComponentParts(item: Json | undefined, path: string): ComponentParts & { id: string } {
  const entry = requireObject(item, path);
  const id = requireString(entry, 'id', path);
  const parts = splitComponent(entry);
  if (parts) return { ...parts, id };
  throw createFieldError(`${path}/component`, 'a component type', entry.component);
}

export function readV08Components(list: Json | undefined, listeners: ValueListeners): Component[] {
  return Array.from(requireArray(list, '/components'), (item, index) => {
    const { id, type, props } = requireComponentParts(item, `/components/${index}`);
    const { component, id: _id, weight, ...siblings } = item as JsonObject;
    if (
      !isObject(getChild(component, type)) ||
      Object.keys({ ...(component as JsonObject), ...siblings }).length > 1
    )
      listeners.warn(
        'Expected a v0.8 component of the form { "id", "component": { "Type": { …props } } }.',
        id,
      );
    return {
      ...convertV08Props(
        type,
        mapValues(props, (value, name) => readValue(value, listeners, name)),
      ),
      id,
    };
  });
}

/** Converts the props of a v0.8 basic component, and its type, to those of the current basic catalog. */
export function convertV08Props(component: string, given: JsonObject): JsonObject & { component: string } {
  const renames = getOwnProperty(RENAMES, component);
  const props: JsonObject = Object.fromEntries(
    Object.entries(given).map(([name, value]) => [getOwnProperty(renames, name) ?? name, value]),
  );
  const { primary, maxAllowedSelections: max, ...rest } = props;
  const { label, value, variant, fit, weight } = props;
  if (component === 'Button' && primary !== undefined) {
    return { variant: primary ? 'primary' : 'default', ...rest, component };
  }
  if (component === 'MultipleChoice') {
    const condition = { '@call': 'length', args: { value, max } };
    return {
      ...rest,
      component: 'ChoicePicker',
      variant: max === 1 ? 'mutuallyExclusive' : 'multipleSelection',
      '@checks':
        Number(max) > 1 ? [{ condition, message: `Choose at most ${stringifyValue(max)}.` }] : undefined,
    };
  }
  if (component === 'TextField' && variant === 'date') {
    return { component: 'DateTimeInput', label, value: value ?? '', enableDate: true, weight };
  }
  if (component === 'Slider') return { max: 100, ...props, component };
  return { ...props, ...(component === 'Image' && fit === 'scale-down' && { fit: 'scaleDown' }), component };
}

/** Converts v0.8's `[{ key, value }]`, or `[{ name, value }]`, to an object. An entry without `value` has its value inline. */
export function readV08Context(
  entries: readonly Json[],
  readEntryValue: (value: Json | undefined) => Json | undefined,
): JsonObject {
  return Object.fromEntries(
    entries.filter(isObject).flatMap((entry) => {
      const { key = 'value' in entry ? entry.name : undefined, ...rest } = entry;
      if (key === undefined) return Object.entries(mapValues(rest, readEntryValue));
      return [
        [
          stringifyValue(key),
          readEntryValue('value' in rest || !Object.keys(rest).length ? rest.value : rest),
        ],
      ];
    }),
  );
}

function readValue(value: Json | undefined, listeners: ValueListeners, name?: string): Json | undefined {
  const readNested = (nested: Json | undefined): Json | undefined => readValue(nested, listeners);
  if (isArray(value)) return value.map(readNested) as Json[];
  if (!isObject(value)) return value;
  const { path, explicitList, template, context } = value;
  const keys = Object.keys(value);

  if (keys.length && keys.every((key) => key === 'path' || LITERAL_KEY.test(key))) {
    if (keys.some(isInvalidLiteralKey)) listeners.warn(INVALID_LITERAL_WARNING);
    const literal = keys.map((key) => (key === 'path' ? null : value[key])).find((item) => item != null);
    if (typeof path !== 'string' || (!path && literal != null)) return literal;
    // A relative path has a different target in each template row.
    if (literal != null && path[0] === '/') listeners.onInitialValue(path, literal);
    return { '@path': convertV08Pointer(path) };
  }
  if (isObject(template) && typeof template.dataBinding === 'string') {
    const pointer = convertV08Pointer(template.dataBinding);
    return { componentId: readNested(template.componentId), path: pointer, overObject: true };
  }
  if (explicitList !== undefined) return readNested(explicitList);
  const isEvent = typeof value.name === 'string' && (name === 'action' || isArray(context));
  // An action with any other key is left to `normalizeAction`, which keeps that key.
  if (isEvent && keys.length === (isArray(context) || isObject(context) ? 2 : 1)) {
    const fields = isArray(context)
      ? readV08Context(context, readNested)
      : mapValues(isObject(context) ? context : {}, readNested);
    return { event: { name: value.name, context: fields } };
  }
  const entries = keys.map((key) => [
    key[0] === '@' ? `@${key}` : key,
    readValue(value[key], listeners, key),
  ]);
  return Object.fromEntries(entries);
}
