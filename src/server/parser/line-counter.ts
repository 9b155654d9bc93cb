/** A 1-based position in a model's reply. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export const formatPosition = ({ line, column }: Position): string => `line ${line}, column ${column}`;

/** Tracks positions in a reply, of which only a buffer with the unread text is kept. */
export class LineCounter {
  #line = 1;
  #column = 1;
  /** The index in the buffer that `#line` and `#column` describe. */
  #index = 0;

  /** `index` must not decrease between calls, so that each character is counted once. */
  getPosition(buffer: string, index: number): Position {
    for (; this.#index < index; this.#index++) {
      if (buffer[this.#index] === '\n') [this.#line, this.#column] = [this.#line + 1, 1];
      else this.#column++;
    }
    return { line: this.#line, column: this.#column };
  }

  /** Call before the first `count` characters are removed from `buffer`. */
  discard(buffer: string, count: number): void {
    this.getPosition(buffer, count);
    this.#index -= count;
  }
}
