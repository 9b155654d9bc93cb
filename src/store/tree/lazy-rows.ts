import type { CompiledSlot } from '../compiler/types';
import { findChangedIndexes, matchItems, type ArrayVersions } from '../state/match-items';
import { ChildList } from './child-list';
import type { ViewNode } from './node';
import { assignRowIndex, createRow, getTemplateItems, updateRowItem, type RowTree } from './rows';

/** The rows of a `prop.itemChild`. It holds only those that the component has asked for. */
export class LazyRows extends ChildList<ViewNode> {
  readonly #rows: ViewNode[];
  readonly #rowsByIndex: Map<number, ViewNode>;

  constructor(
    readonly parent: ViewNode,
    rows: ViewNode[],
  ) {
    super(rows, []);
    this.#rows = rows;
    this.#rowsByIndex = new Map(rows.map((row) => [row.scope.index!, row]));
  }

  /** Returns the row for the item at `index`. A new row is marked stale: the caller must reconcile it. */
  getOrCreateRow(tree: RowTree, index: number): ViewNode | undefined {
    const { slot } = this.source!;
    const items = getTemplateItems(this.parent, slot);
    let row = this.#rowsByIndex.get(index);
    const isCurrent = this.parent.slots.includes(this);
    if (row || !isCurrent || !(index in items.currentItems)) return row;
    row = assignRowIndex(tree, createRow(tree, this.parent, slot), items, index);
    this.#rowsByIndex.set(index, row);
    this.#rows.push(row);
    tree.markStale(row);
    return row;
  }
}

/** Returns a function from an item's previous index to its new one, or to undefined if it was removed. */
function mapIndexes(before: ArrayVersions, after: ArrayVersions): (index: number) => number | undefined {
  if (findChangedIndexes(before, after)) return (index) => index;
  const newIndexes = new Map(matchItems(before, after).map((oldIndex, newIndex) => [oldIndex, newIndex]));
  return (index) => newIndexes.get(index);
}

/** Like `reconcileRows`, but only moves, updates and removes the existing rows. */
export function reconcileLazyRows(
  tree: RowTree,
  node: ViewNode,
  slot: CompiledSlot,
  previousList: ChildList<ViewNode> | undefined,
  hasMoved: boolean,
  rowsToReconcile: ViewNode[],
): ChildList<ViewNode> {
  const items = getTemplateItems(node, slot);
  let list = previousList ?? new LazyRows(node, []);
  if (list.nodes.length) {
    const getNewIndex = mapIndexes(list.source!.items, items);
    let hasIndexChanged = false;
    for (const row of list.nodes) {
      const index = getNewIndex(row.scope.index!);
      hasIndexChanged ||= index !== row.scope.index;
      if (index === undefined) tree.removeNode(row);
      else if (index === row.scope.index && !hasMoved) updateRowItem(tree, row);
      else rowsToReconcile.push(assignRowIndex(tree, row, items, index));
    }
    if (hasIndexChanged)
      list = new LazyRows(
        node,
        list.nodes.filter((row) => !row.disposed),
      );
  }
  list.source = { slot, items };
  return list;
}
