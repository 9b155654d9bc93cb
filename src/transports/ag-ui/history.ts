import type { Continuation, Savepoint } from './continuation';
import type { Message, ToolCall } from './types';

const MAX_UPDATES = 32;

const RESULT_PREFIX = 'result:';

export const toResultKey = (callKey: string): string => RESULT_PREFIX + callKey;

export const toCallKey = (resultKey: string): string => resultKey.slice(RESULT_PREFIX.length);

const toKey = (id: string, occurrence = 1): string => (occurrence > 1 ? `${id}#${occurrence}` : id);

/**
 * A thread's messages, as they are sent to the server. Servers reuse ids, so messages and tool calls are addressed
 * by key: the id, with a suffix from its second occurrence on. A tool result's key is derived from its call's key.
 * Messages are replaced and never mutated.
 */
export class History {
  /** While it is set, writes keep it able to restore the history that it described. */
  savepoint: Savepoint | undefined;

  #messages: Message[] = [];
  readonly #indexByKey = new Map<string, number>();
  readonly #messageCountById = new Map<string, number>();
  readonly #callCountById = new Map<string, number>();
  readonly #callLocations = new Map<string, { messageKey: string; callIndex: number }>();
  /** The last array that was handed out, and the indexes written since. */
  #base: readonly Message[] | undefined;
  readonly #updatedIndexes = new Set<number>();

  constructor(messages: readonly Message[]) {
    this.replaceAll(messages);
  }

  getMessages(): readonly Message[] {
    if (!this.#base || this.#updatedIndexes.size > 0) this.#base = [...this.#messages];
    this.#updatedIndexes.clear();
    return this.#base;
  }

  getBaseAndUpdates(): Pick<Continuation, 'messages' | 'updates'> {
    const indexes = this.#updatedIndexes;
    if (!this.#base || indexes.size === 0 || indexes.size > MAX_UPDATES)
      return { messages: this.getMessages() };
    return { messages: this.#base, updates: Array.from(indexes, (index) => [index, this.#messages[index]!]) };
  }

  getEntries(): [key: string, message: Message][] {
    return Array.from(this.#indexByKey, ([key, index]) => [key, this.#messages[index]!]);
  }

  getCalls(): { key: string; messageKey: string; call: ToolCall }[] {
    return Array.from(this.#callLocations, ([key, { messageKey }]) => ({
      key,
      messageKey,
      call: this.getCall(key)!,
    }));
  }

  /** Returns the key of the last message with `id`. */
  getMessageKey(id: string): string {
    return toKey(id, this.#messageCountById.get(id));
  }

  /** Returns the key of the last tool call with `id`. */
  getCallKey(id: string): string {
    return toKey(id, this.#callCountById.get(id));
  }

  getMessage(key: string): Message | undefined {
    return this.#messages[this.#indexByKey.get(key) ?? this.#messages.length];
  }

  getCall(key: string): ToolCall | undefined {
    const location = this.#callLocations.get(key);
    return location && this.getMessage(location.messageKey)?.toolCalls?.[location.callIndex];
  }

  /** Appends `message` and returns its key. A second result for one tool call replaces the first. */
  addMessage(message: Message): string {
    const key =
      message.role === 'tool'
        ? toResultKey(this.getCallKey(String(message.toolCallId)))
        : countOccurrence(this.#messageCountById, message.id);
    this.setMessage(key, message);
    return key;
  }

  /** Replaces or appends the message with `key`. Its existing tool calls must keep their ids and order. */
  setMessage(key: string, message: Message): void {
    const index = this.#indexByKey.get(key) ?? this.#messages.length;
    const { toolCalls } = message;
    for (let callIndex = this.#messages[index]?.toolCalls?.length ?? 0; toolCalls?.[callIndex]; callIndex++) {
      const callKey = countOccurrence(this.#callCountById, toolCalls[callIndex]!.id);
      this.#callLocations.set(callKey, { messageKey: key, callIndex });
    }
    this.#extendSavepoint(index);
    this.#indexByKey.set(key, index);
    this.#messages[index] = message;
    this.#updatedIndexes.add(index);
  }

  setCall(key: string, call: ToolCall): void {
    const { messageKey, callIndex } = this.#callLocations.get(key)!;
    const message = this.getMessage(messageKey)!;
    this.setMessage(messageKey, { ...message, toolCalls: message.toolCalls!.with(callIndex, call) });
  }

  replaceAll(messages: readonly Message[]): void {
    const firstChangedIndex = this.#messages.findIndex((message, index) => message !== messages[index]);
    if (firstChangedIndex >= 0) this.#extendSavepoint(firstChangedIndex);
    const { savepoint } = this;
    this.savepoint = this.#base = undefined;
    this.#messages = [];
    for (const map of [this.#indexByKey, this.#messageCountById, this.#callCountById, this.#callLocations])
      map.clear();
    for (const message of messages) this.addMessage(message);
    this.savepoint = savepoint;
  }

  createSavepoint(): void {
    this.savepoint = { start: this.#messages.length, messages: [] };
  }

  restoreSavepoint(): void {
    const { start = 0, messages } = this.savepoint!;
    this.replaceAll([...this.#messages.slice(0, start), ...messages]);
    this.createSavepoint();
  }

  /** Copies the messages from `index` on into the savepoint, before one of them is overwritten. */
  #extendSavepoint(index: number): void {
    const { start = 0, messages = [] } = this.savepoint ?? {};
    if (index < start)
      this.savepoint = { start: index, messages: [...this.#messages.slice(index, start), ...messages] };
  }
}

function countOccurrence(countById: Map<string, number>, id: string): string {
  const occurrence = (countById.get(id) ?? 0) + 1;
  countById.set(id, occurrence);
  return toKey(id, occurrence);
}

/** Moves each tool result directly after its call, as model providers require. */
export function groupResultsWithCalls(messages: readonly Message[]): Message[] {
  const groups: Message[][] = [];
  const groupByCallId = new Map<unknown, Message[]>();
  for (const message of messages) {
    const group = (message.role === 'tool' && groupByCallId.get(message.toolCallId)) || [];
    if (group.length === 0) groups.push(group);
    group.push(message);
    for (const call of message.toolCalls ?? []) groupByCallId.set(call.id, group);
  }
  return groups.flat();
}
