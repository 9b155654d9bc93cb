import { bindComponentArguments } from './bind-arguments';
import { createSemanticError } from './errors';
import type { Scope } from './scope';
import type { ContainerNode, ExpressNode } from './syntax-tree';

/** Assigns component ids: a variable's name, an `id` argument, or `<parent>_<prop>_<index>` for an inline component. */
export class ComponentIds {
  readonly #ids = new Map<ExpressNode, string>();
  readonly #generatedIds = new Set<string>();
  readonly #assignedIds = new Set<string>();

  /** `hasExistingId` tells whether the surface had a component with that id before this scope. */
  constructor(
    private readonly scope: Scope,
    private readonly hasExistingId: (id: string) => boolean,
  ) {}

  hasId(id: string): boolean {
    return this.#assignedIds.has(id) || this.scope.usedNames.has(id) || this.hasExistingId(id);
  }

  getId(component: ContainerNode): string {
    let id = this.#ids.get(component);
    if (id === undefined) this.#ids.set(component, (id = this.#createId(component)));
    this.#assignedIds.add(id);
    return id;
  }

  /** Applies an `id` argument, which may follow the children that were already sent. */
  applyExplicitId(component: ContainerNode): void {
    const id = this.#getExplicitId(component);
    if (id) this.#ids.set(component, id);
  }

  #getExplicitId(component: ContainerNode): string | undefined {
    const argument = component.items.find(({ key }) => key === 'id');
    const node = argument && this.scope.resolve(argument);
    return node?.type === 'literal' && typeof node.value === 'string' ? node.value : undefined;
  }

  #createId(component: ContainerNode): string {
    const explicitId = this.#getExplicitId(component);
    if (explicitId) return explicitId;
    const name = this.#getPathName(component);
    if (!component.parent && !this.#generatedIds.has(name)) return name;
    if (!component.parent) {
      const message = `"${name}" is already the id of an inline component. Choose another name`;
      this.scope.reportError(createSemanticError(component, message, 'warning'));
    }
    const { idSuffixes } = this.scope.context;
    let id = name;
    while (this.hasId(id) || this.scope.variables.has(id)) {
      idSuffixes.set(name, (idSuffixes.get(name) ?? 1) + 1);
      id = `${name}_v${idSuffixes.get(name)}`;
    }
    this.#generatedIds.add(id);
    return id;
  }

  /** Joins the keys from the nearest component or variable down to `node`. */
  #getPathName(node: ExpressNode): string {
    const { parent, key, index } = node;
    if (!parent) return key!;
    if (!this.scope.isComponent(parent))
      return `${this.#getPathName(parent)}_${parent.type === 'call' ? 'item' : (key ?? index)}`;
    const { catalog, version } = this.scope.context;
    const { values } = bindComponentArguments(parent, catalog, version, this.scope.resolve);
    return `${this.getId(parent)}_${[...values].find(([, value]) => value === node)?.[0] ?? index}`;
  }
}
