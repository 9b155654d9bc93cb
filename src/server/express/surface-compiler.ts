import { prop } from '../../catalog/prop';
import { toCanonicalCatalogId } from '../../protocol/catalog-ids';
import { quoteIdentifier } from '../../protocol/errors';
import { isObject, type Json, type JsonObject } from '../../protocol/json';
import { formatPointer } from '../../protocol/pointer';
import { SURFACE_ID_PLACEHOLDER } from '../options';
import type { WriteOptions } from '../parser/message-sink';
import { ComponentStream } from './component-stream';
import { DataStream } from './data-stream';
import { createSemanticError } from './errors';
import { Evaluator } from './evaluator';
import type { Parameter } from './parameters';
import { Scope, type ExpressContext } from './scope';
import type { ContainerNode, ExpressNode, Statement } from './syntax-tree';

export const SURFACE_PARAMETERS: Parameter[] = [
  'surfaceId',
  'catalogId',
  'update',
  'sendDataModel',
  'extensions',
].map((name) => [name, prop.json()]);

/** Compiles the assignments of one scope: those after a `surface()` statement, or before the first one. */
export class SurfaceCompiler {
  readonly scope: Scope;
  #surfaceName = SURFACE_ID_PLACEHOLDER;
  /** `undecided` means that the surface exists, so it is replaced only if the scope assigns `root`. */
  #mode: 'create' | 'update' | 'undecided';
  #isCreated = false;
  /** The statements read while `#mode` is `undecided`. */
  readonly #queued: Statement[] = [];
  #statement: Statement | undefined;
  readonly #components: ComponentStream;
  readonly #data: DataStream;

  constructor(
    private readonly context: ExpressContext,
    private readonly directive: ContainerNode | undefined,
    getTokenCount: () => number,
  ) {
    const { sink } = context;
    const scope = (this.scope = new Scope(context, (error) => sink.reportError(error, this.#surfaceName)));
    const { surfaceId, update } = this.#readDirective(new Evaluator(scope));
    if (typeof surfaceId === 'string') this.#surfaceName = surfaceId;
    const exists = sink.findSurface(this.#surfaceName) ?? (!directive && sink.findLastHistorySurface());
    this.#mode = update === true ? 'update' : exists ? 'undecided' : 'create';
    this.#components = new ComponentStream({
      scope,
      getTokenCount,
      hasExistingId: (id) =>
        this.#mode === 'update' && sink.findSurface(this.#surfaceName)?.components.has(id) === true,
      sendComponent: (component, options) =>
        this.#sendUpdate('updateComponents', { components: [component] }, options),
    });
    this.#data = new DataStream({
      scope,
      isDataEmpty: (path) =>
        (this.#mode === 'create' && !this.#isCreated) || sink.isDataEmpty(this.#surfaceName, path),
      sendData: (path, value) => this.#sendUpdate('updateDataModel', { path: formatPointer(path), value }),
    });
  }

  startStatement(statement: Statement): void {
    if (this.#mode === 'undecided' && statement.type === 'variable' && statement.target === 'root')
      this.#decideMode('create');
    if (this.#mode === 'undecided') return;
    this.#statement = statement;
    if (statement.type === 'data') this.#data.startStatement(statement);
  }

  addValue(node: ExpressNode): void {
    if (this.#statement?.type === 'data') this.#data.addValue(node);
    else if (this.#statement && this.scope.isComponent(node)) this.#components.onComponentClose(node);
  }

  endStatement(statement: Statement): void {
    const { type, target } = statement;
    const value = statement.value!;
    this.#statement = undefined;
    if (this.#mode === 'undecided') return void this.#queued.push(statement);
    if (type === 'data') return this.#data.endStatement(statement);
    if ('isOpen' in value && value.isOpen) return;
    if (this.scope.isComponent(value)) this.#components.onComponentClose(value);
    this.scope.variables.set(target, value);
    this.#components.onVariableAssigned(target, value);
  }

  end(): void {
    const { scope } = this;
    if (this.#mode === 'undecided') this.#decideMode(this.#selectUpdatedSurface() ? 'update' : 'create');
    scope.isEnded = true;
    this.#components.flush();
    this.#data.flush();
    this.#reportDirectiveErrors();
    for (const [name, value] of scope.variables) {
      if (scope.isComponent(value) || scope.usedNames.has(name)) continue;
      const evaluator = new Evaluator(scope, () => name);
      evaluator.evaluate(value);
      if (name === 'root') evaluator.reportError(value, 'root must be a component, such as Column([...])');
      evaluator.errors.forEach(scope.reportError);
    }
  }

  #decideMode(mode: 'create' | 'update'): void {
    this.#mode = mode;
    for (const statement of this.#queued.splice(0)) this.endStatement(statement);
  }

  /** A scope with no `surface()` and no `root` updates the last surface of the history, if it fits that surface. */
  #selectUpdatedSurface(): boolean {
    const { sink } = this.context;
    if (sink.findSurface(this.#surfaceName)) return true;
    const surface = sink.findLastHistorySurface();
    const assignments = this.#queued.filter(({ type }) => type === 'variable');
    if (
      !surface ||
      (assignments.length > 0 && !assignments.some(({ target }) => surface.components.has(target)))
    )
      return false;
    this.#surfaceName = surface.id;
    return true;
  }

  #readDirective(evaluator: Evaluator): JsonObject {
    return this.directive ? evaluator.evaluateArguments(this.directive, SURFACE_PARAMETERS) : {};
  }

  #reportDirectiveErrors(): void {
    if (!this.directive) return;
    const { id, extendedIds } = this.context.catalog;
    const evaluator = new Evaluator(this.scope);
    const { surfaceId, catalogId, extensions } = this.#readDirective(evaluator);
    const reportError = (message: string, severity?: 'warning'): void =>
      this.scope.reportError(createSemanticError(this.directive!, message, severity));
    evaluator.errors.forEach(this.scope.reportError);
    if (typeof surfaceId !== 'string') reportError('expected surface("id"), with the id in double quotes');
    if (typeof catalogId === 'string' && ![id, ...extendedIds].includes(toCanonicalCatalogId(catalogId)))
      reportError(`unknown catalog ${quoteIdentifier(catalogId)}. Omit catalogId`, 'warning');
    if (extensions !== undefined && (!isObject(extensions) || this.#mode === 'update'))
      reportError('extensions must be a map, and can only be set on a new surface');
  }

  #sendUpdate(kind: string, fields: Record<string, Json>, options?: WriteOptions): boolean {
    const { sink, version } = this.context;
    const surfaceId = this.#surfaceName;
    if (this.#mode === 'create' && !this.#isCreated) {
      this.#isCreated = true;
      const { sendDataModel, extensions } = this.#readDirective(new Evaluator(this.scope));
      const settings = {
        ...(sendDataModel === true && { sendDataModel }),
        ...(isObject(extensions) && { metadata: { extensions } }),
      };
      sink.writeMessage({ createSurface: { surfaceId, ...settings } });
    }
    return sink.writeMessage({ [kind]: { surfaceId, ...fields } }, { ...options, syntax: version });
  }
}
