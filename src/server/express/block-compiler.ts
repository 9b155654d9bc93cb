import { quoteIdentifier, type ProtocolError } from '../../protocol/errors';
import { getOwnProperty } from '../../protocol/json';
import { createSemanticError } from './errors';
import { Evaluator } from './evaluator';
import { EVENT_PARAMETERS, getFunctionParameters, getParameters } from './parameters';
import type { ExpressContext } from './scope';
import { StatementParser, type StatementListener } from './statement-parser';
import { SURFACE_PARAMETERS, SurfaceCompiler } from './surface-compiler';
import type { ContainerNode, ExpressNode, Statement } from './syntax-tree';

/** Compiles one Express block: it runs the call statements, and passes assignments to the current scope. */
export class BlockCompiler implements StatementListener {
  readonly parser: StatementParser;
  #surface: SurfaceCompiler;

  constructor(private readonly context: ExpressContext) {
    this.parser = new StatementParser(context.limits, this);
    this.#surface = this.#createScope();
  }

  onStatementStart(statement: Statement): void {
    if (statement.type !== 'call') this.#surface.startStatement(statement);
  }

  onValue(node: ExpressNode): void {
    this.#surface.addValue(node);
  }

  onStatementEnd(statement: Statement): void {
    if (statement.type !== 'call') return this.#surface.endStatement(statement);
    const call = statement.value as ContainerNode;
    if (call.isOpen) return;
    if (call.name === 'surface' || call.name === 'deleteSurface') this.#runDirective(call);
    else if (this.#surface.scope.isComponent(call)) this.#assignRoot(call);
    else this.#callFunction(call as ContainerNode);
  }

  onBlockEnd(): void {
    this.#surface.end();
  }

  onError(error: ProtocolError): void {
    this.#surface.scope.reportError(error);
  }

  hasVariable(name: string): boolean {
    return this.#surface.scope.variables.has(name);
  }

  hasParameter(call: ContainerNode, name: string): boolean {
    const { catalog, version } = this.context;
    const builtIn = getOwnProperty({ Event: EVENT_PARAMETERS, surface: SURFACE_PARAMETERS }, call.name);
    const parameters =
      builtIn ?? getFunctionParameters(catalog, call.name) ?? getParameters(catalog, call.name, version);
    return name === 'id' || name === 'checks' || parameters.some(([parameter]) => parameter === name);
  }

  #createScope(directive?: ContainerNode): SurfaceCompiler {
    return new SurfaceCompiler(this.context, directive, () => this.parser.tokenCount);
  }

  #runDirective(call: ContainerNode): void {
    const { scope } = this.#surface;
    this.#surface.end();
    if (call.name === 'deleteSurface') {
      const evaluator = new Evaluator(scope);
      const { surfaceId } = evaluator.evaluateArguments(call, SURFACE_PARAMETERS.slice(0, 1));
      if (typeof surfaceId === 'string') this.context.sink.writeMessage({ deleteSurface: { surfaceId } });
      else evaluator.reportError(call, 'expected deleteSurface("id"), with the id in double quotes');
      evaluator.errors.forEach(scope.reportError);
    }
    this.#surface = this.#createScope(call.name === 'surface' ? call : undefined);
  }

  /** A component with no name can only be the root, unless there already is one. */
  #assignRoot(call: ContainerNode): void {
    const hasRoot = this.hasVariable('root');
    const message = `${call.name}(...) is not assigned. Write ${hasRoot ? 'it inside its parent' : 'root = before it'}`;
    this.onError(createSemanticError(call, message, hasRoot ? 'error' : 'warning'));
    if (hasRoot) return;
    const statement: Statement = {
      type: 'variable',
      target: (call.key = 'root'),
      position: call.position,
      value: call,
    };
    this.#surface.startStatement(statement);
    this.#surface.endStatement(statement);
  }

  #callFunction(call: ContainerNode): void {
    const { catalog, version, sink } = this.context;
    const { allowedCallers = 'rendererOnly' } = getOwnProperty(catalog.functions, call.name) ?? {};
    if (version !== '1.0' || allowedCallers === 'rendererOnly') {
      const message = `${quoteIdentifier(call.name)} cannot be called as a statement. Use it in a component's argument`;
      return this.onError(createSemanticError(call, message));
    }
    const evaluator = new Evaluator(this.#surface.scope);
    const args = evaluator.evaluateArguments(call, getFunctionParameters(catalog, call.name)!);
    for (const name of evaluator.missingValues)
      evaluator.reportError(call, `assign ${quoteIdentifier(name)} before this call`);
    for (const error of evaluator.errors) this.onError(error);
    if (evaluator.errors.length > 0) return;
    const functionCallId = `call_${++this.context.functionCallCount}`;
    sink.callFunction({ functionCallId, callFunction: { catalogId: catalog.id, '@call': call.name, args } });
  }
}
