import { createLimitError, type Limits } from '../../protocol/limits';
import type { BlockReader } from '../parser/block-splitter';
import { CLOSING_TAG } from '../parser/delimiters';
import type { LineCounter, Position } from '../parser/line-counter';
import type { StatementParser } from './statement-parser';
import type { Token } from './tokens';

interface ReaderOptions {
  closingDelimiter: string;
  lines: LineCounter;
  limits: Limits;
  parser: StatementParser;
  onProse(text: string): void;
}

interface OpenString {
  readonly closingQuote: string;
  readonly isRaw: boolean;
  /** The text so far, with its escape sequences. */
  source: string;
}

// Token lengths are bounded, so that a token that arrives in many chunks is not rescanned without limit.
const TOKEN_PATTERNS = Object.entries({
  path: /\$(?:[\p{XIDC}~]|\/(?![/*])|[-.](?=\p{XIDC})){0,400}/uy,
  number: /[+-]?\.?\d(?:[\w.]|(?<=[eE])[+-]){0,400}/y,
  check: /\?[\p{XIDS}_]\p{XIDC}{0,400}/uy,
  name: /@?[\p{XIDS}_]\p{XIDC}{0,400}/uy,
}) as [Token['type'], RegExp][];
const PARTIAL_TOKEN_END = /^[-./]?[\ud800-\udbff]?$/;
const PARTIAL_TOKEN = /^(?:[rR]?"{1,2}|[-+?@/]?\.?[\ud800-\udbff]?|`{1,2}|~{1,2}|<\/?(?:a(?:2u?)?)?)$/i;
const OPENING_QUOTE = /^(?:([rR]?)("""|")|['“”])/;
const STRING_SPECIAL_CHARACTER = /["'”\\\n]/g;
const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };
const LINE_END = /\n|<\/a2ui/gi;
const BLOCK_COMMENT_END = /\*\//g;

const LINE_LOOKAHEAD = 80;
/** A line that is more likely to be code than the continuation of a string. */
const CODE_LINE = /^\s*(?:\w+\s*=\s*(?:["[{]|\w+\()|\$\/[\w/]*\s*=|[A-Z]\w*\(["[$A-Z]|[)\]]+,?\s*$)/;
const PROSE_LINE = /^\p{L}[\p{L}'’]*(?:[,:]? \p{L}+[\s,.!?:'’]|[.!]\s)/u;

/** Tokenizes an Express block incrementally, and passes the tokens to a `StatementParser`. */
export class ExpressReader implements BlockReader {
  isClosed = false;
  #string: OpenString | undefined;
  /** Set inside a comment, a line of prose, or the rest of a block that exceeded the size limit. */
  #skipped: { endPattern: RegExp; isProse?: boolean } | undefined;
  #remainingLength: number;
  #startsLine = true;
  #isLast = false;
  /** The position of the latest token. */
  #position: Position = { line: 1, column: 1 };

  constructor(private readonly options: ReaderOptions) {
    this.#remainingLength = options.limits.maxMessageBytes;
  }

  read(buffer: string, start: number, isLast: boolean): number {
    const { limits, parser, closingDelimiter } = this.options;
    const allowed = buffer.slice(0, start + this.#remainingLength);
    const isTooLong = allowed.length < buffer.length;
    this.#isLast = isLast && !isTooLong;
    let index = start;
    while (index < allowed.length && !this.isClosed) {
      const [previousSkipped, previousString] = [this.#skipped, this.#string];
      const next = this.#readNext(allowed, index);
      if (next === index && previousSkipped === this.#skipped && previousString === this.#string) break;
      index = next;
    }
    this.#remainingLength -= index - start;
    if (!isTooLong || this.isClosed) return index;

    // Parsing stops at the first character over the limit, so the full size is unknown.
    parser.abort(createLimitError(limits, 'maxMessageBytes', limits.maxMessageBytes + 1));
    this.#string = undefined;
    this.#skipped = { endPattern: new RegExp(closingDelimiter, 'gi') };
    this.#remainingLength = Infinity;
    return this.read(buffer, index, isLast);
  }

  close(): void {
    this.isClosed = true;
    this.options.parser.endTruncated(this.#position, this.#string !== undefined);
  }

  #readNext(buffer: string, index: number): number {
    if (this.#string) return this.#readString(buffer, index, this.#string);
    if (this.#skipped) return this.#skipText(buffer, index);
    const character = buffer[index]!;
    if (/[\s;]/.test(character)) {
      this.#startsLine ||= character === '\n' || character === ';';
      return index + 1;
    }
    this.#position = this.options.lines.getPosition(buffer, index);
    if ('()[]{},:='.includes(character)) return index + this.#emitToken('punctuator', character);

    const lookahead = buffer.slice(index, index + CLOSING_TAG.length);
    if (!this.#isLast && PARTIAL_TOKEN.test(lookahead)) return index;
    if (this.#startsLine && this.options.parser.isBetweenStatements) {
      const line = this.#peekLine(buffer, index, /[=(\n<]/);
      if (line === undefined) return index;
      if (PROSE_LINE.test(`${line}\n`)) return this.#startSkipping(index, LINE_END, true);
    }
    const quote = OPENING_QUOTE.exec(lookahead);
    if (!quote) return this.#readBareToken(buffer, index) ?? this.#readSymbol(lookahead, index);
    const closingQuote = quote[2] ?? (character === "'" ? "'" : '”');
    this.#string = { closingQuote, isRaw: Boolean(quote[1]), source: '' };
    return index + quote[0].length;
  }

  #readBareToken(buffer: string, index: number): number | undefined {
    for (const [type, pattern] of TOKEN_PATTERNS) {
      pattern.lastIndex = index;
      const lexeme = pattern.exec(buffer)?.[0];
      if (!lexeme) continue;
      const end = index + lexeme.length;
      if (!this.#isLast && PARTIAL_TOKEN_END.test(buffer.slice(end, end + 3))) return index;
      this.#emitToken(type, type === 'path' || type === 'check' ? lexeme.slice(1) : lexeme);
      return end;
    }
    return undefined;
  }

  #readSymbol(lookahead: string, index: number): number {
    const isFence = /^(```|~~~)/.test(lookahead);
    if (/^<\/?a2ui/i.test(lookahead) || (isFence && this.options.closingDelimiter[0] === lookahead[0])) {
      this.isClosed = true;
      this.options.parser.end(this.#position);
      return index;
    }
    // A fence inside the tags is redundant. Its label is skipped with it.
    if (isFence || /^(#|\/\/|--)/.test(lookahead)) return this.#startSkipping(index + 1, LINE_END);
    if (lookahead.startsWith('/*')) return this.#startSkipping(index + 2, BLOCK_COMMENT_END);
    return index + (lookahead[0] === '`' ? 1 : this.#emitToken('invalid', lookahead[0]!));
  }

  #startSkipping(index: number, endPattern: RegExp, isProse = false): number {
    this.#skipped = { endPattern, isProse };
    return index;
  }

  #skipText(buffer: string, index: number): number {
    const { endPattern, isProse } = this.#skipped!;
    endPattern.lastIndex = index;
    const match = endPattern.exec(buffer);
    let end = this.#isLast ? buffer.length : Math.max(index, buffer.length - 10);
    if (match) {
      this.#skipped = undefined;
      this.#startsLine ||= match[0] === '\n';
      end = match.index + (match[0] === '\n' || match[0] === '*/' ? match[0].length : 0);
    }
    if (isProse && end > index) this.options.onProse(buffer.slice(index, end));
    return end;
  }

  #readString(buffer: string, start: number, string: OpenString): number {
    const { closingQuote, isRaw } = string;
    STRING_SPECIAL_CHARACTER.lastIndex = start;
    const index = STRING_SPECIAL_CHARACTER.exec(buffer)?.index ?? buffer.length;
    string.source += buffer.slice(start, index);
    if (buffer.startsWith(closingQuote, index)) {
      this.#emitString(string);
      return index + closingQuote.length;
    }
    const length = buffer[index] === '\\' && !isRaw ? 2 : 1;
    const isPartialQuote = buffer[index] === '"' && index + closingQuote.length > buffer.length;
    if (index + length > buffer.length || isPartialQuote) return index;
    if (buffer[index] === '\n' && closingQuote !== '"""') {
      const nextLine = closingQuote === '"' ? this.#peekLine(buffer, index + 1, /["\n]/) : '';
      if (nextLine === undefined) return index;
      const endsBlock = nextLine.trimStart().startsWith(this.options.closingDelimiter);
      if (closingQuote !== '"' || endsBlock || CODE_LINE.test(nextLine))
        return this.#endUnterminated(string, index);
    }
    string.source += buffer.slice(index, index + length);
    return index + length;
  }

  /** Ends a string at its line, and reads the brackets that it swallowed as code, so that later lines parse. */
  #endUnterminated(string: OpenString, index: number): number {
    let end = string.source.length;
    while (end > 0 && /[\s,)\]}]/.test(string.source[end - 1]!)) end--;
    this.options.parser.reportSyntaxError(this.#position, 'this string has no closing quote');
    this.#emitString({ ...string, source: string.source.slice(0, end) });
    for (const character of string.source.slice(end).replace(/\s/g, ''))
      this.#emitToken('punctuator', character);
    return index;
  }

  #emitString({ source, closingQuote, isRaw }: OpenString): void {
    this.#string = undefined;
    let text = source.replaceAll('\r\n', '\n');
    if (closingQuote === '"') text = text.replace(/^\n+|(?<!\n)\n+$/g, '');
    if (!isRaw) {
      text = text.replace(/\\([nrt\\"'])/g, (escape, character: string) =>
        character === "'" && closingQuote !== "'" ? escape : (ESCAPES[character] ?? character),
      );
    }
    this.#emitToken('string', text);
  }

  /** Returns the text from `start` through the first match of `endPattern`, or undefined if it needs more text. */
  #peekLine(buffer: string, start: number, endPattern: RegExp): string | undefined {
    const lookahead = buffer.slice(start, start + LINE_LOOKAHEAD);
    const end = lookahead.search(endPattern);
    if (end >= 0) return lookahead.slice(0, end + 1);
    return this.#isLast || lookahead.length === LINE_LOOKAHEAD ? lookahead : undefined;
  }

  /** Returns the length of `text`. */
  #emitToken(type: Token['type'], text: string): number {
    this.options.parser.push({ type, text, position: this.#position, startsLine: this.#startsLine });
    this.#startsLine = false;
    return text.length;
  }
}
