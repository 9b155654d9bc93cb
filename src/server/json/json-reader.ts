import { ProtocolError, quoteIdentifier } from '../../protocol/errors';
import type { Json } from '../../protocol/json';
import { createLimitError, type Limits } from '../../protocol/limits';
import type { BlockReader } from '../parser/block-splitter';
import { CLOSING_TAG } from '../parser/delimiters';
import { MESSAGE_KINDS } from '../parser/detect-format';
import { formatPosition, type LineCounter, type Position } from '../parser/line-counter';
import { JsonBuilder, type Frame } from './json-builder';
import { JsonString } from './json-string';

export interface JsonListener {
  /** Called with each complete value, before it is added to the last frame of `stack`. */
  onValue(value: Json, stack: readonly Frame[]): void;
  /** The containers in `stack` will not be completed. Returns the frames in which a next component can resume, if any. */
  onSyntaxError(error: ProtocolError, stack: readonly Frame[]): Frame[] | undefined;
}

const TOKEN = /\s*(?:([{}[\]:,])|([\w.+-]{1,400})|\S)/y;
const COMMENT_ENDS: Record<string, string> = { '//': '\n', '/*': '*/' };
const MARKERS = ['//', '/*', '```', '~~~', CLOSING_TAG];
const LINK_LOOKAHEAD = 60;

const SPACE = String.raw`\s{0,40}`;
const QUOTE = `["'“”]`;
const createOptionalMember = (key: string): string =>
  String.raw`(?:${QUOTE}${key}${QUOTE} ?: ?${QUOTE}[\w.-]{0,80}${QUOTE},${SPACE})?`;
const COMPONENT_START = `${createOptionalMember('id')}${QUOTE}component${QUOTE}`;
const MESSAGE_START = `${createOptionalMember('version')}${QUOTE}(?:${MESSAGE_KINDS.join('|')})${QUOTE}`;
/** Longer than any match of the recovery pattern. */
const RECOVERY_LOOKAHEAD = 200;

/** Matches where reading can resume after a syntax error: a component (group 1), a message, or the end of the block. */
function createRecoveryPattern(closingDelimiter: string | undefined): RegExp {
  let end = String.raw`\n[ \t]{0,40}${closingDelimiter}|${closingDelimiter}\r?\n`;
  if (closingDelimiter === CLOSING_TAG) end = CLOSING_TAG;
  // JSON with no delimiters ends at the next paragraph.
  else if (!closingDelimiter) end = String.raw`\n\r?\n[^\s"'“”{}[\]]`;
  return new RegExp(String.raw`\{${SPACE}(?:(${COMPONENT_START})|${MESSAGE_START})|${end}`, 'gi');
}

/**
 * Reads the JSON of a block incrementally, and stops before a closing delimiter or prose. It accepts comments and
 * the strings of `JsonString`. After a syntax error it resumes at the next component or message.
 */
export class JsonReader implements BlockReader {
  isClosed = false;
  readonly #builder: JsonBuilder;
  readonly #recoveryPattern: RegExp;
  #string: JsonString | undefined;
  /** The text that ends the comment being skipped. */
  #commentEnd: string | undefined;
  /** Set while skipping text after a syntax error. */
  #recoveryState: { componentFrames: Frame[] | undefined } | undefined;
  /** The number of characters consumed. */
  #offset = 0;
  /** The offset of the latest top-level value. */
  #valueOffset: number | undefined;
  /** The position of the latest token. */
  #position: Position = { line: 1, column: 1 };

  constructor(
    private readonly closingDelimiter: string | undefined,
    private readonly lines: LineCounter,
    private readonly limits: Limits,
    private readonly listener: JsonListener,
  ) {
    this.#builder = new JsonBuilder((value, stack) => listener.onValue(value, stack));
    this.#recoveryPattern = createRecoveryPattern(closingDelimiter);
  }

