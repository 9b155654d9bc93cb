import type { A2uiFormat } from '../options';
import { detectFormat, startsWithExpress, startsWithJsonMessage } from './detect-format';

/** The common prefix of `</a2ui>` and `</a2ui-json>`. Either tag closes a block. */
export const CLOSING_TAG = '</a2ui';

/** The maximum lookahead from a delimiter, so that no text is buffered for long or scanned many times. */
export const LOOKAHEAD = 400;

/** The context of a position in a reply. */
export interface ScannerState {
  readonly isComponent: (name: string) => boolean;
  /** The fence of the enclosing code block, if that is not A2UI. */
  codeFence?: string;
  /** What closes the enclosing A2UI block. A model may write prose in a block, or never close it. */
  closingDelimiter?: string;
  /** The backticks or fence that preceded the opening tag. Their counterpart is removed too. */
  wrapper?: string;
  inInlineCode: boolean;
  startsLine: boolean;
  /** Whether only white space has followed a block's content or its closing delimiter. */
  followsBlock: boolean;
}

/** What the first `length` characters are, and how they change the scanner's state. */
export type Delimiter = { length: number; changes?: Partial<ScannerState> } & (
  { type: 'prose' | 'closing' } | { type: 'opening'; format: A2uiFormat }
);

const ONE_CHARACTER: Delimiter = { type: 'prose', length: 1 };
const TAG = /^<(\/?)a2ui(?:([-_]json)|[-_]express)?(?:\s[^<>]*)?>/i;
const PARTIAL_TAG = /^<\/?a2ui[\w-]{0,8}(?:\s[^<>]*)?$/i;
/** The line that separates prose from JSON in the prompts of the A2UI project's v0.8 sample agents. */
const JSON_SEPARATOR = '---a2ui_JSON---';
const A2UI_LABEL = /^((json|application)\W+)?a2ui/i;
const PLAIN_LABEL = /^(express|text|txt|plaintext)?$/i;

function createOpening(format: A2uiFormat, length: number, closingDelimiter?: string): Delimiter {
  return { type: 'opening', format, length, changes: { closingDelimiter } };
}

function createClosing(length: number): Delimiter {
  return { type: 'closing', length, changes: { closingDelimiter: undefined } };
}

function readTag(text: string, state: ScannerState, isFull: boolean): Delimiter | undefined {
  const match = TAG.exec(text);
  if (!match) {
    const isPartial = '<a2ui'.startsWith(text.replace('</', '<').toLowerCase()) || PARTIAL_TAG.test(text);
    return isPartial && !isFull ? undefined : ONE_CHARACTER;
  }
  const [tag, slash, jsonSuffix] = match;
  if (slash) return state.closingDelimiter === CLOSING_TAG ? createClosing(tag.length) : ONE_CHARACTER;
  const rest = text.slice(tag.length);
  const format = detectFormat(rest);
  if (format) return createOpening(format, tag.length, CLOSING_TAG);
  if (format === undefined && !isFull) return undefined;
  // A tag within a sentence is a mention. One on its own line opens a block, whatever follows it.
  const isOwnLine = state.startsLine && /^[ \t]*[\r\n]/.test(rest);
  return isOwnLine ? createOpening(jsonSuffix ? 'json' : 'express', tag.length, CLOSING_TAG) : ONE_CHARACTER;
}

function readSeparator(text: string, { startsLine }: ScannerState): Delimiter | undefined {
  if (!startsLine) return ONE_CHARACTER;
  if (text.startsWith(JSON_SEPARATOR)) return { type: 'closing', length: JSON_SEPARATOR.length };
  return JSON_SEPARATOR.startsWith(text) ? undefined : ONE_CHARACTER;
}

/** Recognizes A2UI JSON with no delimiters, and JSON that resumes after prose inside a block. */
function readBracket(text: string, state: ScannerState, isFull: boolean): Delimiter | undefined {
  const isMessage = !state.inInlineCode && startsWithJsonMessage(text, state.isComponent);
  if (isMessage === undefined && !isFull) return undefined;
  return isMessage ? createOpening('json', 0, state.closingDelimiter) : ONE_CHARACTER;
}

