import type { CatalogDefinition } from '../../catalog/define';
import type { ProtocolError } from '../../protocol/errors';
import { getOwnProperty } from '../../protocol/json';
import type { Limits } from '../../protocol/limits';
import type { A2uiVersion } from '../options';
import type { MessageSink } from '../parser/message-sink';
import type { ContainerNode, ExpressNode } from './syntax-tree';

/** What all the Express blocks of a reply share. */
export interface ExpressContext {
  readonly catalog: CatalogDefinition;
  readonly version: A2uiVersion;
  readonly limits: Limits;
  readonly sink: MessageSink;
  /** For each generated id that was already in use, the last numeric suffix tried. */
  readonly idSuffixes: Map<string, number>;
  /** The total size of the values substituted for variables, which can grow exponentially. */
  substitutedSize: number;
  functionCallCount: number;
}

/** The variables of one `surface()` scope. */
export class Scope {
  readonly variables = new Map<string, ExpressNode>();
  /** The variables that have been read, whether or not they were assigned. */
  readonly usedNames = new Set<string>();
  /** After the last statement, an unassigned variable is an error. */
  isEnded = false;

  constructor(
    readonly context: ExpressContext,
    readonly reportError: (error: ProtocolError) => void,
  ) {}

  /** Follows variables to their value. An unassigned or cyclic variable is returned as it is. */
  readonly resolve = (node: ExpressNode): ExpressNode => {
    let value = node;
    for (let depth = 0; value.type === 'variable' && depth < this.context.limits.maxJsonDepth; depth++) {
      const next = this.variables.get(value.name);
      if (!next) break;
      value = next;
    }
    return value;
  };

  /** An unknown name counts as a component if it is capitalized, so that it is reported as one. */
  isComponent(node: ExpressNode | undefined): node is ContainerNode & { type: 'call' } {
    if (node?.type !== 'call') return false;
    const { components, functions } = this.context.catalog;
    if (getOwnProperty(components, node.name)) return true;
    return /^\p{Lu}/u.test(node.name) && node.name !== 'Event' && !getOwnProperty(functions, node.name);
  }
}
