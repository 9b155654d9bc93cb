import type { A2uiError } from '../../protocol/errors';
import { shallowEqualArrays } from '../../protocol/json';
import type { CompiledComponent } from '../compiler/component';
import { findCatalog } from '../compiler/config';
import type { DataPath } from '../compiler/data-path';
import type { Call } from '../runtime/call-manager';
import type { Runtime } from '../runtime/evaluation';
import type { Surface } from '../state/surface';
import { activateAction } from './activate-action';
import type { ControlState } from './control-state';
import { ErrorLog } from './error-log';
import type { LazyRows } from './lazy-rows';
import type { BlockedButton, NodeOwner, ViewNode } from './node';
import { EMPTY_LIST } from './node-snapshot';
import { PathTrie } from './path-trie';
import { hasShrunk, wouldRemount } from './surface-changes';
import { Tree } from './tree';
import type { RowScope, TreeHost } from './types';

export type { TreeHost };

/** The state that `useA2uiSurface` subscribes to. It keeps its identity until a field changes. */
export interface SurfaceSnapshot {
  readonly status: 'pending' | 'ready' | 'error';
  readonly root: ViewNode;
  /** The root component, or data that it needs, is missing and no longer expected. */
  readonly isRootMissing: boolean;
  readonly errors: readonly A2uiError[];
}

/** How many buttons follow a change of `busy` in one task, so that a long list causes no long task. */
const BUSY_SLICE_SIZE = 200;

type ComponentFilter = (compiled: CompiledComponent) => boolean;

/** Keeps the node tree of one surface up to date. An update visits only what differs from the previous version. */
export class SurfaceView implements NodeOwner {
  snapshot: SurfaceSnapshot;
  root: ViewNode;
  /** The agent is still writing to the surface. */
  busy = false;
  /** The control that last had focus. */
  focusedNode: ViewNode | undefined;
  blockedButton: BlockedButton | undefined;
  readonly runtime: Runtime;
  readonly #tree: Tree;
  readonly #dependents = new PathTrie<ViewNode>();
  readonly #markStale = (node: ViewNode): void => this.#tree.markStale(node);
  #composingNode: ViewNode | undefined;
  #isRendering = false;
  #wasBusy = false;
  /** The nodes with actions that do not display the current `busy` yet. */
  #busyQueue: ViewNode[] | undefined;
  #errorLog: ErrorLog | undefined;
  /** Errors that components reported while the surface was busy. */
  #deferredErrors: Set<A2uiError> | undefined;
  #staleFilters: Set<ComponentFilter> | undefined;
  #releasedCalls: [Call, () => void][] = [];
  #abortController: AbortController | undefined;

  constructor(
    readonly host: TreeHost,
    public surface: Surface,
  ) {
    this.runtime = host.runtime;
    this.#tree = new Tree(this, host.runtime.config.limits);
    this.root = this.#createRootNode({ isRow: false, path: [] });
    this.snapshot = { status: 'pending', root: this.root, isRootMissing: false, errors: EMPTY_LIST };
  }

  get signal(): AbortSignal {
    return (this.#abortController ??= new AbortController()).signal;
  }

  get #errors(): ErrorLog {
    return (this.#errorLog ??= new ErrorLog(this.runtime.config.limits.maxComponents));
  }

  #createRootNode(scope: RowScope): ViewNode {
    const root = this.#tree.createNode(this.surface.root, scope);
    this.#markStale(root);
    return root;
  }

