import { CLOSING_TAG } from '../parser/delimiters';

const SPECIAL_CHARACTER = /["'“”\\\n]/g;
const LOOKAHEAD = 60;

/** Reads one string incrementally. Beyond JSON it accepts single quotes, smart quotes and literal line breaks. */
export class JsonString {
  /** `unterminated` means that the block ended inside the string. */
  status: 'open' | 'complete' | 'unterminated' = 'open';
  /** The text so far, with its escape sequences. */
  #source = '';
  /** Whether the string contains an open code fence, which the next fence closes. */
  #inCodeBlock = false;
  /** The number of unclosed “ quotes in the text. */
  #quoteDepth = 0;

  constructor(
    private readonly quote: string,
    private readonly closingDelimiter: string | undefined,
  ) {}

  /** Reads up to and including the next special character. Returns the index at which it stopped. */
  read(buffer: string, start: number): number {
    SPECIAL_CHARACTER.lastIndex = start;
    const index = SPECIAL_CHARACTER.exec(buffer)?.index ?? buffer.length;
    const character = buffer[index];
    let end = index;
    if (character === '\\') end += index + 1 < buffer.length ? 2 : 0;
    else if (character === '\n') end += this.#continuesOnNextLine(buffer, index) ? 1 : 0;
    else if (character) {
      const isClosing = this.#isClosingQuote(buffer, index);
      if (isClosing) this.status = 'complete';
      else if (isClosing === false) end++;
    }
    this.#source += buffer.slice(start, end);
    return this.status === 'complete' ? end + 1 : end;
  }

  /** An escape sequence that JSON lacks is usually a regular expression's, such as `\d`, so it keeps its backslash. */
  getValue(): string {
    return this.#source.replace(/\\(?:u[\da-fA-F]{4}|["'“”\\/bfnrt])/g, (escape) =>
      `'“”`.includes(escape[1]!) ? escape[1]! : (JSON.parse(`"${escape}"`) as string),
    );
  }

  /** Returns undefined if it needs more text. */
  #isClosingQuote(buffer: string, index: number): boolean | undefined {
    const character = buffer[index];
    if (this.quote === '"' || this.quote === "'" || character === "'") return character === this.quote;
    // Smart quotes also occur in the text itself, so the delimiter is the one that JSON punctuation follows.
    const lookahead = buffer.slice(index + 1, index + 1 + LOOKAHEAD);
    const next = /[^ \t]/.exec(lookahead)?.[0];
    if (!next && lookahead.length < LOOKAHEAD) return undefined;
    const closesQuotation = character === '”' && this.#quoteDepth > 0;
    if (!closesQuotation && /[,:}\]\r\n]/.test(next ?? '')) return true;
    if (closesQuotation) this.#quoteDepth--;
    else if (character === '“') this.#quoteDepth++;
    return false;
  }

  /** Returns false if the next line closes the block, or if more text is needed to tell. */
  #continuesOnNextLine(buffer: string, index: number): boolean {
    const { closingDelimiter } = this;
    if (!closingDelimiter) return true;
    const lookahead = buffer.slice(index + 1, index + 1 + LOOKAHEAD);
    const line = lookahead.replace(/^[ \t]+/, '');
    if (lookahead.length < LOOKAHEAD && closingDelimiter.startsWith(line)) return false;
    if (!line.startsWith(closingDelimiter)) return true;
    const opensCodeBlock =
      closingDelimiter !== CLOSING_TAG && /\w/.test(line.charAt(closingDelimiter.length));
    if (!opensCodeBlock && !this.#inCodeBlock) this.status = 'unterminated';
    this.#inCodeBlock = opensCodeBlock;
    return this.status === 'open';
  }
}
