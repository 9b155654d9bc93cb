import { isArray, isObject, type Json } from '../../protocol/json';
import { getAtPath, type Path } from '../../protocol/pointer';
import type { CompiledSlot } from '../compiler/types';
import { findChangedIndexes, matchItems, type ArrayVersions } from '../state/match-items';
import { ChildList } from './child-list';
import type { NodeList, ViewNode } from './node';
import type { RowScope } from './types';

/** The operations of `Tree` that row reconciliation uses. */
export interface RowTree {
  createNode(id: string, scope: RowScope, parent: ViewNode): ViewNode;
  removeNode(node: ViewNode): void;
  markStale(node: ViewNode): void;
  /** Reads the item at `scope.path` into `scope`. */
  loadItem(scope: RowScope): void;
  createChildList(parent: ViewNode, nodes: readonly ViewNode[], previous: NodeList | undefined): NodeList;
}

/** What a template repeats for: the items of an array or, with `isObjectKeys`, the keys of an object. */
interface TemplateItems extends ArrayVersions {
  readonly path: Path;
  readonly isObjectKeys: boolean;
}

export function getTemplateItems(node: ViewNode, { list, overObject }: CompiledSlot): TemplateItems {
  const { data, agentData } = node.view.surface;
  const path = node.resolvePath(list!);
  const value = getAtPath(data, path);
  if (isArray(value)) {
    const agentItems = agentData === data ? value : getAtPath(agentData, path);
    return { currentItems: value, agentItems, path, isObjectKeys: false };
  }
  const keys = overObject && isObject(value) ? Object.keys(value) : [];
  return { currentItems: keys, agentItems: keys, path, isObjectKeys: true };
}

/**
 * Returns one row for each item of the template in `slot`. A row follows its item, so that focus and UI state never
 * move to another record. Rows that are new or have a new path are added to `rowsToReconcile`.
 */
export function reconcileRows(
  tree: RowTree,
  node: ViewNode,
  slot: CompiledSlot,
  previousList: NodeList | undefined,
  hasMoved: boolean,
  rowsToReconcile: ViewNode[],
): NodeList {
  const items = getTemplateItems(node, slot);
  const itemCount = items.currentItems.length;
  const queueRow = (index: number, row = createRow(tree, node, slot)): ViewNode => {
    rowsToReconcile.push(assignRowIndex(tree, row, items, index));
    return row;
  };

  const rows: ViewNode[] = [];
  const previousItems = previousList?.source!.items;
  const changedIndexes =
    previousItems && !hasMoved && !items.isObjectKeys && findChangedIndexes(previousItems, items);
  let list: NodeList;
  if (changedIndexes) {
    for (const index of changedIndexes) updateRowItem(tree, previousList.nodes[index]!);
    for (let index = previousItems.currentItems.length; index < itemCount; index++)
      rows.push(queueRow(index));
    list = rows.length ? previousList.append(rows) : previousList;
  } else {
    const previousIndexes = previousItems && matchItems(previousItems, items);
    for (let index = 0; index < itemCount; index++) {
      const previousIndex = previousIndexes?.[index] ?? -1;
      const row = previousIndex < 0 ? undefined : previousList!.nodes[previousIndex];
      rows.push(previousIndex === index && !hasMoved ? updateRowItem(tree, row!) : queueRow(index, row));
    }
    for (const row of previousList?.nodes ?? []) if (rows[row.scope.index!] !== row) tree.removeNode(row);
    list = tree.createChildList(node, rows, previousList);
  }
  list.source = { slot, items };
  return list;
}

export function createRow(tree: RowTree, parent: ViewNode, { ids, overObject }: CompiledSlot): ViewNode {
  const scope = {
    isRow: true,
    path: [],
    item: undefined,
    agentItem: undefined,
    index: 0,
    itemFirst: overObject,
  };
  return tree.createNode(ids[0]!, scope, parent);
}

export function assignRowIndex(tree: RowTree, row: ViewNode, items: TemplateItems, index: number): ViewNode {
  row.scope.path = items.path.concat(String(items.isObjectKeys ? items.currentItems[index] : index));
  row.scope.index = index;
  tree.loadItem(row.scope);
  return row;
}

/** Reloads the row's item. Relative paths are not in the `PathTrie`: walking the row costs less than indexing it. */
export function updateRowItem(tree: RowTree, row: ViewNode): ViewNode {
  const { scope } = row;
  const { item, agentItem } = scope;
  tree.loadItem(scope);
  if (item !== scope.item) invalidateDependents(tree, row, item, scope.item);
  // Nested rows are identified by the agent's data, which can change while an edit hides it.
  if (agentItem !== scope.agentItem && (agentItem !== item || scope.agentItem !== scope.item))
    invalidateDependents(tree, row, agentItem, scope.agentItem);
  return row;
}

/** Marks stale each node of the row that reads a part of the item that differs between `before` and `after`. */
function invalidateDependents(
  tree: RowTree,
  node: ViewNode,
  before: Json | undefined,
  after: Json | undefined,
): void {
  for (const { absolute, path } of node.references) {
    if (!absolute && getAtPath(before, path) !== getAtPath(after, path)) tree.markStale(node);
  }
  for (const slot of node.slots) {
    if (!(slot instanceof ChildList)) invalidateDependents(tree, slot, before, after);
    else if (!slot.source) for (const child of slot.nodes) invalidateDependents(tree, child, before, after);
  }
}
