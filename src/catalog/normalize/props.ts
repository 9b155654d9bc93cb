import { getOwnProperty, isObject, stringifyValue, type Json, type JsonObject } from '../../protocol/json';
import { isExpression } from '../../protocol/normalize-syntax';
import type { Shape } from '../prop';

/** For a prop, the names that models and other protocol versions use instead. */
const PROP_ALIASES: Record<string, readonly string[]> = {
  action: ['onClick', 'onPress', 'onTap'],
  align: ['alignment', 'alignItems'],
  child: ['content'],
  children: ['child', 'items', 'explicitList', 'template'],
  content: ['contentChild'],
  description: ['altText', 'alt'],
  justify: ['distribution', 'justifyContent'],
  label: ['title'],
  max: ['maxValue'],
  min: ['minValue'],
  name: ['icon', 'iconName'],
  options: ['choices', 'items'],
  tabs: ['tabItems', 'items', 'children'],
  text: ['content', 'value', 'label', 'literalString'],
  trigger: ['entryPointChild'],
  url: ['src', 'source', 'imageUrl'],
  value: ['text', 'selections', 'selected', 'checked'],
  variant: ['usageHint', 'textFieldType', 'type'],
};

const WRAPPER_KEYS = ['props', 'properties'];
const LABEL_KEYS = ['label', 'text', 'title'];

/** Moves undeclared props to the declared props that are missing and that they can only mean. */
export function fillMissingProps(
  given: JsonObject,
  shape: Shape,
  hasType: (type: string) => boolean,
  warn: (message: string, path: string) => void,
): JsonObject {
  let props = given;
  const findUndeclaredKey = (keys: readonly string[] | undefined): string | undefined =>
    keys?.find((key) => props[key] != null && !getOwnProperty(shape, key));
  const moveProp = (source: string, target: string, value: Json | undefined): void => {
    warn(`Unknown prop "${source}" was read as "${target}".`, `/${source}`);
    const { [source]: _source, ...rest } = props;
    props = { ...rest, [target]: value };
  };

  const wrapperKey = findUndeclaredKey(WRAPPER_KEYS);
  if (wrapperKey && isObject(props[wrapperKey])) {
    const { [wrapperKey]: wrapped, ...rest } = props;
    warn(`Expected props directly in the component, received them in "${wrapperKey}".`, `/${wrapperKey}`);
    props = { ...(wrapped as JsonObject), ...rest };
  }
  for (const name in shape) {
    if (props[name] != null) continue;
    const alias = findUndeclaredKey(getOwnProperty(PROP_ALIASES, name));
    if (alias) moveProp(alias, name, props[alias]);
    else if (name === 'child' && shape[name]!.type.kind === 'child') {
      const childrenKey = findUndeclaredKey(['children']);
      const labelKey = hasType('Text') && findUndeclaredKey(LABEL_KEYS);
      if (childrenKey) moveProp(childrenKey, name, props[childrenKey]);
      else if (labelKey) moveProp(labelKey, name, toTextComponent(props[labelKey]!));
    }
  }
  // A container with one child, such as a Card, shows a title as a heading above that child.
  const isContainer = shape.child?.type.kind === 'child' && !shape.action && props.child != null;
  if (isContainer && findUndeclaredKey(['title']) && hasType('Text') && hasType('Column'))
    moveProp(
      'title',
      'child',
      [{ component: 'Text', text: props.title, variant: 'h3' }, props.child!].flat(),
    );
  return props;
}

/** A label is text, unless it is itself an inline component. */
function toTextComponent(label: Json): Json {
  const isComponent =
    isObject(label) &&
    !isExpression(label) &&
    /^(component|id|[A-Z].*)$/.test(stringifyValue(Object.keys(label)[0]));
  return isComponent ? label : { component: 'Text', text: label };
}
