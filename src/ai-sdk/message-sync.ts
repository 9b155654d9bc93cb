import { deepEqual, isObject } from '../protocol/json';
import { unwrapMessages } from '../protocol/unwrap';
import type { AgentStore, StoreContents } from '../store/agent-store';
import { restoreEdits } from '../store/state/transfer-edits';
import { getA2uiData } from './surface-parts';
import type { ChatMessage } from './types';

/** What the store has received from one chat message. */
interface AppliedMessage {
  message: ChatMessage;
  data: readonly unknown[];
  /** The store before the message. */
  readonly checkpoint: StoreContents;
}

/** Keeps a store's surfaces equal to the A2UI parts of a chat's messages, which can grow, change and disappear. */
export class MessageSync {
  /** Whether the store is receiving messages that are not new, whose errors the model does not need. */
  isReplaying = false;
  readonly #applied: AppliedMessage[] = [];
  /** The surfaces that the running response has written. */
  readonly #busyIds = new Set<string>();

  constructor(private readonly store: AgentStore) {}

  /** With `isLive`, the last message is a response that is arriving now, and not part of a loaded history. */
  applyMessages(messages: readonly ChatMessage[], isLive: boolean): void {
    const { store } = this;
    const applied = this.#applied;
    let index = 0;
    while (index < messages.length && applied[index] && this.#isUnchanged(applied[index]!, messages[index]!))
      index++;
    const [changed, next] = [applied[index], messages[index]];
    const isExtended =
      changed && next && index === applied.length - 1 && startsWith(getA2uiData(next), changed.data);
    const previous = changed && !isExtended ? store.getContents() : undefined;
    const liveIndex = isLive ? messages.length - 1 : messages.length;
    // With the AI SDK's queue, the end of one response and the next user message arrive in the same render.
    let replayEndIndex = isExtended && this.#busyIds.size > 0 ? index : liveIndex;
    // After `reset-step`, the earlier steps of the live message are a replay too.
    if (previous && changed!.message.id === messages.at(-1)?.id) replayEndIndex = messages.length;

    this.isReplaying = true;
    store.batcher.run(() => {
      if (previous) store.setContents(applied.splice(index)[0]!.checkpoint);
      for (; index < replayEndIndex; index++)
        this.#applyMessage(index, messages[index]!, index === liveIndex);
      for (const edited of previous?.state.surfaces.values() ?? [])
        store.updateSurface(edited.id, (surface) => restoreEdits(edited, surface, store.config.limits));
    });
    this.isReplaying = false;
    for (; index < messages.length; index++) {
      if (index === applied.length) this.endResponse(true);
      this.#applyMessage(index, messages[index]!, true);
    }
  }

  /** Enables the actions of the surfaces that the response has written. A complete response is also checked. */
  endResponse(isComplete: boolean): void {
    const { api } = this.store;
    for (const surfaceId of this.#busyIds) api.setBusy(surfaceId, false);
    if (isComplete && this.#busyIds.size > 0) api.endTurn([...this.#busyIds]);
    this.#busyIds.clear();
  }

  #isUnchanged(applied: AppliedMessage, message: ChatMessage): boolean {
    if (applied.message === message) return true;
    const data = getA2uiData(message);
    const isSameReply = applied.message.id === message.id || data.length === 0;
    if (!isSameReply || data.length !== applied.data.length || !startsWith(data, applied.data)) return false;
    applied.message = message;
    return true;
  }

  #applyMessage(index: number, message: ChatMessage, isLive: boolean): void {
    const { api } = this.store;
    const applied = (this.#applied[index] ??= { message, data: [], checkpoint: this.store.getContents() });
    const data = getA2uiData(message);
    const added = data.slice(applied.data.length).flatMap((item) => unwrapMessages(item));
    Object.assign(applied, { message, data });
    // A function that the agent called has already run.
    const items = added.filter((item) => !(this.isReplaying && isObject(item) && item.callRendererFunction));
    if (items.length === 0) return;
    const surfaceIds = new Set(api.process(items, { turn: message.id }).map(({ surfaceId }) => surfaceId));
    if (!isLive) return api.endTurn([...surfaceIds].filter((id) => !this.#busyIds.has(id)));
    for (const surfaceId of surfaceIds) {
      this.#busyIds.add(surfaceId);
      api.setBusy(surfaceId, true);
    }
  }
}

const startsWith = (items: readonly unknown[], prefix: readonly unknown[]): boolean =>
  prefix.every((item, index) => deepEqual(item, items[index]));
