import { TreeFragment, type Tree } from '@lezer/common';
import { useContext, useMemo, useState, type ReactElement, type ReactNode } from 'react';
import { InsideButtonContext } from '../contexts';
import { readDefinitions } from './definitions';
import { measureText, type TextMetrics } from './limits';
import { blockParser, mayContainMarkdown } from './parser';
import { renderBlocks, renderInlineText, type ElementCache } from './render-block';
import { renderInline } from './render-inline';

/** Shorter text is parsed again in full, so that long lists of labels retain no syntax trees. */
const MIN_INCREMENTAL_LENGTH = 500;
/** On a single line, `- $12.50` is an amount, and `+ Add` and ` - Qty:` are labels, not one-item lists. */
const SIGNED_VALUE = /^(?: *\+| *[->] +[\d\p{Sc}]| +-)[^\n]*$/u;
/** Text such as `*` or `***` stands for a hidden value. */
const ONLY_DELIMITERS = /^[\s*_]*$/;

interface ParsedText {
  text: string;
  metrics: TextMetrics;
  tree: Tree;
  cache: ElementCache;
  /** The serialized link definitions that the cached elements were rendered with. */
  definitionsKey: string;
}

/** Whether a block has ended depends on up to two more lines, so the last lines are always parsed again. */
function getReusableFragment({ text, tree }: ParsedText): TreeFragment {
  let end = text.length;
  for (let count = 0; count < 3; count++) end = Math.max(0, text.lastIndexOf('\n', end - 1));
  return new TreeFragment(0, end, tree, 0);
}

/** Returns a pure render function. When its text extends the previous text, it reuses the unchanged blocks. */
function createRenderer(): (markdown: string, isInline: boolean) => ReactNode {
  let previous: ParsedText | undefined;
  return (markdown, isInline) => {
    if (!mayContainMarkdown(markdown) || ONLY_DELIMITERS.test(markdown)) return markdown;
    const text = markdown.replace(/\r\n?/g, '\n');
    const prefix = previous && text.slice(0, previous.text.length) === previous.text ? previous : undefined;
    const metrics = measureText(text, prefix?.metrics);
    if (!metrics) return markdown;
    if (isInline || SIGNED_VALUE.test(text)) return renderInlineText(text.replace(/^#{1,6} +/, ''));

    const tree = blockParser.parse(text, prefix && [getReusableFragment(prefix)]);
    const { definitions, hiddenDefinitions } = readDefinitions(text, tree.topNode);
    const definitionsKey = JSON.stringify([...definitions]);
    const cache =
      prefix?.definitionsKey === definitionsKey
        ? prefix.cache
        : { blocks: new WeakMap(), tableRows: new Map() };
    previous =
      text.length < MIN_INCREMENTAL_LENGTH ? undefined : { text, metrics, tree, cache, definitionsKey };

    const source = { text, definitions, hiddenDefinitions, cache };
    const { firstChild } = tree.topNode;
    const isSingleParagraph = firstChild?.name === 'Paragraph' && !firstChild.nextSibling;
    return isSingleParagraph ? renderInline(source, firstChild) : renderBlocks(source, tree.topNode);
  };
}

/** The props of `Markdown`. */
export interface MarkdownProps {
  /** The Markdown source. */
  children: string;
  /** Renders no paragraphs, lists or other blocks, for use inside a heading, a label or a button. */
  inline?: boolean;
}

/**
 * Renders untrusted Markdown as React elements, with no wrapper element; a single paragraph has no `<p>`.
 * HTML is displayed as text and an image as its alt text. `MarkdownProvider` configures links and code blocks.
 */
export function Markdown({ children: text, inline = false }: MarkdownProps): ReactElement {
  const isInline = useContext(InsideButtonContext) || inline;
  const [renderMarkdown] = useState(createRenderer);
  return useMemo(() => <>{renderMarkdown(text, isInline)}</>, [renderMarkdown, text, isInline]);
}
