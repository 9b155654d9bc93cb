import type { SyntaxNode } from '@lezer/common';
import { createElement, type ReactNode } from 'react';
import { decodeText } from './entities';
import { MarkdownLink } from './options';

const TAGS: Record<string, string> = { Emphasis: 'em', StrongEmphasis: 'strong', Strikethrough: 'del' };
const MAX_INLINE_DEPTH = 32;

export interface LinkTarget {
  url: string;
  title: string | undefined;
}

/** The text that syntax nodes index into, and its link reference definitions by normalized label. */
export interface InlineSource {
  text: string;
  definitions: ReadonlyMap<string, LinkTarget>;
}

interface InlineState {
  depth: number;
  isInsideLink?: boolean;
  isInsideTable?: boolean;
}

export function getChildren(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

export const getText = ({ text }: InlineSource, { from, to }: SyntaxNode): string => text.slice(from, to);

/** Normalizes a label with its brackets. Labels ignore case and whitespace differences. */
export const normalizeLabel = (label: string): string =>
  label.slice(1, -1).trim().replace(/\s+/g, ' ').toLowerCase();

/** Reads the destination and title of an inline link or a definition. */
export function readLinkTarget(source: InlineSource, node: SyntaxNode): LinkTarget {
  const url = node.getChild('URL');
  const title = node.getChild('LinkTitle');
  return {
    url: url ? decodeText(getText(source, url).replace(/^<(.*)>$/, '$1')) : '',
    title: title ? decodeText(getText(source, title).slice(1, -1)) : undefined,
  };
}

/** Renders the children of `node` between two positions, and the plain text around them. */
function renderRange(
  source: InlineSource,
  node: SyntaxNode,
  [from, to]: [number, number],
  state: InlineState,
): ReactNode[] {
  const output: ReactNode[] = [];
  let position = from;
  let isLineStart = state.depth === 0;
  function append(content: ReactNode): void {
    const previous = output.at(-1);
    if (typeof content === 'string' && typeof previous === 'string') output.splice(-1, 1, previous + content);
    else if (content) output.push(content);
  }
  function appendText(end: number): void {
    const text = source.text.slice(position, end).replace(/[ \t]*\n[ \t]*/g, '\n');
    append(isLineStart ? text.replace(/^[ \t]+/, '') : text);
  }
  for (const child of getChildren(node)) {
    if (child.from < from || child.to > to) continue;
    appendText(child.from);
    append(renderNode(source, child, { ...state, depth: state.depth + 1 }));
    position = child.to;
    isLineStart = /^(QuoteMark|HeaderMark|TaskMarker|HardBreak)$/.test(child.name);
  }
  appendText(to);
  const last = output.at(-1);
  return state.depth === 0 && typeof last === 'string' ? output.with(-1, last.trimEnd()) : output;
}

/** Renders `[1]` or `[1][2]`. Each number cites its own source, and keeps its brackets. */
function renderCitations({ definitions }: InlineSource, citations: string, key: number): ReactNode[] {
  return citations.split(/(?=\[)/).map((citation, index) => {
    const target = definitions.get(normalizeLabel(citation));
    return target ? <MarkdownLink key={key + index} {...target} children={citation} /> : citation;
  });
}

function renderLink(source: InlineSource, node: SyntaxNode, state: InlineState): ReactNode {
  const linkText = getText(source, node);
  if (/^(\[\d+\])+$/.test(linkText)) return renderCitations(source, linkText, node.from);
  const [open, close, parenthesis] = node.getChildren('LinkMark') as [SyntaxNode, SyntaxNode, SyntaxNode?];
  const label = node.getChild('LinkLabel');
  const labelText = label ? getText(source, label) : '';
  const reference = labelText.length > 2 ? labelText : source.text.slice(open.to - 1, close.to);
  const target = parenthesis
    ? readLinkTarget(source, node)
    : source.definitions.get(normalizeLabel(reference));
  const isInsideLink = state.isInsideLink || target !== undefined;
  const content = renderRange(source, node, [open.to, close.from], { ...state, isInsideLink });
  if (!target) return [getText(source, open), ...content, `]${decodeText(labelText)}`];
  if (node.name === 'Image' || state.isInsideLink) return content;
  return (
    <MarkdownLink key={node.from} {...target}>
      {content}
    </MarkdownLink>
  );
}

function renderAutolink(label: string, key: number, { isInsideLink }: InlineState): ReactNode {
  if (isInsideLink) return label;
  return (
    <MarkdownLink key={key} url={label.includes(':') ? label : `mailto:${label}`}>
      {label}
    </MarkdownLink>
  );
}

function readCodeSpan(source: InlineSource, node: SyntaxNode, { isInsideTable }: InlineState): string {
  const marks = getChildren(node);
  const code = marks
    .slice(1)
    .map((mark, index) => source.text.slice(marks[index]!.to, mark.from))
    .join('')
    .replace(/\n[ \t]*/g, ' ');
  const trimmed = /[^ ]/.test(code) ? code.replace(/^ (.*) $/, '$1') : code;
  return isInsideTable ? trimmed.replaceAll('\\|', '|') : trimmed;
}

function renderNode(source: InlineSource, node: SyntaxNode, state: InlineState): ReactNode {
  const { name, from: key } = node;
  if (state.depth > MAX_INLINE_DEPTH) return getText(source, node);
  if (TAGS[name]) return createElement(TAGS[name], { key }, renderRange(source, node, [key, node.to], state));
  switch (name) {
    case 'Escape':
    case 'Entity':
      return decodeText(getText(source, node));
    case 'HardBreak':
      return <br key={key} />;
    case 'InlineCode':
      return <code key={key}>{readCodeSpan(source, node, state)}</code>;
    case 'Link':
    case 'Image':
      return renderLink(source, node, state);
    case 'Autolink':
      return renderAutolink(getText(source, node).slice(1, -1), key, state);
    case 'BareURL':
      return renderAutolink(getText(source, node), key, state);
    default:
      return /Mark(er)?$/.test(name) ? undefined : getText(source, node);
  }
}

/** Renders the inline content of a paragraph, heading, task or table cell. */
export const renderInline = (source: InlineSource, node: SyntaxNode, isInsideTable = false): ReactNode[] =>
  renderRange(source, node, [node.from, node.to], { depth: 0, isInsideTable });
