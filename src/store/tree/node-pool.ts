import { isSamePath } from '../../protocol/pointer';
import type { CompiledSlot } from '../compiler/types';
import { ChildList, nodesIn } from './child-list';
import type { NodeList, Slot, ViewNode } from './node';

/** A node's previous children, available for reuse while its slots are reconciled. */
export class NodePool {
  readonly #templateLists: NodeList[] = [];
  readonly #orderedNodes: ViewNode[] = [];
  #takenCount = 0;
  /** Built on the first request that is out of order. */
  #nodesById: Map<string, ViewNode[]> | undefined;

  constructor(slots: readonly Slot[]) {
    for (const slot of slots) {
      if (slot instanceof ChildList && slot.source) this.#templateLists.push(slot);
      else for (const node of nodesIn(slot)) this.#orderedNodes.push(node);
    }
  }

  takeNode(id: string): ViewNode | undefined {
    if (!this.#nodesById) {
      if (this.#orderedNodes[this.#takenCount]?.id === id) return this.#orderedNodes[this.#takenCount++];
      this.#nodesById = new Map();
      for (const node of this.#orderedNodes.splice(this.#takenCount).reverse()) {
        if (!this.#nodesById.get(node.id)?.push(node)) this.#nodesById.set(node.id, [node]);
      }
    }
    return this.#nodesById.get(id)?.pop();
  }

  /** Takes the rows that repeat the same component over the same list as `slot`. */
  takeTemplateList({ ids, list, isLazy }: CompiledSlot): NodeList | undefined {
    const index = this.#templateLists.findIndex(({ source }) => {
      const previous = source!.slot;
      return (
        previous.ids[0] === ids[0] &&
        previous.isLazy === isLazy &&
        previous.list!.absolute === list!.absolute &&
        isSamePath(previous.list!.path, list!.path)
      );
    });
    return index < 0 ? undefined : this.#templateLists.splice(index, 1)[0];
  }

  getUnusedNodes(): ViewNode[] {
    const unused = [this.#orderedNodes.slice(this.#takenCount), ...(this.#nodesById?.values() ?? [])];
    return [...unused, ...this.#templateLists.map(({ nodes }) => nodes)].flat();
  }
}
