/** The one batching scheme of a store and its agent: no callback runs until the outermost batch has ended. */
export class Batcher {
  #depth = 0;
  #callbackDepth = 0;
  #callbacks: (() => void)[] = [];
  readonly #idleCallbacks = new Set<() => void>();

  /** `flush` runs as the last step of each outermost batch, and may queue callbacks. */
  constructor(private readonly flush: () => void) {}

  get isActive(): boolean {
    return this.#depth > 0;
  }

  get isNested(): boolean {
    return this.#depth > 1;
  }

  run<T>(update: () => T): T {
    this.#depth++;
    try {
      return update();
    } finally {
      try {
        if (this.#depth === 1) this.flush();
      } finally {
        if (--this.#depth === 0) this.#runCallbacks();
      }
    }
  }

  queueCallback(callback: () => void): void {
    if (this.#depth) this.#callbacks.push(callback);
    else this.run(() => this.#callbacks.push(callback));
  }

  /** Runs `callback` once, after all other callbacks and the batches that those start. */
  queueIdleCallback(callback: () => void): void {
    this.run(() => this.#idleCallbacks.add(callback));
  }

  #runCallbacks(): void {
    const callbacks = this.#callbacks;
    this.#callbacks = [];
    this.#callbackDepth++;
    for (const callback of callbacks) invokeSafely(callback);
    if (this.#callbackDepth === 1) {
      for (const callback of this.#idleCallbacks) {
        this.#idleCallbacks.delete(callback);
        invokeSafely(callback);
      }
    }
    this.#callbackDepth--;
  }
}

/** One callback that throws must not prevent the others from running. */
function invokeSafely(callback: () => void): void {
  try {
    callback();
  } catch (thrown) {
    console.error(thrown);
  }
}
