import type { ReactElement } from 'react';
import type { ViewNode } from '../store/tree/node';

/** The cached output of a node that is inlined into its parent's output. */
export class InlineCache {
  #element: ReactElement | undefined;
  readonly #readOnly: boolean;

  constructor(element: ReactElement, readOnly: boolean) {
    this.#element = element;
    this.#readOnly = readOnly;
  }

  getElement(readOnly: boolean): ReactElement | undefined {
    return readOnly === this.#readOnly ? this.#element : undefined;
  }

  /** Clears this cache and those of the node's ancestors, up to the first `NodeSubscription`. */
  onChange({ parent }: ViewNode): void {
    if (!this.#element) return;
    this.#element = undefined;
    parent?.observer?.onChange(parent);
  }
}

/** The external store of a node that is a React component. The version also counts changes of inlined descendants. */
export class NodeSubscription {
  /** The node's element is part of a hookless parent's cached output. */
  hasHooklessParent = false;
  readonly #element: ReactElement;
  #version = 0;
  #listeners: readonly (() => void)[] = [];

  constructor(element: ReactElement) {
    this.#element = element;
  }

  /** Always the same element, so that React skips the node when its parent renders. */
  get element(): ReactElement {
    return this.#element;
  }

  readonly getVersion = (): number => this.#version;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners = [...this.#listeners, listener];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== listener);
    };
  };

  onChange({ view, parent }: ViewNode): void {
    this.#version++;
    for (const listener of this.#listeners) view.host.queueCallback(listener);
    // A node that suspended before it mounted has no listener, and React retries it only if the parent renders.
    if (!this.#listeners.length && this.hasHooklessParent) parent?.observer?.onChange(parent);
  }
}