  read(buffer: string, start: number): number {
    let index = start;
    while (index < buffer.length && !this.isClosed) {
      const previousState = this.#recoveryState;
      const next = this.#readNext(buffer, index);
      if (next === index && previousState === this.#recoveryState) break;
      this.#offset += next - index;
      index = next;
    }
    return index;
  }

  close(): void {
    this.isClosed = true;
    const { stack } = this.#builder;
    if (stack.length === 0 || this.#recoveryState) return;
    this.#reportSyntaxError(
      this.#string
        ? 'this string has no closing quote, so the block is truncated. Send the missing part'
        : `the block is truncated, with ${stack.length} unclosed bracket(s). Send the missing part, and close every bracket`,
    );
  }

  #readNext(buffer: string, index: number): number {
    if (this.#recoveryState)
      return this.#skipToRecoveryPoint(buffer, index, this.#recoveryState.componentFrames);
    if (this.#commentEnd) return this.#skipComment(buffer, index, this.#commentEnd);
    return this.#string ? this.#readString(buffer, index, this.#string) : this.#readToken(buffer, index);
  }

  #readToken(buffer: string, index: number): number {
    TOKEN.lastIndex = index;
    const match = TOKEN.exec(buffer);
    if (!match) return buffer.length;
    const [, punctuator, bareToken] = match;
    const end = TOKEN.lastIndex;
    const start = end - (bareToken?.length ?? 1);
    this.#position = this.lines.getPosition(buffer, start);
    if (!punctuator && !bareToken) return this.#readOtherCharacter(buffer, start);

    const builder = this.#builder;
    if (builder.stack.length === 0) {
      const isProse = punctuator === '[' ? this.#opensLink(buffer, end) : !punctuator || punctuator === ':';
      this.isClosed = isProse === true;
      if (isProse !== false) return start;
      this.#valueOffset = this.#offset + start - index;
    }
    if (bareToken && end === buffer.length) return start;
    if (this.#exceedsSizeLimit(end - index)) return start;
    if (!(punctuator ? builder.consumePunctuator(punctuator) : builder.consumeBareToken(bareToken!)))
      this.#reportUnexpected(punctuator ? quoteIdentifier(punctuator) : 'unquoted text');
    else if (builder.stack.length > this.limits.maxJsonDepth)
      this.#startRecovery(createLimitError(this.limits, 'maxJsonDepth', builder.stack.length));
    else return end;
    return start;
  }

  /** Whether a `[` after the JSON starts a Markdown link. Returns undefined if it needs more text. */
  #opensLink(buffer: string, start: number): boolean | undefined {
    if (this.#valueOffset === undefined) return false;
    const lookahead = buffer.slice(start, start + LINK_LOOKAHEAD);
    const next = lookahead.trimStart()[0];
    if (!next) return lookahead.length < LINK_LOOKAHEAD ? undefined : false;
    return !'{]/'.includes(next);
  }

  #readOtherCharacter(buffer: string, index: number): number {
    const character = buffer[index]!;
    const isInsideValue = this.#builder.stack.length > 0;
    const isQuote = `"'“”`.includes(character);
    if (isInsideValue && isQuote && this.#builder.acceptsString) {
      this.#string = new JsonString(character, this.closingDelimiter);
      return index + 1;
    }
    const lookahead = buffer.slice(index, index + CLOSING_TAG.length).toLowerCase();
    const marker = MARKERS.find((candidate) => lookahead.startsWith(candidate));
    if (!marker && MARKERS.some((candidate) => candidate.startsWith(lookahead))) return index;
    this.#commentEnd = marker && COMMENT_ENDS[marker];
    if (this.#commentEnd) return index + 2;
    if (marker || !isInsideValue) this.close();
    else this.#reportUnexpected(isQuote ? 'a string' : quoteIdentifier(character));
    return index;
  }

  #skipComment(buffer: string, index: number, commentEnd: string): number {
    const endIndex = buffer.indexOf(commentEnd, index);
    if (endIndex < 0) return Math.max(index, buffer.length - commentEnd.length + 1);
    this.#commentEnd = undefined;
    return endIndex + commentEnd.length;
  }

  #readString(buffer: string, index: number, string: JsonString): number {
    const end = string.read(buffer, index);
    if (string.status === 'unterminated') this.close();
    else if (!this.#exceedsSizeLimit(end - index) && string.status === 'complete') {
      this.#string = undefined;
      this.#builder.addString(string.getValue());
    }
    return end;
  }

  #exceedsSizeLimit(length: number): boolean {
    const { maxMessageBytes } = this.limits;
    if (this.#offset + length - this.#valueOffset! <= maxMessageBytes) return false;
    // Parsing stops at the first character over the limit, so the full size is unknown.
    this.#startRecovery(createLimitError(this.limits, 'maxMessageBytes', maxMessageBytes + 1));
    return true;
  }

  #reportUnexpected(received: string): void {
    this.#reportSyntaxError(
      `expected ${this.#builder.describeExpected()}, received ${received}. Check the quotes, commas and brackets, and send this part again`,
    );
  }

  #reportSyntaxError(cause: string): void {
    const message = `JSON syntax error at ${formatPosition(this.#position)}: ${cause}.`;
    this.#startRecovery(new ProtocolError('VALIDATION_FAILED', message));
  }

  #startRecovery(error: ProtocolError): void {
    const componentFrames = this.listener.onSyntaxError(error, this.#builder.stack);
    this.#recoveryState = { componentFrames: error.code === 'LIMIT_EXCEEDED' ? undefined : componentFrames };
    this.#string = undefined;
  }

  #skipToRecoveryPoint(buffer: string, index: number, componentFrames: Frame[] | undefined): number {
    this.#recoveryPattern.lastIndex = index;
    const match = this.#recoveryPattern.exec(buffer);
    if (!match) return Math.max(index, buffer.length - RECOVERY_LOOKAHEAD);
    const [matchedText, isComponent] = match;
    if (isComponent && !componentFrames) return match.index + matchedText.length;
    this.isClosed = matchedText[0] !== '{';
    this.#builder.stack = isComponent ? componentFrames! : [];
    this.#recoveryState = undefined;
    return match.index;
  }
}
