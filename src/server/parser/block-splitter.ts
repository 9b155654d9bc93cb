import type { A2uiFormat } from '../options';
import { LOOKAHEAD, readDelimiter, type ScannerState } from './delimiters';
import { LineCounter } from './line-counter';

/** Reads the content of one block. */
export interface BlockReader {
  /** True once the content has ended. The closing delimiter is left unread. */
  readonly isClosed: boolean;
  /** Reads `buffer` from `start`, and returns the index at which it stopped. `isLast` means that no more text follows. */
  read(buffer: string, start: number, isLast: boolean): number;
  /** Call if the reply ends before the content does. */
  close(): void;
}

interface SplitterOptions {
  isComponent(name: string): boolean;
  onProse(text: string): void;
  createReader(format: A2uiFormat, closingDelimiter: string | undefined, lines: LineCounter): BlockReader;
}

const DELIMITER_START = /[`~<[{-]/g;
const NON_WHITESPACE = /\S/g;

function findIndex(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.exec(text)?.index ?? text.length;
}

/** Separates prose from A2UI blocks in one streamed reply. */
export class BlockSplitter {
  /** Text that cannot be classified until more arrives. */
  #unread = '';
  #reader: BlockReader | undefined;
  readonly #lines = new LineCounter();
  readonly #state: ScannerState;

  constructor(private readonly options: SplitterOptions) {
    const { isComponent } = options;
    this.#state = { isComponent, inInlineCode: false, startsLine: true, followsBlock: false };
  }

  push(text: string, isLast = false): void {
    const buffer = this.#unread + text;
    let index = 0;
    while (index < buffer.length) {
      const reader = this.#reader;
      const next = reader ? reader.read(buffer, index, isLast) : this.#readProse(buffer, index, isLast);
      if (reader?.isClosed) this.#reader = undefined;
      if (next === index && reader === this.#reader) break;
      index = next;
    }
    this.#lines.discard(buffer, index);
    this.#unread = buffer.slice(index);
  }

  end(): void {
    this.push('', true);
    this.#reader?.close();
  }

  #readProse(buffer: string, index: number, isLast: boolean): number {
    const state = this.#state;
    // White space after a block would become an empty text part.
    const start = state.followsBlock ? findIndex(NON_WHITESPACE, buffer, index) : index;
    if (start > index) return start;
    const end = findIndex(DELIMITER_START, buffer, index);
    if (end > index) return this.#emitProse(buffer, index, end);

    const lookahead = buffer.slice(index, index + LOOKAHEAD);
    const isFull = lookahead.length === LOOKAHEAD;
    // The end of the reply also ends a line.
    const delimiter = readDelimiter(isLast && !isFull ? `${lookahead}\n` : lookahead, state);
    if (!delimiter)
      return isLast || isFull ? this.#emitProse(buffer, index, index + lookahead.length) : index;
    Object.assign(state, delimiter.changes);
    if (delimiter.type === 'prose') return this.#emitProse(buffer, index, index + delimiter.length);
    Object.assign(state, { startsLine: true, followsBlock: true, inInlineCode: false });
    if (delimiter.type === 'opening')
      this.#reader = this.options.createReader(delimiter.format, state.closingDelimiter, this.#lines);
    return index + delimiter.length;
  }

  #emitProse(buffer: string, start: number, end: number): number {
    const state = this.#state;
    const prose = buffer.slice(start, end);
    const trimmedLength = prose.trimEnd().length;
    state.startsLine = prose.includes('\n', trimmedLength) || (trimmedLength === 0 && state.startsLine);
    state.inInlineCode &&= !prose.includes('\n');
    state.followsBlock = false;
    this.options.onProse(prose);
    return end;
  }
}
