import { shallowEqualArrays } from '../../protocol/json';
import type { CompiledSlot } from '../compiler/types';
import type { ArrayVersions } from '../state/match-items';
import { createNodeKey } from './node-key';

const CHUNK_SIZE = 32;

export interface ChunkMember {
  /** The key of the chunk that contains the node, or -1. */
  chunkKey: number;
}

/** Adjacent children that the renderer memoizes together. A list's initial chunk has the key 0. */
export interface Chunk<TNode> {
  readonly key: number;
  readonly nodes: readonly TNode[];
}

/** The children in one slot. It keeps its identity until they change. */
export class ChildList<TNode extends ChunkMember> {
  /** For a template: the slot and the items that the rows were last reconciled with. */
  source: { slot: CompiledSlot; items: ArrayVersions } | undefined;

  constructor(
    readonly nodes: readonly TNode[],
    readonly chunks: readonly Chunk<TNode>[] = splitIntoChunks(nodes),
  ) {}

  append(added: readonly TNode[]): ChildList<TNode> {
    if (!this.nodes.length) return new ChildList(added);
    return new ChildList(this.nodes.concat(added), appendToChunks(this.chunks.slice(), added));
  }

  /**
   * Returns a list of `nodes` that keeps as many as possible in their chunk, because React remounts a child whose
   * chunk changes. If the new order splits a chunk, the run with `focusedNode` keeps the key, or else the longest.
   */
  rearrange(nodes: readonly TNode[], focusedNode: TNode | undefined): ChildList<TNode> {
    const previousChunks = new Map(this.chunks.map((chunk) => [chunk.key, chunk]));
    const chunks: Chunk<TNode>[] = [];
    let assignedCount = 0;
    for (const { key, start, end } of findKeptRuns(nodes, previousChunks, focusedNode)) {
      // Unassigned nodes before the run join its chunk, up to CHUNK_SIZE.
      const first = Math.max(assignedCount, Math.min(start, end - CHUNK_SIZE));
      const members = nodes.slice(first, end);
      const previous = previousChunks.get(key)!;
      appendToChunks(chunks, nodes.slice(assignedCount, first));
      chunks.push(shallowEqualArrays(previous.nodes, members) ? previous : createChunk(key, members));
      assignedCount = end;
    }
    return new ChildList(nodes, appendToChunks(chunks, nodes.slice(assignedCount), 0));
  }
}

function createChunk<TNode extends ChunkMember>(key: number, nodes: readonly TNode[]): Chunk<TNode> {
  for (const node of nodes) node.chunkKey = key;
  return { key, nodes };
}

/** Most lists have one chunk, and an array literal uses less memory than one that was built with `push`. */
const splitIntoChunks = <TNode extends ChunkMember>(nodes: readonly TNode[]): Chunk<TNode>[] =>
  nodes.length && nodes.length <= CHUNK_SIZE ? [createChunk(0, nodes)] : appendToChunks([], nodes, 0);

/** Fills the last of `chunks`, then adds new ones. `firstKey` is the key to use if `chunks` is empty. */
function appendToChunks<TNode extends ChunkMember>(
  chunks: Chunk<TNode>[],
  nodes: readonly TNode[],
  firstKey?: number,
): Chunk<TNode>[] {
  const last = chunks.at(-1);
  let start = last ? Math.max(0, CHUNK_SIZE - last.nodes.length) : 0;
  if (start && nodes.length)
    chunks[chunks.length - 1] = createChunk(last!.key, last!.nodes.concat(nodes.slice(0, start)));
  for (; start < nodes.length; start += CHUNK_SIZE) {
    const key = (chunks.length ? undefined : firstKey) ?? createNodeKey();
    chunks.push(createChunk(key, nodes.slice(start, start + CHUNK_SIZE)));
  }
  return chunks;
}

/** Consecutive members of one previous chunk, with any new nodes between them. */
interface Run {
  key: number;
  start: number;
  end: number;
  hasFocus: boolean;
}

/** Returns, in list order, the one run of each previous chunk that keeps its key. */
function findKeptRuns(
  nodes: readonly ChunkMember[],
  previousChunks: ReadonlyMap<number, unknown>,
  focusedNode: ChunkMember | undefined,
): Run[] {
  const runs: Run[] = [];
  let run: Run | undefined;
  nodes.forEach((node, index) => {
    if (node.chunkKey !== run?.key) {
      if (!previousChunks.has(node.chunkKey)) return;
      runs.push((run = { key: node.chunkKey, start: index, end: index, hasFocus: false }));
    }
    run.end = index + 1;
    run.hasFocus ||= node === focusedNode;
  });
  const getPriority = ({ start, end, hasFocus }: Run): number => (hasFocus ? Infinity : end - start);
  const bestRuns = new Map<number, Run>();
  for (const run of runs) {
    const best = bestRuns.get(run.key);
    if (!best || getPriority(run) > getPriority(best)) bestRuns.set(run.key, run);
  }
  return runs.filter((run) => bestRuns.get(run.key) === run);
}

export const nodesIn = <TNode extends ChunkMember>(slot: TNode | ChildList<TNode>): readonly TNode[] =>
  slot instanceof ChildList ? slot.nodes : [slot];
