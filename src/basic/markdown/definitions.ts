import type { SyntaxNode } from '@lezer/common';
import { getText, normalizeLabel, readLinkTarget, type LinkTarget } from './render-inline';

const LABEL = /\[[^[\]]+\]/g;

/**
 * Collects the link reference definitions of a document. CommonMark hides them all, which would lose lists of
 * sources. So a definition is hidden only if a link uses it and its label is not a number.
 */
export function readDefinitions(
  text: string,
  document: SyntaxNode,
): { definitions: Map<string, LinkTarget>; hiddenDefinitions: Set<number> } {
  const definitions = new Map<string, LinkTarget>();
  const hiddenDefinitions = new Set<number>();
  const nodes = text.includes(']:') ? document.getChildren('LinkReference') : [];
  if (nodes.length === 0) return { definitions, hiddenDefinitions };

  const source = { text, definitions };
  const starts = new Set(nodes.map(({ from }) => from));
  const references = [...text.matchAll(LABEL)].filter(({ index }) => !starts.has(index));
  const usedLabels = new Set(references.map(([label]) => normalizeLabel(label)));
  for (const node of nodes) {
    const label = normalizeLabel(getText(source, node.firstChild!));
    if (!usedLabels.has(label) || definitions.has(label)) continue;
    definitions.set(label, readLinkTarget(source, node));
    if (!/^\d+$/.test(label)) hiddenDefinitions.add(node.from);
  }
  return { definitions, hiddenDefinitions };
}
