import type { SyntaxNode, Tree } from '@lezer/common';
import { createElement, Fragment, memo, type ReactElement, type ReactNode } from 'react';
import { observeOverflow } from '../overflow';
import { decodeText } from './entities';
import { MarkdownCodeBlock } from './options';
import { inlineParser, parseTableRow } from './parser';
import { getChildren, getText, renderInline, type InlineSource } from './render-inline';

const GROUP_SIZE = 32;
const BLANK_LINE = /\n[ \t>]*\n/;

/** Rendered elements, which stay valid while text is only appended. */
export interface ElementCache {
  /** By syntax tree. An incremental parse reuses the trees of unchanged blocks. */
  blocks: WeakMap<Tree, { element: ReactNode; isTight: boolean }>;
  /** By the position of the row. */
  tableRows: Map<number, { element: ReactNode; line: string }>;
}

export interface BlockSource extends InlineSource {
  cache: ElementCache;
  /** Start positions of the definitions that links display, so that they are not rendered again. */
  hiddenDefinitions: ReadonlySet<number>;
}

const Group = memo(
  function Group({ nodes }: { nodes: ReactNode[] }): ReactNode {
    return nodes;
  },
  ({ nodes: previous }, { nodes }) =>
    previous.length === nodes.length && previous.every((node, index) => node === nodes[index]),
);

/** Groups all but the first elements of a long sequence, so that React skips unchanged groups while text streams. */
function groupElements(elements: ReactNode[]): ReactNode[] {
  const grouped = elements.slice(0, GROUP_SIZE);
  for (let start = GROUP_SIZE; start < elements.length; start += GROUP_SIZE)
    grouped.push(<Group key={`group${start}`} nodes={elements.slice(start, start + GROUP_SIZE)} />);
  return grouped;
}

const getBlocks = (node: SyntaxNode): SyntaxNode[] =>
  getChildren(node).filter(({ name }) => !name.endsWith('Mark'));

/** Renders `text` without block elements. Blank lines between paragraphs are kept as text. */
export function renderInlineText(
  text: string,
  definitions: InlineSource['definitions'] = new Map(),
): ReactNode[] {
  return getBlocks(inlineParser.parse(text).topNode).map((paragraph, index) => (
    <Fragment key={index}>
      {index > 0 && '\n\n'}
      {renderInline({ text, definitions }, paragraph)}
    </Fragment>
  ));
}

function renderCells(
  source: InlineSource,
  Cell: 'th' | 'td',
  row: SyntaxNode,
  alignments: (string | undefined)[],
): ReactElement[] {
  // The parser emits no node for an empty cell, so pipes determine the column.
  const columns = alignments.map((): SyntaxNode[] => []);
  let column = 0;
  for (const [index, child] of getChildren(row).entries()) {
    if (child.name === 'TableCell') columns[Math.min(column, columns.length - 1)]!.push(child);
    else if (index > 0) column++;
  }
  return columns.map(([first, ...extra], index) => (
    <Cell key={index} data-align={alignments[index]}>
      {extra.length > 0
        ? renderInlineText(source.text.slice(first!.from, extra.at(-1)!.to), source.definitions)
        : first && renderInline(source, first, true)}
    </Cell>
  ));
}

function renderTable(source: BlockSource, node: SyntaxNode): ReactElement {
  const delimiterRow = node.getChild('TableDelimiter')!;
  const quotePrefix = node.getChild('QuoteMark') ? /^[\s>]*/ : /^\s*/;
  const alignments = getText(source, delimiterRow)
    .match(/:?-+:?/g)!
    .map((rule) =>
      rule.endsWith(':') ? (rule[0] === ':' ? 'center' : 'right') : rule[0] === ':' ? 'left' : undefined,
    );

  const rows: ReactNode[] = [];
  const { tableRows } = source.cache;
  let key = delimiterRow.to;
  for (const line of source.text.slice(delimiterRow.to, node.to).split('\n').slice(1)) {
    if (tableRows.get(key)?.line !== line) {
      // The line includes the markers of any surrounding block quote.
      const { text, row } = parseTableRow(line.replace(quotePrefix, ''));
      const cells = row && renderCells({ ...source, text }, 'td', row, alignments);
      tableRows.set(key, { line, element: <tr key={key}>{cells}</tr> });
    }
    rows.push(tableRows.get(key)!.element);
    key += line.length + 1;
  }

  // A wide table scrolls horizontally, which keyboard users can do only if it is focusable.
  return (
    <table key={node.from} ref={(table) => observeOverflow(table)} tabIndex={0}>
      <thead>
        <tr>{renderCells(source, 'th', node.getChild('TableHeader')!, alignments)}</tr>
      </thead>
      <tbody>{groupElements(rows)}</tbody>
    </table>
  );
}