/** Returns the format of a fenced block's `content`, or false if it is ordinary code. */
function detectFencedFormat(
  label: string,
  content: string,
  state: ScannerState,
): A2uiFormat | false | undefined {
  if (A2UI_LABEL.test(label)) {
    if (!/^[\r\n[{]/.test(content)) return false;
    // The fence that closes an empty block must not be skipped as a prefix.
    const format = /^\s*`/.test(content) ? false : detectFormat(content);
    return format === false ? 'json' : format;
  }
  const isJson = startsWithJsonMessage(content, state.isComponent);
  const isExpress = PLAIN_LABEL.test(label) && startsWithExpress(content, state.isComponent);
  if (isJson || isExpress) return isJson ? 'json' : 'express';
  return isJson === undefined || isExpress === undefined ? undefined : false;
}

function readFence(text: string, state: ScannerState, isFull: boolean): Delimiter | undefined {
  const { closingDelimiter, wrapper, startsLine, followsBlock } = state;
  const [opener, fence = '', info = ''] = /^(`+|~+)([^`\r\n[{<]*)/.exec(text)!;
  const { length } = fence;
  if (length === text.length) return undefined;
  const isWrapperEnd = wrapper?.[0] === fence[0] && (followsBlock || (startsLine && wrapper!.length >= 3));
  if (isWrapperEnd && !closingDelimiter && !/^[a-z]/.test(info))
    return { type: 'closing', length, changes: { wrapper: undefined } };

  const mayClose = length >= 3 && startsLine && closingDelimiter?.[0] === fence[0];
  // Prose may follow a closing fence on its line, but a language name opens another block.
  if (mayClose && /^[^a-z]/.test(info)) return createClosing(length);
  const rest = text.slice(opener.length);
  if (length >= 3 && !rest) return undefined;

  const tagIndex = length < 3 ? length : text.length - rest.trimStart().length;
  const mayWrap = length < 3 ? fence[0] === '`' && !state.inInlineCode : !mayClose && !/\S\s+\S/.test(info);
  if (mayWrap && tagIndex === text.length) return undefined;
  if (mayWrap && text[tagIndex] === '<') {
    const tag = readTag(text.slice(tagIndex), { ...state, startsLine: length >= 3 }, isFull);
    if (!tag) return undefined;
    if (tag.type === 'opening')
      return { ...tag, length: tagIndex + tag.length, changes: { ...tag.changes, wrapper: fence } };
  }
  if (length < 3)
    return { type: 'prose', length, changes: { inInlineCode: state.inInlineCode !== (fence[0] === '`') } };
  // A fence inside the tags is redundant.
  if (closingDelimiter === CLOSING_TAG && followsBlock)
    return createOpening('json', opener.length, CLOSING_TAG);

  const label = info.trim();
  // Within a line, several words after a fence are a sentence.
  const isLabel = (startsLine || !/\s/.test(label)) && !(mayClose && !label);
  const format = isLabel && detectFencedFormat(label, rest, state);
  if (format) return createOpening(format, opener.length, fence.slice(0, 10));
  if (format === undefined && !isFull) return undefined;
  if (format === undefined && A2UI_LABEL.test(label)) return createOpening('express', opener.length, '```');

  const namesLanguage = /^[\r\n]/.test(rest) && /^[\w+-]+\s*$/.test(info);
  if (mayClose && !namesLanguage) return createClosing(length);
  if (!startsLine && !namesLanguage) return { type: 'prose', length };
  // Another backtick on the same line makes this inline code.
  const next = /[`\r\n]/.exec(rest)?.[0];
  if (!next) return undefined;
  return {
    type: 'prose',
    length,
    changes: next === '`' ? {} : { codeFence: fence, closingDelimiter: undefined },
  };
}

/** Inside an ordinary code block, only a fence that ends its line closes it. */
function readCodeFenceEnd(text: string, codeFence: string): Delimiter | undefined {
  if (text[0] !== codeFence[0]) return ONE_CHARACTER;
  const [padded, fence = ''] = /^(`+|~+)[ \t]*/.exec(text)!;
  const prose: Delimiter = { type: 'prose', length: fence.length };
  if (fence.length < codeFence.length) return fence.length < text.length ? prose : undefined;
  if (padded.length === text.length) return undefined;
  return /[\r\n]/.test(text[padded.length]!) ? { ...prose, changes: { codeFence: undefined } } : prose;
}

/** Reads the backtick, tilde, hyphen, `<`, `[` or `{` that `text` starts with. Returns undefined if it needs more text. */
export function readDelimiter(text: string, state: ScannerState): Delimiter | undefined {
  const isFull = text.length >= LOOKAHEAD;
  const isTag = text[0] === '<';
  if (state.codeFence && !state.closingDelimiter && !(isTag && state.startsLine))
    return readCodeFenceEnd(text, state.codeFence);
  if (isTag) return readTag(text, state, isFull);
  if (text[0] === '-') return readSeparator(text, state);
  return text[0] === '[' || text[0] === '{'
    ? readBracket(text, state, isFull)
    : readFence(text, state, isFull);
}
