import type { Position } from '../parser/line-counter';

interface NodeBase {
  readonly position: Position;
  /** Undefined for the value of a statement. */
  parent?: ContainerNode;
  /** The index in `parent.items`. */
  index?: number;
  /** The key in a map, the name of a keyword argument, or the variable of an assignment. */
  key?: string;
}

/** A list, a map, or the arguments of a call or a check. The parser appends to `items` while `isOpen`. */
export interface ContainerNode extends NodeBase {
  readonly type: 'list' | 'map' | 'call' | 'check';
  /** The component or function. Empty for a list or a map. */
  readonly name: string;
  readonly items: ExpressNode[];
  isOpen: boolean;
}

export type ExpressNode =
  | ContainerNode
  | (NodeBase & { readonly type: 'literal'; readonly value: string | number | boolean | null })
  | (NodeBase & { readonly type: 'path'; readonly pointer: string })
  | (NodeBase & { readonly type: 'variable'; readonly name: string })
  /** Replaces an argument with a syntax error, so that later arguments keep their positions. */
  | (NodeBase & { readonly type: 'invalid' });

/** `name = value`, `$/path = value`, or a call. */
export interface Statement {
  readonly type: 'variable' | 'data' | 'call';
  /** The variable's name or the data path. Empty for a call. */
  readonly target: string;
  readonly position: Position;
  value?: ExpressNode;
}