  update(surface: Surface): void {
    const previous = this.surface;
    // Remounting an input cancels its IME composition, so such a layout change waits until the composition ends.
    const isLayoutDeferred =
      this.#composingNode?.disposed === false && wouldRemount(this.#composingNode, surface);
    this.surface = isLayoutDeferred
      ? { ...surface, root: previous.root, components: previous.components }
      : surface;
    if (this.surface !== previous) this.#markChangedNodes(previous);
    if (this.#staleFilters) this.#findNodes([...this.#staleFilters]).forEach(this.#markStale);
    this.#staleFilters = undefined;
    this.#markBusySlice();
    this.#refreshStaleNodes();
    if (this.#releasedCalls.length) this.#removeCallListeners();
    if (!this.busy && this.#deferredErrors?.size) this.#reportDeferredErrors(this.#deferredErrors);
    this.#updateSnapshot();
  }

  #refreshStaleNodes(): void {
    this.runtime.remainingSteps = this.runtime.config.limits.maxEvaluationSteps;
    for (const node of this.#tree.reconcile()) if (!node.disposed) node.refresh();
  }

  getLazyRow(list: LazyRows, index: number): ViewNode | undefined {
    const row = list.getOrCreateRow(this.#tree, index);
    if (row?.stale) {
      this.#isRendering = true;
      this.#refreshStaleNodes();
      this.#isRendering = false;
    }
    return row;
  }

  #markChangedNodes(previous: Surface): void {
    const { root, components, data, agentData, secrets } = this.surface;
    const markStale = this.#markStale;
    if (root !== previous.root) {
      this.#tree.removeNode(this.root);
      this.root = this.#createRootNode(this.root.scope);
    }
    let hasReplacedComponent = false;
    if (components !== previous.components) {
      for (const { id } of components.getChangedSince(previous.components)) {
        hasReplacedComponent ||= previous.components.get(id) !== undefined;
        this.#tree.nodesById.get(id)?.forEach(markStale);
      }
    }
    this.#dependents.forEachChangedSubscriber(previous.data, data, markStale);
    // Rows are identified by the agent's data, which can change while an edit hides it.
    if (agentData !== data || previous.agentData !== previous.data)
      this.#dependents.forEachChangedSubscriber(previous.agentData, agentData, markStale);
    if (secrets !== previous.secrets)
      for (const nodes of this.#tree.nodesById.values()) nodes.forEach(markStale);
    // Retrying an oversized subtree is expensive, so it needs a change that could make it fit.
    const { overLimitNodes } = this.#tree;
    if (overLimitNodes?.size && (hasReplacedComponent || hasShrunk(previous.data, data))) {
      overLimitNodes.forEach(markStale);
      overLimitNodes.clear();
    }
  }

  #findNodes(filters: readonly ComponentFilter[]): ViewNode[] {
    return [...this.#tree.nodesById.values()]
      .filter(([node]) => node!.compiled && filters.some((matches) => matches(node!.compiled!)))
      .flat();
  }

  #markBusySlice(): void {
    if (this.busy !== this.#wasBusy) this.#busyQueue = this.#findNodes([({ actions }) => actions.length > 0]);
    this.#wasBusy = this.busy;
    if (!this.#busyQueue?.length) return;
    for (const node of this.#busyQueue.splice(0, BUSY_SLICE_SIZE)) if (!node.disposed) this.#markStale(node);
    if (this.#busyQueue.length) setTimeout(() => this.host.scheduleUpdate(this.surface.id));
  }

  #updateSnapshot(): void {
    const { root, snapshot, surface } = this;
    const rootStatus = root.getSnapshot().status;
    const isPending =
      rootStatus === 'waiting' &&
      findCatalog(this.runtime.config, surface.catalogId) !== undefined &&
      !this.#errorLog?.hasErrorsFrom(this);
    const status = rootStatus === 'ready' ? 'ready' : isPending ? 'pending' : 'error';
    const errors = this.#errorLog?.getActiveErrors(surface) ?? EMPTY_LIST;
    const isRootMissing = rootStatus === 'waiting' && !isPending;
    const isUnchanged =
      status === snapshot.status &&
      root === snapshot.root &&
      isRootMissing === snapshot.isRootMissing &&
      errors === snapshot.errors;
    if (!isUnchanged) this.snapshot = { status, root, isRootMissing, errors };
  }

  invalidate(node: ViewNode): void {
    if (node.disposed) return;
    this.#markStale(node);
    this.host.scheduleUpdate(this.surface.id);
  }

  /** Invalidates every node that shares the control state of `node`, which reparenting may have replaced. */
  invalidateComponentInstances({ id, scope }: ViewNode): void {
    this.host.batch(() => {
      for (const node of this.#tree.nodesById.get(id) ?? [])
        if (node.scope.controlStates === scope.controlStates) this.invalidate(node);
    });
  }

  /** Invalidates the nodes whose component `matches`. Calls in one batch share one pass over the tree. */
  invalidateWhere(matches: ComponentFilter): void {
    (this.#staleFilters ??= new Set()).add(matches);
    this.host.scheduleUpdate(this.surface.id);
  }

  retryLater(node: ViewNode): void {
    (this.#tree.overLimitNodes ??= new Set()).add(node);
  }

  /** Subscribes `node` to `references`. Relative paths in a row are tracked by `reconcileRows` instead. */
  setDependencies(node: ViewNode, references: readonly DataPath[]): void {
    if (shallowEqualArrays(node.references, references)) return;
    const { isRow } = node.scope;
    for (const { absolute, path } of node.references)
      if (absolute || !isRow) this.#dependents.remove(path, node);
    for (const { absolute, path } of references) if (absolute || !isRow) this.#dependents.add(path, node);
    // The copy has no unused capacity, unlike an array that was built with `push`.
    node.references = references.length ? references.slice() : EMPTY_LIST;
  }

  getControlStates(scope: RowScope): Map<string, ControlState> {
    return this.#tree.getControlStates(scope);
  }

  activateAction(...args: Parameters<typeof activateAction>): void {
    activateAction(...args);
  }

  setBlockedButton(button: BlockedButton | undefined): void {
    const previous = this.blockedButton;
    this.blockedButton = button;
    for (const changed of [previous, button]) if (changed) this.invalidate(changed.node);
  }

  /** Sets the input in which an IME composition is in progress. */
  setComposingNode(node: ViewNode | undefined): void {
    this.#composingNode = node;
    if (!node) this.host.scheduleUpdate(this.surface.id);
  }

  /** Removes `listener` from `call` at the end of the update, as another node may subscribe to the call until then. */
  releaseCall(call: Call, listener: () => void): void {
    this.#releasedCalls.push([call, listener]);
  }

  #removeCallListeners(): void {
    for (const [call, listener] of this.#releasedCalls.splice(0)) call.removeListener(listener);
  }

  /** Reports an error that applies until the agent replaces the component or the data that it names. */
  report(error: A2uiError, forAgent = true, surface = this.surface): void {
    const errorToDispatch = this.#errors.addMessageError(error, surface);
    this.#dispatchErrors(errorToDispatch ? [errorToDispatch] : [], forAgent);
  }

  /** Replaces the errors from the last evaluation of `node`. */
  setNodeErrors(node: ViewNode, errors: readonly A2uiError[] | undefined): void {
    if (!errors && !this.#errorLog?.hasErrorsFrom(node)) return;
    // `onError` must not be called during a render, so the node is evaluated again afterwards.
    if (this.#isRendering) return queueMicrotask(() => this.invalidate(node));
    const nodeErrors = errors?.map((error) => ({ ...error, componentId: node.id })) ?? [];
    for (const error of this.#errors.setSourceErrors(node, nodeErrors, this.surface))
      this.host.dispatchError(error, true);
  }

  /** Replaces the findings of the previous turn. With findings, a missing root is an error and no longer pending. */
  setFindings(findings: readonly A2uiError[], surface = this.surface): void {
    if (findings.length || this.#errorLog)
      this.#dispatchErrors(this.#errors.setSourceErrors(this, findings, surface, true));
  }

  /** Reports `error` once the surface is not busy. Returns a function that withdraws it. */
  reportWhenIdle(error: A2uiError): () => void {
    (this.#deferredErrors ??= new Set()).add(error);
    this.host.scheduleUpdate(this.surface.id);
    return () => {
      this.#deferredErrors!.delete(error);
      this.#dispatchErrors(this.#errors.setSourceErrors(error, [], this.surface));
    };
  }

  #reportDeferredErrors(errors: Set<A2uiError>): void {
    for (const error of errors)
      this.#dispatchErrors(this.#errors.setSourceErrors(error, [error], this.surface));
    errors.clear();
  }

  #dispatchErrors(errors: readonly A2uiError[], forAgent = true): void {
    this.host.batch(() => {
      this.host.scheduleUpdate(this.surface.id);
      for (const error of errors) this.host.dispatchError(error, forAgent);
    });
  }

  /** Withdraws the errors that the previous catalogs caused, and compiles every component again. */
  invalidateCatalogs(): void {
    this.#errorLog?.clearMessageErrors();
    this.invalidateWhere(() => true);
  }

  dispose(): void {
    this.#tree.removeNode(this.root);
    this.#removeCallListeners();
    this.runtime.calls.clearSurfaceCache(this.surface.id);
    (this.#abortController ??= new AbortController()).abort();
  }
}
