import type { ProtocolError } from '../../protocol/errors';
import { createLimitError, type Limits } from '../../protocol/limits';
import type { Position } from '../parser/line-counter';
import { createSyntaxError } from './errors';
import type { ContainerNode, ExpressNode, Statement } from './syntax-tree';
import { createLeafNode, describeToken, isPunctuator, type Token } from './tokens';

export interface StatementListener {
  /** Called when a statement's value starts. */
  onStatementStart(statement: Statement): void;
  /** Called with each complete value inside a container. */
  onValue(node: ExpressNode): void;
  /** A truncated statement's value still has `isOpen` set. */
  onStatementEnd(statement: Statement): void;
  onBlockEnd(): void;
  onError(error: ProtocolError): void;
  hasVariable(name: string): boolean;
  hasParameter(call: ContainerNode, name: string): boolean;
}

const CLOSING_BRACKETS = { list: ']', map: '}', call: ')', check: ')' };

/**
 * Builds statements from tokens as they arrive. After a syntax error it skips to the next comma or closing bracket
 * of the same container, or to the next statement, so that the error costs one item.
 */
export class StatementParser {
  /** The number of tokens read, which is a measure of progress that does not depend on chunk boundaries. */
  tokenCount = 0;
  #statement: Statement | undefined;
  readonly #stack: ContainerNode[] = [];
  /** A token whose meaning depends on the next one: a value, a key, a callee or an assignment's target. */
  #pending: Token | undefined;
  #key: string | undefined;
  #expectsComma = false;
  /** While recovering from an error, the number of skipped brackets that are still open. */
  #skippedDepth: number | undefined;
  /** The line of the latest error. Further errors on it are usually its consequences. */
  #errorLine = 0;
  #isAborted = false;

  constructor(
    private readonly limits: Limits,
    private readonly listener: StatementListener,
  ) {}

  get isBetweenStatements(): boolean {
    return !this.#statement && !this.#pending;
  }

