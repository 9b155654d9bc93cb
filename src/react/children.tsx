import { Fragment, type ReactElement } from 'react';
import type { Chunk } from '../store/tree/child-list';
import type { NodeList, ViewNode } from '../store/tree/node';
import type { Children } from './types';

type RenderChild = (node: ViewNode) => ReactElement;
type ChunkElement = ReactElement<{ children: ReactElement[] }>;

const chunkElements = new WeakMap<Chunk<ViewNode>, ChunkElement>();

/**
 * Renders a list as one memoized fragment for each chunk. The initial chunk has no fragment, so that a short list is
 * a plain array; its nodes are rendered by `renderInitialChild`, which may inline them.
 */
export function renderChildren(
  { chunks }: NodeList,
  renderChild: RenderChild,
  renderInitialChild = renderChild,
): Children {
  const initial = chunks.find(({ key }) => !key)?.nodes.map(renderInitialChild);
  if (initial && chunks.length === 1) return Object.assign(initial, { items: initial });
  const fragments = chunks.map((chunk) => (chunk.key ? getChunkElement(chunk, renderChild) : undefined));
  const empty: ReactElement[] = [];
  const children = empty.concat(...fragments.map((fragment) => fragment ?? initial!));
  const items = empty.concat(...fragments.map((fragment) => fragment?.props.children ?? initial!));
  return Object.assign(children, { items });
}

function getChunkElement(chunk: Chunk<ViewNode>, renderChild: RenderChild): ChunkElement {
  let element = chunkElements.get(chunk);
  if (!element)
    chunkElements.set(chunk, (element = <Fragment key={chunk.key}>{chunk.nodes.map(renderChild)}</Fragment>));
  return element;
}
