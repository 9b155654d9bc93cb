import { isArray, type Json } from '../../protocol/json';
import { parsePointer, type Path } from '../../protocol/pointer';
import { DataChunker, type OpenContainer } from '../parser/data-chunker';
import { Evaluator } from './evaluator';
import type { Scope } from './scope';
import type { ContainerNode, ExpressNode, Statement } from './syntax-tree';

interface StreamOptions {
  scope: Scope;
  isDataEmpty(path: Path): boolean;
  sendData(path: Path, value: Json): void;
}

/** Sends data statements in order. A value that replaces no data is sent item by item. */
export class DataStream {
  /** Undefined unless the current statement is being streamed. */
  #chunker: DataChunker | undefined;
  /** The JSON of each container of the current statement, with its complete members. */
  readonly #containers = new Map<ExpressNode, OpenContainer>();
  #frames: OpenContainer[] = [];
  /** A statement that uses an unassigned variable, and all after it. */
  readonly #deferred: Statement[] = [];

  constructor(private readonly options: StreamOptions) {}

  startStatement({ target, value }: Statement): void {
    const path = parsePointer(target);
    const isStreamable = value!.type === 'map' || (value!.type === 'list' && path.length > 0);
    const isChunked = isStreamable && this.#deferred.length === 0 && this.options.isDataEmpty(path);
    this.#chunker = isChunked ? new DataChunker(path, this.options.sendData) : undefined;
    this.#containers.clear();
    this.#frames = [];
  }

  /** Call with each complete value inside the statement's value. */
  addValue(node: ExpressNode): void {
    if (!this.#chunker) return;
    const evaluator = new Evaluator(this.options.scope);
    const value = this.#containers.get(node)?.value ?? evaluator.evaluate(node);
    const frames = this.#getFrames(node);
    // The complete statement is sent when it ends, and reports the errors.
    if (!frames || value === undefined || node.key === '__proto__' || evaluator.missingValues.size > 0)
      return void (this.#chunker = undefined);
    this.#chunker.addValue(frames, value);
    const { value: parent, key } = frames.at(-1)!;
    if (isArray(parent)) (parent as Json[]).push(value);
    else parent[key] = value;
    this.#frames = frames;
  }

  endStatement(statement: Statement): void {
    const node = statement.value!;
    const chunker = this.#chunker;
    this.#chunker = undefined;
    if ('isOpen' in node && node.isOpen) return chunker?.flushCompleteMembers(this.#frames);
    if (this.#deferred.length > 0) this.#deferred.push(statement);
    else this.#sendStatement(statement, chunker?.hasSent(this.#containers.get(node)?.value));
  }

  /** Call after `scope.isEnded` is set. */
  flush(): void {
    for (const statement of this.#deferred.splice(0)) this.#sendStatement(statement);
  }

  #sendStatement(statement: Statement, isAlreadySent = false): void {
    const { scope, sendData } = this.options;
    const evaluator = new Evaluator(scope);
    const value = evaluator.evaluate(statement.value!);
    if (evaluator.missingValues.size > 0) return void this.#deferred.push(statement);
    evaluator.errors.forEach(scope.reportError);
    if (value !== undefined && !isAlreadySent) sendData(parsePointer(statement.target), value);
  }

  /** Returns the containers around `node` from the outermost, or undefined if one of them is a call. */
  #getFrames(node: ExpressNode): OpenContainer[] | undefined {
    const frames: OpenContainer[] = [];
    for (let child = node, parent: ContainerNode | undefined; (parent = child.parent); child = parent) {
      if (parent.type !== 'list' && parent.type !== 'map') return undefined;
      const frame = this.#containers.get(parent) ?? { value: parent.type === 'list' ? [] : {}, key: '' };
      this.#containers.set(parent, frame);
      frame.key = child.key ?? '';
      frames.unshift(frame);
    }
    return frames;
  }
}
