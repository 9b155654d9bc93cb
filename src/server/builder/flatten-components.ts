import type { CatalogDefinition } from '../../catalog/define';
import type { Prop } from '../../catalog/prop';
import { getOwnProperty, type Json, type JsonObject } from '../../protocol/json';
import type { Component } from '../../protocol/messages';
import { getMemberProp, isItemChild } from '../express/parameters';

/** The result of a builder's factory or helper. It is a class so that plain data is never mistaken for one. */
export class BuilderNode {
  constructor(
    readonly kind: 'component' | 'template' | 'path' | 'call' | 'action',
    /** The component type, path, function or event. */
    readonly name: string,
    readonly fields?: object,
  ) {}
}

/** Converts a tree of builder nodes to a flat array of components in the internal form, parents first. */
export function flattenComponents(root: unknown, catalog: CatalogDefinition): Component[] {
  const components = new Map<string, Component | undefined>();
  /** A component that is used in several places is sent once. */
  const ids = new Map<BuilderNode, string>();

  function addComponent(node: BuilderNode, generatedId: string): string {
    if (ids.has(node)) return ids.get(node)!;
    const { id = generatedId, ...fields }: { id?: string } = node.fields ?? {};
    if (components.has(id)) throw new TypeError(`Duplicate component id "${id}".`);
    ids.set(node, id);
    components.set(id, undefined);
    const { props } = catalog.components[node.name]!;
    components.set(id, {
      ...convertObject(fields, id, (key) => getOwnProperty(props, key)),
      id,
      component: node.name,
    });
    return id;
  }

  function convertObject(object: object, id: string, getProp: (key: string) => Prop | undefined): JsonObject {
    const entries = Object.entries(object).filter(([, value]) => value !== undefined);
    // In the internal form, a literal key that starts with @ is escaped by doubling it.
    return Object.fromEntries(
      entries.map(([key, value]) => [
        key.replace(/^@/, '@@'),
        convertValue(value, `${id}_${key}`, getProp(key)),
      ]),
    );
  }

  function convertNode(node: BuilderNode, id: string, prop: Prop | undefined): Json {
    const { kind, name, fields } = node;
    if (kind === 'component') return addComponent(node, id);
    if (kind === 'path') return { '@path': name };
    if (kind === 'template' && isItemChild(prop))
      return convertValue((fields as { item: unknown }).item, id, prop);
    const converted = fields && convertObject(fields, id, () => undefined);
    if (kind === 'template') return { componentId: converted!.item, path: name };
    if (kind === 'action') return { event: { name, context: converted } };
    const call = { '@call': name, args: converted };
    return prop?.type.kind === 'action' ? { functionCall: call } : call;
  }

  function convertValue(value: unknown, id: string, prop: Prop | undefined): Json {
    if (value instanceof BuilderNode) return convertNode(value, id, prop);
    if (value instanceof Date) return value.toJSON();
    if (typeof value !== 'object' || value === null) return (value ?? null) as Json;
    if (!Array.isArray(value)) return convertObject(value, id, (key) => getMemberProp(prop, key));
    // An omitted child keeps its index, so that a condition does not change its siblings' ids.
    return value.flatMap((item, index) =>
      prop?.type.kind === 'children' && !item
        ? []
        : [convertValue(item, `${id}_${index}`, getMemberProp(prop, index))],
    );
  }

  if (!(root instanceof BuilderNode) || root.kind !== 'component')
    throw new TypeError(
      `The build function must return a component, received ${root instanceof BuilderNode ? root.kind : typeof root}.`,
    );
  if (addComponent(root, 'root') !== 'root')
    throw new TypeError('The id of the root component must be "root".');
  return [...components.values()] as Component[];
}
