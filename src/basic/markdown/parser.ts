import type { SyntaxNode } from '@lezer/common';
import {
  InlineContext,
  parser as commonMarkParser,
  Strikethrough,
  Table,
  TaskList,
  type BlockParser,
  type InlineParser,
} from '@lezer/markdown';

/** Bounds the nesting depth of one paragraph, and the parser's search for matching delimiters. */
const MAX_DELIMITER_COUNT = 2_000;

const MARKDOWN_SYNTAX =
  /[*`~[\\\n]|\b_|&#?\w+;|https?:\/\/|<[\w.+-]+[@:]|^ {0,3}(?:#{1,6}|[->]|\d+[.)])[ \t]+\S/;

/** Returns false for most labels, prices, dates and addresses, which then skip the parser. */
export const mayContainMarkdown = (text: string): boolean => MARKDOWN_SYNTAX.test(text);

/** Matches a sticky `pattern` at a document position. */
function matchAt(context: InlineContext, pattern: RegExp, position: number): string | undefined {
  pattern.lastIndex = position - context.offset;
  return pattern.exec(context.text)?.[0];
}

const DELIMITER_CODES = new Set([...'*_~['].map((character) => character.charCodeAt(0)));
const delimiterCounts = new WeakMap<InlineContext, number>();

/** Masks (`****`), globs and `__init__.py` contain delimiters but are not markup. */
const LITERAL_TEXT = /\*{4,}|_{4,}|(?<=\/)\*+[/.]|__\w{1,40}__(?=\(|\.\w)/y;
/** The parser treats any bracket pair as a link, which would break the outer link of `[[1]](url)`. */
const NESTED_BRACKETS = /\[[^[\]]*\](?![([])/y;
const AUTOLINK = /<[^\s<>@:]+[@:][^\s<>]+>/y;

/** Skips text that only resembles Markdown. Inline HTML is skipped too, so its content is parsed as usual. */
const literalText: InlineParser = {
  name: 'LiteralText',
  before: 'HTMLTag',
  parse(context, code, position) {
    if (code === '<'.charCodeAt(0)) return matchAt(context, AUTOLINK, position) ? -1 : position + 1;
    if (!DELIMITER_CODES.has(code)) return -1;
    const delimiterCount = (delimiterCounts.get(context) ?? 0) + 1;
    delimiterCounts.set(context, delimiterCount);
    if (delimiterCount > MAX_DELIMITER_COUNT) return position + 1;
    const brackets = matchAt(context, NESTED_BRACKETS, position);
    const isImage = context.char(position - 1) === '!'.charCodeAt(0);
    const literal =
      brackets && !isImage && context.hasOpenLink ? brackets : matchAt(context, LITERAL_TEXT, position);
    return literal ? position + literal.length : -1;
  },
};

const ASTERISKS = /\*+/y;
const WHITESPACE = /^\s?$/;
const PUNCTUATION = /[\p{P}\p{S}]/u;
/** CJK text has no spaces between words, so its characters delimit emphasis as whitespace does. */
const BOUNDARY = /^$|[\s\p{P}\p{S}\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
/** The asterisks of `2*3`, `j***@example.com`, `COUNT(*)` and `***-**-1234` do not open emphasis. */
const NON_OPENING_ASTERISKS = /(?<=[A-Za-z\d])\*|\*+(?:\)|-\*)/y;

/** CommonMark's flanking rules for `*`, adjusted for CJK text, arithmetic and `**Label:**value`. */
const asteriskEmphasis: InlineParser = {
  name: 'AsteriskEmphasis',
  before: 'Emphasis',
  parse(context, _code, position) {
    const asterisks = matchAt(context, ASTERISKS, position);
    if (!asterisks) return -1;
    const end = position + asterisks.length;
    const before = position > context.offset ? context.slice(position - 1, position) : '';
    const after = context.slice(end, end + 1);
    const isLeftFlanking = !WHITESPACE.test(after) && (!PUNCTUATION.test(after) || BOUNDARY.test(before));
    const canOpen = isLeftFlanking && !matchAt(context, NON_OPENING_ASTERISKS, position);
    const canClose =
      !WHITESPACE.test(before) && (!PUNCTUATION.test(before) || BOUNDARY.test(after) || before === ':');
    return context.addDelimiter(InlineContext.emphasisAsterisk, position, end, canOpen, canClose);
  },
};

/** Ends at CJK punctuation, and excludes trailing punctuation. After `](`, the URL is an unfinished link. */
const BARE_URL =
  /\b(?<!\]\()https?:\/\/(?:[^\s<>()[\]`“”‘’…\u3001-\u3003\u3008-\u301f\uff01-\uff0f\uff1a-\uff20\uff5b-\uff65]|\([^\s<>()]*\)|\[[^\s<>[\]]*\])+(?<![.,:;!?'"*_~])/y;

const bareUrl: InlineParser = {
  name: 'BareURL',
  parse(context, _code, position) {
    const url = matchAt(context, BARE_URL, position);
    return url ? context.addElement(context.elt('BareURL', position, position + url.length)) : -1;
  },
};

/** In CommonMark, any numbered item ends a bullet list; the parser accepts only `1.` there. */
const numberAfterBullet: BlockParser = {
  name: 'NumberAfterBullet',
  endLeaf: (context, line) =>
    context.parentType().name === 'ListItem' && line.pos === 0 && /^\d{1,9}[.)] /.test(line.text),
};

const DEFINITION =
  /^(?<LinkLabel>\[[^[\]^]+\]):\s*<?(?<URL>(?:https?:|mailto:|tel:|[/#])[^\s<>]*)>?(?:\s+(?<LinkTitle>["'(].*["')]))?\s*$/di;

/** Replaces CommonMark's link reference definitions, which also match `[Note]: soon`, with one-line URL definitions. */
const linkDefinition: BlockParser = {
  name: 'LinkDefinition',
  parse(context, line) {
    const ranges = DEFINITION.exec(line.text.slice(line.pos))?.indices?.groups;
    if (!ranges) return false;
    const start = context.lineStart + line.pos;
    const children = Object.entries(ranges).flatMap(([name, range]) =>
      range ? context.elt(name, start + range[0], start + range[1]) : [],
    );
    context.addElement(context.elt('LinkReference', start, context.lineStart + line.text.length, children));
    context.nextLine();
    return true;
  },
};

const tableBlock = Table.parseBlock![0]!;

/** Parses a table's header only. The parser cannot reuse rows, so `parseTableRow` parses each new one separately. */
const tableHeader: BlockParser = {
  ...tableBlock,
  leaf(context, leaf) {
    const table = tableBlock.leaf!(context, leaf);
    if (!table) return null;
    const readDelimiterRow = table.nextLine.bind(table);
    // The extension's `endLeaf` recognizes its own parser by class, so the instance is kept.
    table.nextLine = (...args) => {
      table.nextLine = () => false;
      return readDelimiterRow(...args);
    };
    return table;
  },
};

/** CommonMark without HTML, plus GitHub's task lists, strikethrough and bare URLs. */
const baseParser = commonMarkParser.configure([
  TaskList,
  Strikethrough,
  {
    remove: ['HTMLBlock', 'LinkReference'],
    defineNodes: ['BareURL'],
    parseInline: [literalText, asteriskEmphasis, bareUrl],
    parseBlock: [numberAfterBullet, linkDefinition],
  },
]);

export const blockParser = baseParser.configure({ ...Table, parseBlock: [tableHeader] });

const tableRowParser = baseParser.configure(Table);

/** Returns the syntax node of one table row, and the text that it indexes into. */
export function parseTableRow(line: string): { text: string; row: SyntaxNode | null } {
  const text = `|a|\n|-|\n${line.startsWith('|') ? '' : '|'}${line}`;
  return { text, row: tableRowParser.parse(text).topNode.firstChild!.getChild('TableRow') };
}

/** Parses paragraphs only. */
export const inlineParser = baseParser.configure({
  // prettier-ignore
  remove: [
    'LinkDefinition', 'IndentedCode', 'FencedCode', 'Blockquote', 'HorizontalRule', 'BulletList', 'OrderedList',
    'ATXHeading', 'SetextHeading',
  ],
});
