// RegExp backtracks, so one pattern can block the thread for hours. This matcher simulates an NFA in time
// proportional to text length times pattern size, and uses RegExp only for single characters.
import type { FunctionContext } from '../define';
import { getCached } from './cache';

const MAX_PATTERN_LENGTH = 2_000;
const MAX_STATES = 20_000;

const TOKEN =
  /\((?:\?(?:<?[=!]|:|<\w+>))?|\[(?:\\.|[^\\\]])*\]|\\(?:[pPu]\{[\w=]*\}|u\w{4}|x\w\w|c\w|.)|(?:[*+?]|\{\d+,?\d*\})\??|./gsu;
const QUANTIFIER = /^(?:[*+?]|\{(\d+)(,?)(\d*)\})/;

/** The text's characters, and for each lookaround the positions at which its pattern matches. */
interface Input {
  chars: string[];
  matchEnds: Uint8Array[];
}

/** A state consumes one `char`, or else is an epsilon transition guarded by `assertion`. With no `next`, it accepts. */
interface State {
  next: State[];
  char?: RegExp;
  assertion?: (position: number, input: Input) => unknown;
  visitedAt: number;
}

/** Builds the states for a part of the pattern, which lead to `next`. */
type NfaFragment = (next: State, backward: boolean) => State;

interface Nfa {
  start: State;
  backward: boolean;
}

/** Whether `pattern` matches anywhere in `text`. Throws for a pattern that is malformed, or needs backtracking. */
export function matchesPattern(pattern: string, text: string, context: FunctionContext): boolean {
  if (pattern.length > MAX_PATTERN_LENGTH)
    throwPatternError(`is longer than ${MAX_PATTERN_LENGTH} characters`);
  const nfas = getCached(context, `regex ${pattern}`, () => {
    try {
      return compilePattern(pattern, context);
    } catch (thrown) {
      // The error is cached too, so that each row of a list does not compile the pattern again.
      if (thrown instanceof SyntaxError) return thrown;
      throw thrown;
    }
  });
  if (nfas instanceof SyntaxError) throw nfas;
  const input: Input = { chars: [...text], matchEnds: [] };
  for (const nfa of nfas) input.matchEnds.push(findMatchEnds(nfa, input, context));
  return input.matchEnds.at(-1)!.includes(1);
}

function throwPatternError(reason: string): never {
  throw new SyntaxError(`The pattern ${reason}. Write a plain JavaScript pattern, with no backreferences.`);
}

const isWord = (char = ''): boolean => /\w/.test(char);
const isBoundary = (position: number, { chars }: Input): boolean =>
  isWord(chars[position - 1]) !== isWord(chars[position]);

const ANCHORS: Record<string, State['assertion']> = {
  '^': (position) => position === 0,
  $: (position, { chars }) => position === chars.length,
  '\\b': isBoundary,
  '\\B': (position, input) => !isBoundary(position, input),
};

/** One character or class. Unicode mode rejects `\-` and `[\w-.]`, which models write, so those are rewritten. */
function toRegExp(token: string, flags: string): RegExp {
  const source = token
    .replace(/\\(.)|^[\]{}]$/gsu, (all, char: string = all) =>
      /[a-z\d]/i.test(char) ? all : `\\u{${char.codePointAt(0)!.toString(16)}}`,
    )
    .replace(/(\\[dsw]|\\p\{[\w=]*\})-|(?<!\\)-(?=\\[dswp])/gi, '$1\\-');
  try {
    return new RegExp(source, flags);
  } catch {
    return throwPatternError('has an invalid escape or character class');
  }
}

