import type { ConversationMessage, MessagePart } from './types';

type MessageFields = Omit<ConversationMessage, 'parts'>;

/** A message while it is written, so that a delta costs the same in a conversation of any length. */
export interface MutableMessage {
  fields: MessageFields;
  readonly parts: Map<string, MessagePart>;
  /** The surface parts of failed attempts that the retry has not written again. They are listed last. */
  stalePartIds?: Set<string>;
  snapshot?: ConversationMessage;
  /** Its index in the transcript's snapshot, when it was last listed there. */
  index?: number;
}

/** Not `crypto.randomUUID`, which pages served over plain HTTP lack. */
export function createId(): string {
  return Math.random().toString(36).slice(2) + Math.random().toString(36).slice(2);
}

export const getReplyId = (turnId: string): string => `reply:${turnId}`;
export const getSurfacePartId = (surfaceId: string): string => `surface:${surfaceId}`;
export const getToolPartId = (toolCallId: string): string => `tool:${toolCallId}`;

/** The messages in order, with an index of their parts. */
export class Transcript {
  lastMessage: MutableMessage | undefined;
  /** The surfaces whose parts are not marked `earlier`. */
  readonly currentSurfaceIds = new Set<string>();
  #messages = new Map<string, MutableMessage>();
  readonly #messageByPartId = new Map<string, MutableMessage>();
  #snapshot: readonly ConversationMessage[] | undefined;
  /** The messages to replace in `#snapshot`, or to append to it. */
  readonly #staleMessages = new Set<MutableMessage>();
  /** The id of `lastMessage` if it is known to end `#messages`. Without parts, it is not in `#snapshot` yet. */
  #appendedId: string | undefined;

  getMessage(id: string): MutableMessage | undefined {
    return this.#messages.get(id);
  }

  addMessage({ parts, ...fields }: ConversationMessage): MutableMessage {
    const isReplacement = this.#messages.has(fields.id);
    if (isReplacement) this.#snapshot = undefined;
    else if (this.#snapshot) this.getSnapshot();
    const message = (this.lastMessage = { fields, parts: new Map() });
    this.#messages.set(fields.id, message);
    this.#appendedId = isReplacement ? undefined : fields.id;
    for (const part of parts) this.setPart(part, message);
    return message;
  }

  removeIfEmpty(id: string): void {
    if (!this.#messages.get(id)?.parts.size) this.#messages.delete(id);
  }

  /** Sets or clears a message's `status` and `error`. */
  setStatus(id: string, status?: ConversationMessage['status'], error?: string): void {
    const message = this.#messages.get(id);
    if (!message || (!status && !message.fields.status)) return;
    const { status: _status, error: _error, ...fields } = message.fields;
    message.fields = { ...fields, ...(status && { status }), ...(error && { error }) };
    this.#invalidate(message);
  }

  /** Replaces all messages. A message keeps its mutable object, which a running turn may be writing to. */
  replaceMessages(messages: readonly ConversationMessage[]): void {
    const previous = this.#messages;
    const emptyMessages = [...previous.values()].filter(({ parts }) => !parts.size);
    this.#messages = new Map();
    this.#messageByPartId.clear();
    this.currentSurfaceIds.clear();
    this.#snapshot = this.lastMessage = this.#appendedId = undefined;
    for (const snapshot of messages) {
      const { parts, ...fields } = snapshot;
      const message: MutableMessage = previous.get(fields.id) ?? { fields, parts: new Map() };
      message.fields = fields;
      message.parts.clear();
      for (const part of parts) {
        // Two tabs may each have put the same surface in a message of its own.
        this.removePart(part.id);
        this.setPart(part, message);
      }
      message.snapshot = message.parts.size === parts.length ? snapshot : undefined;
      this.#messages.set(fields.id, (this.lastMessage = message));
    }
    for (const message of emptyMessages)
      if (!this.#messages.has(message.fields.id)) this.#messages.set(message.fields.id, message);
  }

  getPart(id: string): MessagePart | undefined {
    return this.#messageByPartId.get(id)?.parts.get(id);
  }

  /** Replaces a part in its position, or appends it to `message`. */
  setPart(part: MessagePart, message = this.#messageByPartId.get(part.id)!): void {
    message.parts.set(part.id, part);
    this.#messageByPartId.set(part.id, message);
    if (part.type === 'surface') this.currentSurfaceIds[part.earlier ? 'delete' : 'add'](part.surfaceId);
    this.#invalidate(message);
  }

  insertPartBefore(part: MessagePart, nextPartId: string): void {
    const message = this.#messageByPartId.get(nextPartId)!;
    const parts = [...message.parts.values()];
    message.parts.clear();
    for (const other of parts) {
      if (other.id === nextPartId) this.setPart(part, message);
      this.setPart(other, message);
    }
  }

  removePart(id: string): void {
    const message = this.#messageByPartId.get(id);
    const part = message?.parts.get(id);
    if (!message || !part) return;
    if (part.type === 'surface') this.currentSurfaceIds.delete(part.surfaceId);
    message.parts.delete(id);
    message.stalePartIds?.delete(id);
    this.#messageByPartId.delete(id);
    this.#invalidate(message);
  }

  /** The messages that have parts. The array and its items keep their identity until they change. */
  getSnapshot(): readonly ConversationMessage[] {
    if (this.#snapshot && !this.#staleMessages.size) return this.#snapshot;
    const snapshot = this.#snapshot?.slice() ?? [];
    for (const message of this.#snapshot ? this.#staleMessages : this.#messages.values()) {
      if (!message.parts.size) continue;
      if (!this.#isListed(message)) message.index = snapshot.length;
      snapshot[message.index!] = message.snapshot ??= createSnapshot(message);
    }
    this.#staleMessages.clear();
    return (this.#snapshot = snapshot);
  }

  #isListed({ index = -1, fields }: MutableMessage): boolean {
    return this.#snapshot?.[index]?.id === fields.id;
  }

  #invalidate(message: MutableMessage): void {
    message.snapshot = undefined;
    const { id } = message.fields;
    const keepsOrder =
      message.parts.size > 0 &&
      this.#messages.get(id) === message &&
      (id === this.#appendedId || this.#isListed(message));
    if (keepsOrder) this.#staleMessages.add(message);
    else this.#snapshot = undefined;
  }
}

function createSnapshot({ fields, parts, stalePartIds }: MutableMessage): ConversationMessage {
  const list = [...parts.values()];
  if (stalePartIds?.size) list.sort((a, b) => +stalePartIds.has(a.id) - +stalePartIds.has(b.id));
  return { ...fields, parts: list };
}
