import { isArray, isObject, shallowEqualArrays, type Json, type JsonObject } from '../../protocol/json';
import { asExpression, unwrapLiteral } from '../../protocol/normalize-syntax';

export interface ChildContext {
  hasType(type: string): boolean;
  /** Adds `component` to the surface if it is an inline component, and returns its id. */
  addInlineComponent(component: JsonObject, path: string): string | undefined;
  warn(message: string, path: string): void;
}

/** Converts the value of a `prop.child()` to a component id. */
export function normalizeChild(given: Json, context: ChildContext, path: string): Json {
  const child = unwrapLiteral(given);
  if (typeof child !== 'object' || child === null) return child;
  if (isArray(child) || isChildList(child)) {
    const children = isObject(child) ? (child.explicitList ?? child) : child;
    if (isArray(children) && children.length === 1) return normalizeChild(children[0]!, context, path);
    const wrapper =
      context.hasType('Column') && context.addInlineComponent({ component: 'Column', children }, path);
    return wrapper || child;
  }
  const text = context.hasType('Text') && asExpression(child);
  const inlineId = context.addInlineComponent(text ? { component: 'Text', text } : child, path);
  if (inlineId) return inlineId;
  const id = child.id ?? child.componentId;
  if (typeof id !== 'string') return child;
  context.warn('Expected a component id, received an object.', path);
  return id;
}

const getTemplatePath = (value: JsonObject): Json | undefined =>
  value.path ?? value['@path'] ?? value.dataBinding;

const isChildList = (value: JsonObject): boolean =>
  'explicitList' in value ||
  'template' in value ||
  ('componentId' in value && getTemplatePath(value) != null);

/** Converts the value of a `prop.children()` to an array of ids or a template. */
export function normalizeChildren(children: Json, context: ChildContext, path: string): Json {
  if (isArray(children)) {
    const ids = children.map((child, index) =>
      typeof child === 'string' ? child : normalizeChild(child, context, `${path}/${index}`),
    );
    return shallowEqualArrays(ids, children) ? children : ids;
  }
  if (!isObject(children)) return children;
  if (typeof children.componentId === 'string' && (children.path ?? children['@path']) != null)
    return children;

  const { explicitList, template, componentId = template } = children;
  const pointer = getTemplatePath(children);
  const nestedList = explicitList ?? (pointer == null && isObject(template) ? template : undefined);
  if (nestedList == null && (pointer == null || componentId == null)) {
    const id = context.addInlineComponent(children, path);
    return id ? [id] : children;
  }
  context.warn('Expected an array of component ids or { "componentId", "path" }.', path);
  if (nestedList != null) return normalizeChildren(nestedList, context, path);
  return {
    componentId: normalizeChild(componentId!, context, path),
    path: asExpression(pointer)?.['@path'] ?? pointer,
  };
}
