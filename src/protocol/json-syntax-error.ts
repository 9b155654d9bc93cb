const WHITESPACE = /[ \t\r\n]*/y;
// eslint-disable-next-line no-control-regex -- JSON forbids control characters in strings.
const STRING_CHARACTERS = /[^"\\\u0000-\u001f]*/y;
const ESCAPE = /\\(?:["\\/bfnrt]|u[\da-fA-F]{4})/y;
const SCALAR = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;

/**
 * Returns the line, column and cause of the first syntax error in `text`, which starts at line `firstLine`.
 * The messages of `JSON.parse` differ between engines, often lack a position, and may quote a secret.
 */
export function describeJsonSyntaxError(text: string, firstLine: number): string {
  const { index, expected } = findSyntaxError(text);
  const lines = text.slice(0, index).split(/\r\n?|\n/);
  const position = `line ${firstLine + lines.length - 1}, column ${lines.at(-1)!.length + 1}`;
  return `Invalid JSON at ${position}: expected ${expected}${index < text.length ? '' : ', but the input ended'}.`;
}

function findSyntaxError(text: string): { index: number; expected: string } {
  const closingBrackets: string[] = [];
  let index = 0;
  const skipPattern = (pattern: RegExp): boolean => {
    pattern.lastIndex = index;
    const isMatch = pattern.test(text);
    if (isMatch) index = pattern.lastIndex;
    return isMatch;
  };
  const skipCharacter = (character: string): boolean => {
    skipPattern(WHITESPACE);
    const isMatch = text[index] === character;
    if (isMatch) index++;
    return isMatch;
  };
  const skipRestOfString = (): boolean => {
    while (skipPattern(STRING_CHARACTERS) && skipPattern(ESCAPE));
    return text[index] === '"' && skipCharacter('"');
  };
  const endOfString = 'a closing quote or a valid escape sequence';

  for (;;) {
    if (closingBrackets.at(-1) === '}') {
      if (!skipCharacter('"')) return { index, expected: 'a property name in double quotes' };
      if (!skipRestOfString()) return { index, expected: endOfString };
      if (!skipCharacter(':')) return { index, expected: '":"' };
    }
    const closingBracket = skipCharacter('{') ? '}' : skipCharacter('[') ? ']' : undefined;
    if (closingBracket) {
      if (!skipCharacter(closingBracket)) {
        closingBrackets.push(closingBracket);
        continue;
      }
    } else if (skipCharacter('"')) {
      if (!skipRestOfString()) return { index, expected: endOfString };
    } else if (!skipPattern(SCALAR)) return { index, expected: 'a value' };

    while (closingBrackets.length && skipCharacter(closingBrackets.at(-1)!)) closingBrackets.pop();
    skipPattern(WHITESPACE);
    if (!closingBrackets.length) return { index, expected: 'the end of the input' };
    if (!skipCharacter(',')) return { index, expected: `"," or "${closingBrackets.at(-1)}"` };
  }
}
