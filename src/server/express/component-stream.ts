import { deepEqual, type JsonObject } from '../../protocol/json';
import type { WriteOptions } from '../parser/message-sink';
import { compileComponent } from './compile-component';
import { ComponentIds } from './component-ids';
import { Evaluator } from './evaluator';
import type { Scope } from './scope';
import type { ContainerNode, ExpressNode } from './syntax-tree';

interface StreamOptions {
  scope: Scope;
  hasExistingId(id: string): boolean;
  /** The number of tokens that the parser has read. */
  getTokenCount(): number;
  /** Returns false if a provisional component was invalid, and so was not sent. */
  sendComponent(component: JsonObject, options: WriteOptions): boolean;
}

interface ComponentState {
  sent?: JsonObject;
  /** The token count before which the component is not compiled again, unless it closes or the scope ends. */
  nextTokenCount: number;
  hasReportedErrors?: boolean;
}

/**
 * The size of output that each token of input pays for. A parent is sent again for each new child until it is
 * large, and then less often, so that the total stays linear.
 */
const RESEND_SIZE_PER_TOKEN = 32;

/**
 * Sends each component when its call closes. An ancestor that is still open is sent provisionally, with the children
 * so far, so that they are displayed at once.
 */
export class ComponentStream {
  readonly ids: ComponentIds;
  readonly #states = new Map<ContainerNode, ComponentState>();
  readonly #latestById = new Map<string, ContainerNode>();
  /** The components to compile again when a variable is assigned. */
  readonly #waiting = new Map<string, Map<ContainerNode, 'id' | 'value'>>();
  /** The components whose last sent version may be out of date. */
  readonly #stale = new Set<ContainerNode>();

  constructor(private readonly options: StreamOptions) {
    this.ids = new ComponentIds(options.scope, options.hasExistingId);
  }

  onComponentClose(component: ContainerNode): void {
    // The arguments of an unknown component, or of a function, are not rendered.
    if (!this.#isRenderable(component)) return;
    this.ids.applyExplicitId(component);
    this.#sendComponent(component);
    this.#refreshParent(component);
  }

  onVariableAssigned(name: string, value: ExpressNode): void {
    const isExpectedId = this.options.scope.isComponent(value) && this.ids.getId(value) === name;
    const waiting = this.#waiting.get(name) ?? [];
    this.#waiting.delete(name);
    for (const [component, usage] of waiting)
      if (usage === 'value' || !isExpectedId) this.#refresh(component);
  }

  /** Call after `scope.isEnded` is set. */
  flush(): void {
    for (const component of [...this.#stale]) this.#sendComponent(component);
  }

  readonly getComponentId = (component: ContainerNode): string | undefined => {
    const state = this.#states.get(component);
    if (!state && !component.isOpen) this.#sendComponent(component);
    return component.isOpen && !state?.sent ? undefined : this.ids.getId(component);
  };

  #isRenderable({ parent }: ExpressNode): boolean {
    if (!parent) return true;
    const { components } = this.options.scope.context.catalog;
    const isCall = parent.type === 'call' || parent.type === 'check';
    return (
      (!isCall || parent.name === '_template' || Object.hasOwn(components, parent.name)) &&
      this.#isRenderable(parent)
    );
  }

  #refreshParent(component: ContainerNode): void {
    let { parent } = component;
    while (parent && !this.options.scope.isComponent(parent)) parent = (parent as ContainerNode).parent;
    if (parent) this.#refresh(parent);
  }

  #refresh(component: ContainerNode): void {
    const state = this.#states.get(component);
    if (state && this.options.getTokenCount() < state.nextTokenCount) return void this.#stale.add(component);
    const wasSent = state?.sent !== undefined;
    this.#sendComponent(component);
    if (component.isOpen && !wasSent && this.#states.get(component)!.sent) this.#refreshParent(component);
  }

  #sendComponent(component: ContainerNode): void {
    const { scope, getTokenCount, sendComponent } = this.options;
    const isNew = !this.#states.has(component);
    const state = this.#states.get(component) ?? { nextTokenCount: 0 };
    this.#states.set(component, state);
    this.#stale.delete(component);
    const id = this.ids.getId(component);
    // A later assignment of the same id takes precedence over a deferred one.
    if (!isNew && (this.#latestById.get(id) ?? component) !== component) return;
    this.#latestById.set(id, component);

    const evaluator = new Evaluator(scope, this.getComponentId);
    const json = { id, ...compileComponent(component, scope, evaluator, (other) => this.ids.hasId(other)) };
    state.nextTokenCount = getTokenCount() + evaluator.size / RESEND_SIZE_PER_TOKEN;
    for (const name of evaluator.forwardIds) this.#waitForVariable(name, component, 'id');
    for (const name of evaluator.missingValues) this.#waitForVariable(name, component, 'value');
    if (evaluator.missingValues.size > 0) return void this.#stale.add(component);

    const isProvisional = component.isOpen;
    if (!isProvisional && !state.hasReportedErrors) {
      for (const error of evaluator.errors) {
        error.details.componentId = id;
        scope.reportError(error);
      }
      state.hasReportedErrors = true;
    }
    const isAlreadySent = deepEqual(json, state.sent);
    if (sendComponent(json, { isProvisional, isAlreadySent, line: component.position.line }))
      state.sent = json;
  }

  #waitForVariable(name: string, component: ContainerNode, usage: 'id' | 'value'): void {
    const waiting = this.#waiting.get(name) ?? new Map();
    this.#waiting.set(name, waiting.set(component, usage));
  }
}
