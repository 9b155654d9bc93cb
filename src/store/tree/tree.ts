import type { ProtocolError } from '../../protocol/errors';
import { shallowEqualArrays } from '../../protocol/json';
import { createLimitError, type Limits } from '../../protocol/limits';
import { getAtPath, isSamePath } from '../../protocol/pointer';
import { getCompiledComponent, getNestingError, type CompiledComponent } from '../compiler/component';
import { createCycleError } from '../state/validate-surface';
import { ChildList, nodesIn } from './child-list';
import type { ControlState } from './control-state';
import { reconcileLazyRows } from './lazy-rows';
import { ViewNode, type NodeList, type NodeOwner, type Slot } from './node';
import { createNodeKey } from './node-key';
import { NodePool } from './node-pool';
import { getTemplateItems, reconcileRows, type RowTree } from './rows';
import { getAncestry } from './traverse';
import type { RowScope } from './types';

const NODE_LIMIT_REACHED = Symbol('node limit reached');

/** Reconciles which nodes a surface has. It evaluates no props, so oversized input reaches a limit quickly. */
export class Tree implements RowTree {
  readonly nodesById = new Map<string, ViewNode[]>();
  /** Nodes that exceeded `maxNodes` or `maxEvaluationSteps`. They are retried after a change that could make them fit. */
  overLimitNodes: Set<ViewNode> | undefined;
  #nodeCount = 0;
  /** How many more nodes this update may create, including discarded ones. It bounds the cost of repeated overflows. */
  #remainingNodeCount = 0;
  #staleNodes: ViewNode[] = [];
  #reconciledNodes: ViewNode[] = [];
  /** Lets a new row inherit its item's control states, when reparenting has recreated the list. */
  #controlStatesByItem: WeakMap<object, Map<string, ControlState>> | undefined;

  constructor(
    private readonly view: NodeOwner,
    private readonly limits: Limits,
  ) {}

  createNode(id: string, scope: RowScope, parent?: ViewNode): ViewNode {
    const node = new ViewNode(this.view, createNodeKey(), id, scope, parent);
    const nodesWithSameId = this.nodesById.get(id);
    if (nodesWithSameId) node.instanceIndex = nodesWithSameId.push(node) - 1;
    else this.nodesById.set(id, [node]);
    this.#nodeCount++;
    this.#remainingNodeCount--;
    return node;
  }

  removeNode(node: ViewNode): void {
    if (node.disposed) return;
    node.dispose();
    const nodesWithSameId = this.nodesById.get(node.id)!;
    const last = nodesWithSameId.pop()!;
    if (last !== node) nodesWithSameId[(last.instanceIndex = node.instanceIndex)] = last;
    if (!nodesWithSameId.length) this.nodesById.delete(node.id);
    this.overLimitNodes?.delete(node);
    this.#nodeCount--;
    this.#removeChildren(node);
  }

  markStale(node: ViewNode): void {
    if (!node.stale) this.#staleNodes.push(node);
    node.stale = true;
  }