/** Returns an NFA for each lookaround, innermost first, followed by the NFA of the entire pattern. */
function compilePattern(pattern: string, context: FunctionContext): Nfa[] {
  const source = pattern.replace(/^\(\?i\)/, '');
  const flags = source === pattern ? 'u' : 'ui';
  // RegExp takes long to build a Unicode property's table.
  context.spend(20 * source.length + 3_000 * (source.split(/\\p/i).length - 1));
  const tokens: string[] = source.match(TOKEN) ?? [];
  const nfas: Nfa[] = [];
  let tokenIndex = 0;
  let stateCount = 0;

  function createState(next: State[], char?: RegExp, assertion?: State['assertion']): State {
    if (++stateCount > MAX_STATES) throwPatternError(`expands to more than ${MAX_STATES} states`);
    context.spend(1);
    return { next, char, assertion, visitedAt: 0 };
  }

  function addNfa(fragment: NfaFragment, backward: boolean): number {
    return nfas.push({ start: fragment(createState([]), backward), backward }) - 1;
  }

  function parseAlternatives(end?: string): NfaFragment {
    const branches: NfaFragment[][] = [[]];
    for (let token; (token = tokens[tokenIndex++]) !== end;) {
      if (token === undefined || token === ')') throwPatternError('has unbalanced brackets');
      if (token === '|') branches.push([]);
      else branches.at(-1)!.push(parseQuantifier(parseAtom(token)));
    }
    return (next, backward) =>
      createState(
        branches.map((fragments) =>
          fragments[backward ? 'reduce' : 'reduceRight']<State>(
            (rest, fragment) => fragment(rest, backward),
            next,
          ),
        ),
      );
  }

  function parseAtom(token: string): NfaFragment {
    if (QUANTIFIER.test(token))
      throwPatternError('has a quantifier with nothing before it, or flags other than a leading (?i)');
    let assertion = ANCHORS[token];
    if (token[0] === '(') {
      const inner = parseAlternatives(')');
      if (!/[=!]/.test(token)) return inner;
      // Read backward, a lookahead ends at each position where it matches.
      const index = addNfa(inner, !token.includes('<'));
      const expected = token.includes('=') ? 1 : 0;
      assertion = (position, { matchEnds }) => matchEnds[index]![position] === expected;
    }
    const char = assertion ? undefined : toRegExp(token, flags);
    return (next) => createState([next], char, assertion);
  }

  function parseQuantifier(fragment: NfaFragment): NfaFragment {
    const [quantifier, from, comma, to] = QUANTIFIER.exec(tokens[tokenIndex] ?? '') ?? [];
    if (!quantifier) return fragment;
    tokenIndex++;
    const min = Number(from ?? quantifier === '+');
    const max = quantifier === '?' ? 1 : from && !comma ? min : Number(to || Infinity);
    if (min > max) throwPatternError('has a quantifier whose numbers are out of order');
    return (next, backward) => {
      let first = createState([next]);
      if (max === Infinity) first.next.push(fragment(first, backward));
      else for (let count = min; count < max; count++) first = createState([next, fragment(first, backward)]);
      for (let count = 0; count < min; count++) first = fragment(first, backward);
      return first;
    };
  }

  addNfa(parseAlternatives(), false);
  return nfas;
}

/** Unique for each position of each scan, so that `visitedAt` never needs to be reset. */
let visitId = 0;

/** Marks each position at which a match ends, wherever it began. */
function findMatchEnds({ start, backward }: Nfa, input: Input, context: FunctionContext): Uint8Array {
  const { chars } = input;
  const ends = new Uint8Array(chars.length + 1);
  let activeStates: State[] = [];
  for (let count = 0; count <= chars.length; count++) {
    const position = backward ? chars.length - count : count;
    const char = chars[backward ? position - 1 : position];
    const nextStates: State[] = [];
    let stepCount = 0;
    visitId++;
    for (let state: State | undefined = start; state; state = activeStates.pop(), stepCount++) {
      if (state.visitedAt === visitId) continue;
      state.visitedAt = visitId;
      if (state.char) {
        if (char && state.char.test(char)) nextStates.push(state.next[0]!);
      } else if (!state.next.length) ends[position] = 1;
      else if (!state.assertion || state.assertion(position, input))
        for (const next of state.next) activeStates.push(next);
    }
    context.spend(stepCount / 4);
    activeStates = nextStates;
  }
  return ends;
}
