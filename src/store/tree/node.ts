import type { ValidationResult } from '../../catalog/values';
import type { A2uiError, ProtocolError } from '../../protocol/errors';
import { shallowEqual, type Json, type JsonObject } from '../../protocol/json';
import { getAtPath, type Path } from '../../protocol/pointer';
import type { CompiledAction, CompiledBinding, NodeContext } from '../compiler/types';
import { MISSING_VALUE } from '../compiler/coerce';
import type { CompiledComponent } from '../compiler/component';
import { resolveAbsolutePath, resolveInScope, type DataPath } from '../compiler/data-path';
import type { Call } from '../runtime/call-manager';
import type { ActionSurface } from '../runtime/dispatch-action';
import { Evaluation, type Runtime } from '../runtime/evaluation';
import type { ChildList } from './child-list';
import { ControlState } from './control-state';
import { EMPTY_LIST, FAILED_SNAPSHOT, isError, WAITING_SNAPSHOT } from './node-snapshot';
import type { Accessibility, NodeSnapshot } from './node-snapshot';
import type { RowScope, TreeHost } from './types';

export type NodeList = ChildList<ViewNode>;
export type Slot = ViewNode | NodeList;

/** A button whose action was blocked by fields that are not mounted, and the errors of those fields. */
export interface BlockedButton {
  node: ViewNode;
  checks: readonly ValidationResult[];
}

/** The part of `SurfaceView` that nodes and their renderer use. */
export interface NodeOwner extends ActionSurface {
  readonly host: TreeHost;
  readonly runtime: Runtime;
  readonly root: ViewNode;
  readonly busy: boolean;
  focusedNode: ViewNode | undefined;
  readonly blockedButton: BlockedButton | undefined;
  setBlockedButton(button: BlockedButton | undefined): void;
  setComposingNode(node: ViewNode | undefined): void;
  report(error: A2uiError, forAgent?: boolean): void;
  reportWhenIdle(error: A2uiError): () => void;
  setNodeErrors(node: ViewNode, errors: readonly A2uiError[] | undefined): void;
  setDependencies(node: ViewNode, references: readonly DataPath[]): void;
  getControlStates(scope: RowScope): Map<string, ControlState>;
  invalidate(node: ViewNode): void;
  invalidateComponentInstances(node: ViewNode): void;
  /** Returns the row of a `prop.itemChild` for the item at `index`. It may be called during a render. */
  getLazyRow(list: NodeList, index: number): ViewNode | undefined;
  retryLater(node: ViewNode): void;
  releaseCall(call: Call, listener: () => void): void;
  activateAction(node: ViewNode, action: CompiledAction, payload?: JsonObject): void;
}

/** One instance of a component in a surface's tree. */
export class ViewNode implements NodeContext {
  readonly depth: number;
  /** Undefined until the component has arrived. */
  compiled: CompiledComponent | undefined;
  /** The limit, cycle or nesting rule that prevents rendering the component at this position. */
  limitError: ProtocolError | undefined;
  slots: readonly Slot[] = EMPTY_LIST;
  /** The data paths that the last evaluation read. */
  references: readonly DataPath[] = EMPTY_LIST;
  chunkKey = -1;
  /** Its index in `Tree.nodesById`. */
  instanceIndex = 0;
  /** Queued for the next update. */
  stale = false;
  disposed = false;
  /** Set by the renderer, which is told when the snapshot changes. */
  observer: { onChange(node: ViewNode): void } | undefined;
  /** Set by the renderer for inputs and buttons. `focus` returns false if the control is not mounted. */
  control: { focus(): boolean } | undefined;

  #snapshot = WAITING_SNAPSHOT;
  #asyncState: { calls?: Map<string, Call>; onResult: () => void } | undefined;

  constructor(
    readonly view: NodeOwner,
    readonly key: number,
    readonly id: string,
    readonly scope: RowScope,
    readonly parent: ViewNode | undefined,
  ) {
    this.depth = (parent?.depth ?? 0) + 1;
  }

  /** `references` as absolute paths. */
  get reads(): Path[] {
    return this.references.map((reference) => resolveAbsolutePath(reference, this.scope.path));
  }

  /** Returns the absolute path that `reference` denotes in the node's row. */
  resolvePath(reference: DataPath): Path {
    const { scope, view } = this;
    return resolveAbsolutePath(resolveInScope(reference, scope, view.surface.data), scope.path);
  }

  getSnapshot(): NodeSnapshot {
    return this.#snapshot;
  }

