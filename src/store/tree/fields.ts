import type { Path } from '../../protocol/pointer';
import type { CompiledAction } from '../compiler/types';
import type { ViewNode } from './node';
import { isError } from './node-snapshot';
import { PathTrie } from './path-trie';
import { flattenTree } from './traverse';

/** An action of one component instance. */
interface ActionInstance {
  node: ViewNode;
  action: CompiledAction;
}

export const isField = (node: ViewNode): boolean => Boolean(node.getSnapshot().compiled?.bindings.length);

export const isInvalid = (node: ViewNode): boolean => node.getSnapshot().checks.some(isError);

const isPrimary = (node: ViewNode): boolean => node.getSnapshot().props.variant === 'primary';

/** Returns the absolute paths that the bindings of `node` write to. */
export function getBoundPaths(node: ViewNode): Path[] {
  const bindings = node.getSnapshot().compiled?.bindings ?? [];
  return bindings.flatMap(({ reference }) => (reference ? [node.resolvePath(reference)] : []));
}

function getContextPaths({ node, action }: ActionInstance): Path[] {
  return action.name ? action.contextPaths.map((reference) => node.resolvePath(reference)) : [];
}

/** Returns the fields of the surface that write to, above or below one of `paths`, in document order. */
export function findFieldsByPaths(root: ViewNode, paths: readonly Path[]): ViewNode[] {
  if (!paths.length) return [];
  const trie = new PathTrie<true>();
  for (const path of paths) trie.add(path, true);
  return flattenTree(root).filter(
    (node) => isField(node) && getBoundPaths(node).some((path) => trie.findOverlapping(path).length),
  );
}

function getActionInstances(root: ViewNode): ActionInstance[] {
  return flattenTree(root).flatMap(
    (node) => node.getSnapshot().compiled?.actions.map((action) => ({ node, action })) ?? [],
  );
}

/** Returns a lookup of the actions whose context reads a field. The rows of a template share one action. */
function indexActions(instances: readonly ActionInstance[]): (field: ViewNode) => Set<CompiledAction> {
  const trie = new PathTrie<CompiledAction>();
  for (const instance of instances)
    for (const path of getContextPaths(instance)) trie.add(path, instance.action);
  return (field) => new Set(getBoundPaths(field).flatMap((path) => trie.findOverlapping(path)));
}

/**
 * Returns the fields to validate before `action` is sent: those that its context reads. Unless `node` is a primary
 * button, a field that another action also reads is left out, so that "Save draft" works beside "Submit".
 */
export function findFieldsToValidate(node: ViewNode, action: CompiledAction): ViewNode[] {
  const { root } = node.view;
  const fields = findFieldsByPaths(root, getContextPaths({ node, action }));
  if (isPrimary(node) || !fields.some(isInvalid)) return fields;
  const getActions = indexActions(getActionInstances(root));
  return fields.filter((field) => getActions(field).size === 1);
}

/** Returns the buttons that submit `field`: those with its only action, or else the primary ones that send it. */
export function findSubmitButtons(field: ViewNode): ViewNode[] {
  const { root, surface } = field.view;
  const instances = getActionInstances(root);
  const trie = new PathTrie<true>();
  for (const path of getBoundPaths(field)) trie.add(path, true);
  const readers = instances.filter((instance) =>
    getContextPaths(instance).some((path) => trie.findOverlapping(path).length),
  );
  const hasOneAction = new Set(readers.map(({ action }) => action)).size === 1;
  // With `sendDataModel`, every event carries the field's value.
  const senders =
    readers.length || !surface.sendDataModel ? readers : instances.filter(({ action }) => action.name);
  return senders
    .map(({ node }) => node)
    .filter((node) => !isField(node) && (hasOneAction || isPrimary(node)));
}