function renderCodeBlock(source: BlockSource, node: SyntaxNode): ReactElement {
  const info = node.getChild('CodeInfo');
  const code = node
    .getChildren('CodeText')
    .map((line) => getText(source, line))
    .join('');
  const fenceIndent = /^ {1,3}$/.exec(
    source.text.slice(source.text.lastIndexOf('\n', node.from) + 1, node.from),
  );
  const isIndentedFence = fenceIndent && node.name === 'FencedCode' && node.parent!.name === 'Document';
  return (
    <MarkdownCodeBlock
      key={node.from}
      code={isIndentedFence ? code.replace(new RegExp(`^ {1,${fenceIndent[0].length}}`, 'gm'), '') : code}
      language={info ? /^[\w+.#-]+/.exec(decodeText(getText(source, info)))?.[0] : undefined}
    />
  );
}

function renderList(source: BlockSource, node: SyntaxNode): ReactElement {
  const items = getBlocks(node);
  const blocks = items.flatMap((item) => (item.lastChild!.name.endsWith('Mark') ? [item] : getBlocks(item)));
  const isTight = !blocks.some(
    (block, index) => index > 0 && BLANK_LINE.test(source.text.slice(blocks[index - 1]!.to, block.from)),
  );
  const children = groupElements(items.map((item) => renderCachedBlock(source, item, isTight)));
  if (node.name === 'BulletList') return <ul key={node.from}>{children}</ul>;
  return (
    <ol key={node.from} start={parseInt(getText(source, items[0]!.firstChild!))}>
      {children}
    </ol>
  );
}

/** Whether a task, or the task that starts a list item, is checked. */
function isTaskChecked(source: BlockSource, task: SyntaxNode | null): boolean | undefined {
  return task ? source.text[task.from + 1] !== ' ' : undefined;
}

function renderParagraph(key: number, content: ReactNode[], isTight: boolean): ReactElement {
  return createElement(isTight ? Fragment : 'p', { key }, content);
}

/** `isTight` is true in a list without blank lines, whose paragraphs have no `<p>`. */
function renderBlock(source: BlockSource, node: SyntaxNode, isTight: boolean): ReactNode {
  const key = node.from;
  switch (node.name) {
    case 'Paragraph':
      return renderParagraph(key, renderInline(source, node), isTight);
    case 'Task':
      return renderParagraph(
        key,
        [isTaskChecked(source, node) ? '☑ ' : '☐ ', ...renderInline(source, node)],
        isTight,
      );
    case 'LinkReference':
      return source.hiddenDefinitions.has(key)
        ? undefined
        : renderParagraph(key, renderInlineText(getText(source, node)), false);
    case 'Blockquote':
      return <blockquote key={key}>{renderBlocks(source, node)}</blockquote>;
    case 'HorizontalRule':
      return <hr key={key} />;
    case 'CodeBlock':
    case 'FencedCode':
      return renderCodeBlock(source, node);
    case 'BulletList':
    case 'OrderedList':
      return renderList(source, node);
    case 'ListItem':
      return (
        <li key={key} data-checked={isTaskChecked(source, node.getChild('Task'))}>
          {renderBlocks(source, node, isTight)}
        </li>
      );
    case 'Table':
      return renderTable(source, node);
    default:
      // The remaining nodes are ATXHeading1 to 6 and SetextHeading1 and 2.
      return createElement(`h${node.name.at(-1)}`, { key }, renderInline(source, node));
  }
}

function renderCachedBlock(source: BlockSource, node: SyntaxNode, isTight: boolean): ReactNode {
  const { tree } = node;
  const cached = tree && source.cache.blocks.get(tree);
  if (cached?.isTight === isTight) return cached.element;
  const element = renderBlock(source, node, isTight);
  if (tree) source.cache.blocks.set(tree, { element, isTight });
  return element;
}

/** Renders the child blocks of a document, block quote or list item. */
export const renderBlocks = (source: BlockSource, parent: SyntaxNode, isTight = false): ReactNode[] =>
  groupElements(getBlocks(parent).map((block) => renderCachedBlock(source, block, isTight)));
