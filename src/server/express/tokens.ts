import { quoteIdentifier } from '../../protocol/errors';
import type { Position } from '../parser/line-counter';
import type { ExpressNode } from './syntax-tree';

export interface Token {
  readonly type: 'punctuator' | 'name' | 'check' | 'path' | 'string' | 'number' | 'invalid';
  /** Without the `?` of a check, the `$` of a path, or the quotes and escapes of a string. */
  readonly text: string;
  readonly position: Position;
  readonly startsLine: boolean;
}

export const KEYWORDS = new Map<string, boolean | null>(
  Object.entries({ true: true, false: false, null: null, True: true, False: false, None: null }),
);
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export const isPunctuator = (token: Token, characters: string): boolean =>
  token.type === 'punctuator' && characters.includes(token.text);

/** Names a token by its type if its text could be user data. */
export function describeToken({ type, text }: Token): string {
  return type === 'string' || type === 'number'
    ? `a ${type}`
    : quoteIdentifier(type === 'path' ? `$${text}` : text);
}

export function createLeafNode({ type, text, position }: Token): ExpressNode | undefined {
  if (type === 'string') return { type: 'literal', value: text, position };
  if (type === 'path') return { type: 'path', pointer: text, position };
  if (type === 'check') return { type: 'check', name: text, items: [], isOpen: false, position };
  if (type === 'number' && NUMBER.test(text) && Number.isFinite(Number(text)))
    return { type: 'literal', value: Number(text), position };
  if (type !== 'name') return undefined;
  const value = KEYWORDS.get(text);
  return value === undefined
    ? { type: 'variable', name: text, position }
    : { type: 'literal', value, position };
}