  push(token: Token): void {
    this.tokenCount++;
    const previous = this.#pending;
    this.#pending = undefined;
    if (previous && this.#readPair(previous, token)) return;
    if (previous) this.#readLeaf(previous);
    const mayBeKey = this.#stack.at(-1)?.type === 'map' && this.#key === undefined;
    if (token.type === 'punctuator') this.#readPunctuator(token);
    else if (mayBeKey || token.type === 'name' || token.type === 'check' || token.type === 'path')
      this.#pending = token;
    else this.#readLeaf(token);
  }

  /** Ends the block at its closing delimiter. */
  end(position: Position): void {
    if (this.#isAborted) return;
    if (this.#pending) this.#readLeaf(this.#pending);
    if (this.tokenCount === 0) this.reportSyntaxError(position, 'the block is empty. Write root = ... in it');
    this.#closeStatement();
    this.listener.onBlockEnd();
  }

  /** Ends a block whose closing delimiter never arrived. `position` is that of the last token. */
  endTruncated(position: Position, inString: boolean): void {
    const isComplete = this.isBetweenStatements && !inString;
    const cause = isComplete
      ? 'the block has no closing </a2ui> tag, so it may be truncated'
      : `the block is truncated${inString ? ' inside this string' : ''}. Send the missing part, and end with </a2ui>`;
    this.abort(createSyntaxError(position, cause, isComplete ? 'warning' : 'error'));
  }

  /** Ends the block with `error`, and keeps only the complete values of the current statement. */
  abort(error: ProtocolError): void {
    if (this.#isAborted) return;
    this.#isAborted = true;
    this.listener.onError(error);
    if (this.#statement?.value) this.listener.onStatementEnd(this.#statement);
    this.listener.onBlockEnd();
  }

  reportSyntaxError(position: Position, cause: string): void {
    if (this.#skippedDepth === undefined && position.line !== this.#errorLine)
      this.listener.onError(createSyntaxError(position, cause));
    this.#errorLine = position.line;
  }

  /** Returns true if `token` was consumed together with `previous`. */
  #readPair(previous: Token, token: Token): boolean {
    const { type, text, position } = previous;
    const container = this.#stack.at(-1);
    if (isPunctuator(token, '=') && (type === 'name' || type === 'path') && this.#startsStatement(previous)) {
      this.#closeStatement();
      this.#statement = { type: type === 'path' ? 'data' : 'variable', target: text, position };
    } else if (isPunctuator(token, '(') && (type === 'name' || type === 'check')) {
      const isDirective = text === 'surface' || text === 'deleteSurface';
      if ((isDirective || !this.#statement) && type === 'name' && this.#startsStatement(previous)) {
        this.#closeStatement();
        this.#statement = { type: 'call', target: '', position };
      }
      this.#openContainer(type === 'name' ? 'call' : 'check', text, previous);
    } else if (
      isPunctuator(token, ':=') &&
      container &&
      container.type !== 'list' &&
      this.#key === undefined
    ) {
      if (type === 'invalid' || type === 'check' || !this.#acceptItem(previous))
        this.#skipUnexpected(previous);
      else this.#key = text;
    } else if (token.type === 'name' && token.startsLine && this.#isSplitByLineBreak(previous, token.text)) {
      this.#pending = { ...previous, text: text + token.text };
    } else return false;
    return true;
  }

  /** A statement can start inside brackets only if they were never closed, which its indentation shows. */
  #startsStatement({ text, position, startsLine }: Token): boolean {
    const container = this.#stack.at(-1);
    if (!this.#statement) return startsLine || this.#skippedDepth === undefined;
    if (!container) return startsLine;
    const isOutdented = startsLine && position.column <= this.#statement.position.column;
    return isOutdented && !(container.type === 'call' && this.listener.hasParameter(container, text));
  }

  /** Whether a line break split one name or path into `previous` and `next`. */
  #isSplitByLineBreak({ type, text }: Token, next: string): boolean {
    const { listener } = this;
    if (text.length > 400) return false;
    if (type === 'path') return text.length > 1 && text.endsWith('/') && this.#stack.length > 0;
    if (type !== 'name' || text === '_' || listener.hasVariable(text) || listener.hasVariable(next))
      return false;
    return text.endsWith('_') || listener.hasVariable(text + next);
  }

  #readPunctuator(token: Token): void {
    const { text } = token;
    const container = this.#stack.at(-1);
    if (isPunctuator(token, '[{')) this.#openContainer(text === '[' ? 'list' : 'map', '', token);
    else if (text === '(') {
      this.#skipUnexpected(token);
      this.#skippedDepth!++;
    } else if (this.#skippedDepth) {
      if (isPunctuator(token, ')]}')) this.#skippedDepth--;
    } else if (!container || isPunctuator(token, ':=')) this.#skipUnexpected(token);
    else if (text === ',') {
      if (!this.#expectsComma) this.#skipUnexpected(token);
      this.#skippedDepth = undefined;
      this.#expectsComma = false;
    } else this.#readClosingBracket(token, container);
  }

  #readClosingBracket(token: Token, container: ContainerNode): void {
    const expected = CLOSING_BRACKETS[container.type];
    if (token.text !== expected) {
      this.reportSyntaxError(token.position, `expected "${expected}", received "${token.text}"`);
      // A stray ")" is ignored, because closing the enclosing call would lose the rest of this list.
      if (token.text === ')' || !this.#stack.some(({ type }) => CLOSING_BRACKETS[type] === token.text))
        return;
    } else if (this.#key !== undefined) this.#skipUnexpected(token);
    while (CLOSING_BRACKETS[this.#closeContainer().type] !== token.text);
  }

  #readLeaf(token: Token): void {
    const node = createLeafNode(token);
    if (!node || !this.#acceptValue(token)) return this.#skipUnexpected(token);
    this.#attachNode(node);
    this.#completeNode(node);
  }

  #openContainer(type: ContainerNode['type'], name: string, token: Token): void {
    const depth = this.#stack.length + 1;
    if (depth > this.limits.maxJsonDepth && this.#skippedDepth === undefined) {
      this.listener.onError(createLimitError(this.limits, 'maxJsonDepth', depth));
      this.#skippedDepth = 0;
    }
    if (!this.#acceptValue(token, true)) {
      this.#skipUnexpected(token);
      this.#skippedDepth!++;
      return;
    }
    const node: ContainerNode = { type, name, items: [], isOpen: true, position: token.position };
    this.#attachNode(node);
    this.#stack.push(node);
  }

  #closeContainer(): ContainerNode {
    const node = this.#stack.pop()!;
    node.isOpen = false;
    this.#key = this.#skippedDepth = undefined;
    this.#completeNode(node);
    return node;
  }

  /** Ends the current statement, if any, as if its open brackets had been closed. */
  #closeStatement(): void {
    const statement = this.#statement;
    if (statement && this.#errorLine < statement.position.line) {
      const missing = this.#stack.map(({ type }) => CLOSING_BRACKETS[type]).reverse();
      const cause = statement.value ? `is missing "${missing.join('')}" at its end` : 'has no value';
      this.reportSyntaxError(statement.position, `this statement ${cause}`);
    }
    while (this.#stack.length > 0) this.#closeContainer();
    this.#statement = this.#skippedDepth = undefined;
    this.#expectsComma = false;
  }

  /** Whether an item can start at `token`. A missing comma is tolerated before a line break or a container. */
  #acceptItem(token: Token, isContainer = false): boolean {
    if (this.#skippedDepth !== undefined || !this.#statement) return false;
    if (!this.#expectsComma) return true;
    if (!token.startsLine && !isContainer) return false;
    this.reportSyntaxError(token.position, `expected "," before ${describeToken(token)}`);
    this.#expectsComma = false;
    return true;
  }

  #acceptValue(token: Token, isContainer = false): boolean {
    const needsKey = this.#stack.at(-1)?.type === 'map' && this.#key === undefined;
    return !needsKey && this.#acceptItem(token, isContainer);
  }

  #attachNode(node: ExpressNode): void {
    const parent = this.#stack.at(-1);
    const statement = this.#statement!;
    node.parent = parent;
    node.key = parent ? this.#key : statement.target;
    this.#key = undefined;
    if (parent) node.index = parent.items.push(node) - 1;
    else this.listener.onStatementStart(Object.assign(statement, { value: node }));
  }

  #completeNode(node: ExpressNode): void {
    this.#expectsComma = node.parent !== undefined;
    if (node.parent) return this.listener.onValue(node);
    this.listener.onStatementEnd(this.#statement!);
    this.#statement = undefined;
  }

  #skipUnexpected(token: Token): void {
    const container = this.#stack.at(-1);
    let expected = 'a value';
    if (!this.#statement) expected = 'a statement such as name = Component(...) or $/path = value';
    else if (this.#expectsComma) expected = `"," or "${CLOSING_BRACKETS[container!.type]}"`;
    else if (container?.type === 'map' && this.#key === undefined) expected = 'key: value';
    const isInvalidNumber = token.type === 'number' && !createLeafNode(token);
    const received = isInvalidNumber ? 'an invalid number' : describeToken(token);
    this.reportSyntaxError(token.position, `expected ${expected}, received ${received}`);
    if (!container) this.#statement = undefined;
    else if (!this.#expectsComma) this.#attachNode({ type: 'invalid', position: token.position });
    this.#expectsComma = container !== undefined;
    this.#skippedDepth ??= 0;
  }
}
