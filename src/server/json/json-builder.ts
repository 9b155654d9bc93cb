import type { Json } from '../../protocol/json';
import type { OpenContainer } from '../parser/data-chunker';

export interface Frame extends OpenContainer {
  expects: 'key' | 'colon' | 'value' | 'comma';
}

const NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i;
const KEYWORDS = new Map<string, Json>(
  Object.entries({ true: true, false: false, null: null, True: true, False: false, None: null }),
);

/**
 * Builds JSON values from tokens. It also accepts trailing commas, unquoted keys, Python keywords, and a missing
 * comma before a key or an object. The `consume` methods return false for an unexpected token.
 */
export class JsonBuilder {
  stack: Frame[] = [];

  /** `onValue` receives each complete value before it is added to the last frame of `stack`. */
  constructor(private readonly onValue: (value: Json, stack: readonly Frame[]) => void) {}

  consumePunctuator(punctuator: string): boolean {
    const frame = this.stack.at(-1);
    const inArray = Array.isArray(frame?.value);
    if (punctuator === '{' || punctuator === '[') {
      if (frame && frame.expects !== 'value' && !(inArray && punctuator === '{')) return false;
      this.stack.push(
        punctuator === '{'
          ? { value: {}, key: '', expects: 'key' }
          : { value: [], key: '', expects: 'value' },
      );
    } else if (!frame) {
      return true;
    } else if (punctuator === ':' || punctuator === ',') {
      if (frame.expects !== (punctuator === ':' ? 'colon' : 'comma')) return false;
      frame.expects = punctuator === ':' || inArray ? 'value' : 'key';
    } else {
      if (inArray ? punctuator !== ']' : punctuator !== '}' || !this.#acceptsKey(frame)) return false;
      this.#addValue(this.stack.pop()!.value);
    }
    return true;
  }

  /** Whether the next token can be a string. */
  get acceptsString(): boolean {
    const frame = this.stack.at(-1)!;
    return frame.expects === 'value' || this.#acceptsKey(frame);
  }

  /** Describes the tokens that can come next, for an error message. */
  describeExpected(): string {
    const { value, expects } = this.stack.at(-1)!;
    if (expects === 'comma') return Array.isArray(value) ? '"," or "]"' : '"," or "}"';
    return { key: 'a quoted key or "}"', colon: '":"', value: 'a value' }[expects];
  }

  addString(string: string): void {
    const frame = this.stack.at(-1)!;
    if (frame.expects === 'value') return this.#addValue(string);
    frame.key = string;
    frame.expects = 'colon';
  }

  consumeBareToken(token: string): boolean {
    const { expects } = this.stack.at(-1)!;
    const value = NUMBER.test(token) && Number.isFinite(Number(token)) ? Number(token) : KEYWORDS.get(token);
    if (expects === 'key') this.addString(token);
    else if (expects === 'value' && value !== undefined) this.#addValue(value);
    else return false;
    return true;
  }

  #acceptsKey({ value, expects }: Frame): boolean {
    return expects === 'key' || (expects === 'comma' && !Array.isArray(value));
  }

  #addValue(value: Json): void {
    this.onValue(value, this.stack);
    const frame = this.stack.at(-1);
    if (!frame) return;
    if (Array.isArray(frame.value)) frame.value.push(value);
    else if (frame.key !== '__proto__') frame.value[frame.key] = value;
    frame.expects = 'comma';
  }
}