  /** Evaluates the props again, and notifies `observer` if the snapshot changed. */
  refresh(): void {
    const { compiled, view, limitError } = this;
    const evaluation = new Evaluation(view.runtime, view.surface, this.scope, this.#asyncState?.calls, this);
    const previous = this.#snapshot;
    if (compiled?.definition && !limitError) this.#snapshot = this.#resolveSnapshot(compiled, evaluation);
    else this.#snapshot = compiled ? FAILED_SNAPSHOT : WAITING_SNAPSHOT;
    if (view.runtime.remainingSteps < 0) view.retryLater(this);
    if (limitError) evaluation.report(limitError, '/');
    view.setNodeErrors(this, evaluation.errors);
    if (compiled?.hasTemplate) for (const { list } of compiled.slots) if (list) evaluation.peek(list);
    view.setDependencies(this, evaluation.reads);
    this.#subscribeToCalls(evaluation.calls);
    if (this.#snapshot !== previous) this.observer?.onChange(this);
  }

  #resolveSnapshot(compiled: CompiledComponent, evaluation: Evaluation): NodeSnapshot {
    const previous = this.#snapshot.compiled === compiled ? this.#snapshot : WAITING_SNAPSHOT;
    let props = previous === WAITING_SNAPSHOT ? compiled.constants : previous.props;
    let isCopy = false;
    for (const { name, resolve } of compiled.resolvers) {
      const value = resolve(evaluation, props[name]);
      if (value === MISSING_VALUE) return evaluation.errors ? FAILED_SNAPSHOT : WAITING_SNAPSHOT;
      if (value === props[name]) continue;
      if (!isCopy) props = { ...props };
      isCopy = true;
      (props as Record<string, unknown>)[name] = value;
    }

    const weight = compiled.weight?.(evaluation, previous.weight) as number | undefined;
    const failedChecks = compiled.checks?.(evaluation, previous.checks) ?? EMPTY_LIST;
    const state = this.#updateControlState(compiled, failedChecks.length > 0);
    const checks = state?.inputError ? toInputErrorChecks(state.inputError, previous.checks) : failedChecks;
    const { blockedButton } = this.view;
    const fieldChecks = blockedButton?.node === this ? blockedButton.checks : EMPTY_LIST;
    const next: NodeSnapshot = {
      status: 'ready',
      compiled,
      props,
      weight: weight !== undefined && weight > 0 ? weight : undefined,
      accessibility: compiled.accessibility?.(evaluation, previous.accessibility) as
        Accessibility | undefined,
      checks,
      messages: checks.length > 0 && state?.showsChecks ? checks : fieldChecks,
      pending: Boolean(state?.pendingActions.size),
      loading: evaluation.loading,
      blocked: compiled.actions.length > 0 && (this.view.busy || checks.some(isError)),
      locale: this.view.runtime.locale,
      timeZone: this.view.runtime.timeZone,
    };
    return props === previous.props && shallowEqual(previous, next) ? previous : next;
  }

  /** Passes the bound values to the control state, which is created only if a check fails. */
  #updateControlState({ bindings }: CompiledComponent, hasFailedChecks: boolean): ControlState | undefined {
    const state = hasFailedChecks && bindings.length ? this.getControlState() : this.#findControlState();
    if (state) {
      // In the focused input, an input error is about text that the user is typing, not about the bound value.
      const isInvalid = hasFailedChecks || (Boolean(state.inputError) && this.view.focusedNode !== this);
      for (const binding of bindings)
        state.observeValue(binding.path, this.getBoundValue(binding), isInvalid);
    }
    return state;
  }

  #subscribeToCalls(calls: Map<string, Call> | undefined): void {
    if (!calls && !this.#asyncState) return;
    const state = (this.#asyncState ??= { onResult: () => this.view.invalidate(this) });
    for (const call of calls?.values() ?? []) if (!call.result) call.listeners.add(state.onResult);
    for (const [key, call] of state.calls ?? [])
      if (calls?.get(key) !== call) this.view.releaseCall(call, state.onResult);
    state.calls = calls;
  }

  #findControlState(): ControlState | undefined {
    const state = this.scope.controlStates?.get(this.id);
    if (!state || state.componentType === this.compiled?.component.component) return state;
    this.scope.controlStates!.delete(this.id);
    return undefined;
  }

  /** Returns the component's state in this row. It is reset when the component's type changes. */
  getControlState(): ControlState {
    let state = this.#findControlState();
    if (!state) {
      state = new ControlState(this.compiled?.component.component);
      this.view.getControlStates(this.scope).set(this.id, state);
    }
    return state;
  }

  /** Returns the value of `binding` as it is stored, with no coercion. */
  getBoundValue({ path, reference }: CompiledBinding): unknown {
    if (!reference) return this.getControlState().getLocalValue(path);
    return getAtPath(this.view.surface.data, this.resolvePath(reference));
  }

  dispose(): void {
    this.disposed = true;
    this.view.setDependencies(this, EMPTY_LIST);
    this.view.setNodeErrors(this, undefined);
    this.#subscribeToCalls(undefined);
  }

  localValue({ path }: CompiledBinding, literal: unknown): unknown {
    return this.getControlState().resolveLocalValue(path, literal);
  }

  write({ path, reference }: CompiledBinding, value: Json): void {
    if (this.disposed) return;
    const { view, scope } = this;
    view.focusedNode = this;
    this.getControlState().setUserValue(path, value);
    if (reference)
      view.host.writeUserData(view.surface.id, resolveAbsolutePath(reference, scope.path), value);
    else view.invalidateComponentInstances(this);
    // The edit may have corrected the errors that the button displays.
    view.setBlockedButton(undefined);
  }

  fire(action: CompiledAction, payload?: JsonObject): void {
    this.view.activateAction(this, action, payload);
  }

  /** Makes `message` the only failed check. Returns a function that withdraws it. */
  reportInputError(message: string): () => void {
    const state = this.getControlState();
    const setInputError = (inputError?: string): void => {
      state.inputError = inputError;
      this.view.invalidateComponentInstances(this);
    };
    setInputError(message);
    return () => setInputError();
  }

  /** Displays the failed checks, now and from now on. */
  showChecks(): void {
    const state = this.getControlState();
    if (state.showsChecks) return;
    state.showsChecks = true;
    if (this.#snapshot.checks.length) this.view.invalidateComponentInstances(this);
  }
}

function toInputErrorChecks(
  message: string,
  previous: readonly ValidationResult[],
): readonly ValidationResult[] {
  const isUnchanged = previous.length === 1 && previous[0]!.message === message;
  return isUnchanged ? previous : [{ valid: false, severity: 'error', message }];
}
