import { nodesIn } from './child-list';
import type { ViewNode } from './node';

/** Returns `node` and its descendants, in document order. */
export function flattenTree(node: ViewNode, nodes: ViewNode[] = []): ViewNode[] {
  nodes.push(node);
  for (const slot of node.slots) for (const child of nodesIn(slot)) flattenTree(child, nodes);
  return nodes;
}

/** Returns `node` and its ancestors, from `node` up to the root. */
export function getAncestry(node: ViewNode | undefined): ViewNode[] {
  const nodes: ViewNode[] = [];
  for (let current = node; current; current = current.parent) nodes.push(current);
  return nodes;
}