  loadItem(scope: RowScope): void {
    const { data, agentData } = this.view.surface;
    const item = (scope.item = getAtPath(data, scope.path));
    scope.agentItem = agentData === data ? item : getAtPath(agentData, scope.path);
    if (!this.#controlStatesByItem || !(item instanceof Object)) return;
    if (scope.controlStates) this.#controlStatesByItem.set(item, scope.controlStates);
    else if (this.#controlStatesByItem.has(item)) scope.controlStates = this.#controlStatesByItem.get(item);
  }

  getControlStates(scope: RowScope): Map<string, ControlState> {
    if (!scope.controlStates) {
      scope.controlStates = new Map();
      if (scope.item instanceof Object)
        (this.#controlStatesByItem ??= new WeakMap()).set(scope.item, scope.controlStates);
    }
    return scope.controlStates;
  }

  /** Reconciles the stale nodes with the surface. Returns every node whose props may have changed. */
  reconcile(): ViewNode[] {
    const reconciledNodes = this.#reconciledNodes;
    this.#remainingNodeCount = 3 * this.limits.maxNodes;
    if (this.#staleNodes.length > 1) this.#staleNodes.sort((a, b) => a.depth - b.depth);
    this.#reconcileStaleNodes();
    this.#reconciledNodes = [];
    return reconciledNodes;
  }

  #reconcileStaleNodes(): void {
    const nodes = this.#staleNodes;
    this.#staleNodes = [];
    for (const node of nodes) {
      if (node.stale && !node.disposed) this.#reconcileWithinLimit(node, false);
      // Nodes that a list has just marked stale go first, because they may move deeper nodes that are still queued.
      if (this.#staleNodes.length) this.#reconcileStaleNodes();
    }
  }

  /** Reconciles `node`, and removes its children if they take the surface past `maxNodes`. */
  #reconcileWithinLimit(node: ViewNode, hasMoved: boolean): void {
    const start = this.#reconciledNodes.length;
    try {
      this.#reconcileNode(node, hasMoved);
    } catch (thrown) {
      if (thrown !== NODE_LIMIT_REACHED) throw thrown;
      const count = this.#nodeCount > this.limits.maxNodes ? this.#nodeCount : undefined;
      node.limitError = createLimitError(this.limits, 'maxNodes', count);
      this.#reconciledNodes.splice(start, Infinity, node);
      this.#removeChildren(node);
      (this.overLimitNodes ??= new Set()).add(node);
    }
  }

  #removeChildren(node: ViewNode): void {
    for (const slot of node.slots) for (const child of nodesIn(slot)) this.removeNode(child);
    node.slots = [];
  }

  #getCompiledComponent({ id, compiled }: ViewNode): CompiledComponent | undefined {
    const { surface, runtime } = this.view;
    const component = surface.components.get(id);
    if (compiled && compiled.component === component && compiled.catalogs === runtime.config.catalogs)
      return compiled;
    return component && getCompiledComponent(component, surface, runtime.config);
  }

  /** `hasMoved`: the path of the node's row, or of an enclosing row, has changed. */
  #reconcileNode(node: ViewNode, hasMoved: boolean): void {
    const previous = node.compiled;
    const compiled = (node.compiled = this.#getCompiledComponent(node));
    const isUnchanged = compiled === previous && !hasMoved && !node.limitError;
    node.stale = false;
    this.#reconciledNodes.push(node);
    if (isUnchanged && !compiled?.hasTemplate) return;

    node.limitError = compiled && this.#findPositionError(node, compiled);
    const isRendered = compiled?.definition !== undefined && !node.limitError;
    if (node.slots.length && (!isRendered || compiled.component.component !== previous?.component.component))
      this.#removeChildren(node);
    if (isRendered && (compiled.slots.length || node.slots.length))
      this.#reconcileChildren(node, compiled, hasMoved, isUnchanged);
  }

  #findPositionError(node: ViewNode, compiled: CompiledComponent): ProtocolError | undefined {
    const { limits } = this;
    if (node.depth > limits.maxDepth) return createLimitError(limits, 'maxDepth', node.depth);
    for (let ancestor = node.parent; ancestor && compiled.slots.length; ancestor = ancestor.parent) {
      if (ancestor.id === node.id && isSamePath(ancestor.scope.path, node.scope.path))
        return createCycleError(node.id);
    }
    for (const slot of compiled.slots) {
      if (slot.ids.length > limits.maxNodes) return createLimitError(limits, 'maxNodes', slot.ids.length);
      const itemCount = slot.list && !slot.isLazy ? getTemplateItems(node, slot).currentItems.length : 0;
      if (itemCount > limits.maxTemplateItems) return createLimitError(limits, 'maxTemplateItems', itemCount);
    }
    return getNestingError(compiled, node.parent?.compiled);
  }

  /** Fills the slots of `node`, reusing its previous children. With `isUnchanged`, only template rows can differ. */
  #reconcileChildren(
    node: ViewNode,
    compiled: CompiledComponent,
    hasMoved: boolean,
    isUnchanged: boolean,
  ): void {
    const previousSlots = node.slots;
    const pool = previousSlots.length && !isUnchanged ? new NodePool(previousSlots) : undefined;
    const childrenToReconcile: ViewNode[] = [];
    node.slots = compiled.slots.map((slot, index): Slot => {
      const previous = previousSlots[index];
      if (slot.list) {
        const previousList = isUnchanged ? (previous as NodeList) : pool?.takeTemplateList(slot);
        const reconcile = slot.isLazy ? reconcileLazyRows : reconcileRows;
        return reconcile(this, node, slot, previousList, hasMoved, childrenToReconcile);
      }
      if (isUnchanged) return previous!;
      const nodes = slot.ids.map((id) => {
        const reused = pool?.takeNode(id);
        const child = reused ?? this.createNode(id, node.scope, node);
        if (!reused || hasMoved) childrenToReconcile.push(child);
        return child;
      });
      if (slot.single) return nodes[0]!;
      const isStaticList = previous instanceof ChildList && !previous.source;
      return this.createChildList(node, nodes, isStaticList ? previous : undefined);
    });
    if (pool) for (const child of pool.getUnusedNodes()) this.removeNode(child);
    if (
      childrenToReconcile.length &&
      (this.#nodeCount > this.limits.maxNodes || this.#remainingNodeCount < 0)
    )
      throw NODE_LIMIT_REACHED;
    // `hasMoved` is true for new children as well: they have no descendants to reuse.
    for (const child of childrenToReconcile) {
      // An overflow is attributed to the outermost template, so that its siblings still render.
      if (!child.scope.isRow && this.#getCompiledComponent(child)?.hasTemplate)
        this.#reconcileWithinLimit(child, true);
      else this.#reconcileNode(child, true);
    }
  }

  /** Returns a list of `nodes`: `previous` itself if they are the same, or else one that reuses its chunks. */
  createChildList(parent: ViewNode, nodes: readonly ViewNode[], previous: NodeList | undefined): NodeList {
    if (!previous) return new ChildList(nodes);
    if (shallowEqualArrays(previous.nodes, nodes)) return previous;
    const focusedChild = getAncestry(this.view.focusedNode).find((node) => node.parent === parent);
    return previous.rearrange(nodes, focusedChild);
  }
}
