import { toNumber } from '../../catalog/read-value';
import { ProtocolError } from '../../protocol/errors';
import { getOwnProperty, type Json } from '../../protocol/json';
import { assertWithinLimit, type Limits } from '../../protocol/limits';

const OPENING = /\\?\$\{/g;
const SPACE = /\s*/y;
const NAME = /[\p{XID_Continue}/.@~+-]+/uy;
const KEYWORDS: Record<string, Json> = { true: true, false: false, null: '' };
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

/** Splits a string with `${…}` into plain text and expressions in their JSON form. */
export function parseTemplate(text: string, limits: Limits): Json[] {
  let index = 0;

  const throwSyntaxError = (expected: string): never => {
    throw new ProtocolError(
      'EXPRESSION_ERROR',
      `Expected ${expected} at character ${index + 1}. Inside \${…}, write a path, a literal or name(argument: value).`,
    );
  };
  const readPattern = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = index;
    const found = pattern.exec(text)?.[0];
    index += found?.length ?? 0;
    return found;
  };
  const acceptToken = (token: string): boolean => {
    readPattern(SPACE);
    const found = text.startsWith(token, index);
    if (found) index += token.length;
    return found;
  };
  const expectToken = (token: string): boolean => acceptToken(token) || throwSyntaxError(`"${token}"`);
  const readName = (): string => readPattern(NAME) ?? throwSyntaxError('a name');

  const readString = (quote: string): string => {
    let value = '';
    for (; text[index] !== quote; index++) {
      const character = text[index] ?? throwSyntaxError('a closing quote');
      value += character === '\\' ? (ESCAPES[text[++index]!] ?? text[index]) : character;
    }
    index++;
    return value;
  };
  const readCall = (name: string, depth: number): Json => {
    const args: [string, Json][] = [];
    while (!acceptToken(')')) {
      const key = readName();
      expectToken(':');
      args.push([key, readExpression(depth + 1)]);
      if (!acceptToken(',') && text[index] !== ')') throwSyntaxError('"," or ")"');
    }
    return { '@call': name, args: Object.fromEntries(args) };
  };
  const readExpression = (depth: number): Json => {
    assertWithinLimit(limits, 'maxExpressionDepth', depth);
    if (acceptToken('${')) return readInterpolation(depth + 1);
    if (acceptToken('"') || acceptToken("'")) return readString(text[index - 1]!);
    const name = readName();
    return acceptToken('(')
      ? readCall(name, depth)
      : (getOwnProperty(KEYWORDS, name) ?? toNumber(name) ?? { '@path': name });
  };
  const readInterpolation = (depth: number): Json => {
    if (acceptToken('}')) return '';
    const value = readExpression(depth);
    expectToken('}');
    return value;
  };

  const parts: Json[] = [];
  for (;;) {
    OPENING.lastIndex = index;
    const opening = OPENING.exec(text);
    parts.push(text.slice(index, opening?.index));
    if (!opening) return parts.filter((part) => part !== '');
    index = OPENING.lastIndex;
    parts.push(opening[0] === '${' ? readInterpolation(1) : '${');
  }
}
