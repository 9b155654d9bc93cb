import type { Message } from '../protocol/messages';

/** Records what the agent has written, for the end-of-turn check and for the paths in error messages. */
export class TurnLog {
  /** For each surface written since the last end of a turn, the ids of the components that were written. */
  readonly #writtenIds = new Map<string, Set<string>>();
  /** For each surface, the index of each component in the last message that contained it. */
  readonly #componentIndexes = new Map<string, Map<string, number>>();

  recordMessage(message: Message): void {
    if (message.type === 'callRendererFunction' || message.type === 'agentResponse') return;
    const { surfaceId } = message;
    if (message.type === 'deleteSurface') {
      this.#writtenIds.delete(surfaceId);
      this.#componentIndexes.delete(surfaceId);
      return;
    }
    const writtenIds = this.#writtenIds.get(surfaceId) ?? new Set();
    this.#writtenIds.set(surfaceId, writtenIds);
    if (message.type === 'updateDataModel' || !message.components) return;
    const indexes = this.#componentIndexes.get(surfaceId) ?? new Map<string, number>();
    this.#componentIndexes.set(surfaceId, indexes);
    message.components.forEach(({ id }, index) => {
      writtenIds.add(id);
      indexes.set(id, index);
    });
  }

  getSurfaceIds(): string[] {
    return [...this.#writtenIds.keys()];
  }

  /** Returns the ids of the components written to a surface, and starts a new turn for it. */
  takeComponentIds(surfaceId: string): ReadonlySet<string> {
    const ids = this.#writtenIds.get(surfaceId) ?? new Set();
    this.#writtenIds.delete(surfaceId);
    return ids;
  }

  getComponentIndex(surfaceId: string, componentId: string | undefined): number | undefined {
    return componentId === undefined ? undefined : this.#componentIndexes.get(surfaceId)?.get(componentId);
  }

  clear(): void {
    this.#writtenIds.clear();
    this.#componentIndexes.clear();
  }
}
