import type { AgentEvent, Turn } from '../../agent/transport';
import { isObject, stringifyValue, type JsonObject } from '../../protocol/json';
import { AgentError } from '../shared/errors';
import { asObject, asString } from '../shared/fields';
import { A2UI_PART_TYPE, getToolName, isToolPart, SHARED_STATE_PART_TYPE, type UiMessage } from './messages';
import { applyToolChunk, hasResult, toInterrupt, toToolEvent, ToolCallIds } from './tool-parts';

/** The chunks that are stored unchanged as a part, other than `data-*` and `file`. */
const PART_CHUNK_PATTERN = /^(source-url|source-document|reasoning-file|custom|steering-message)$/;

/** Assembles the assistant message of one response as the AI SDK's client does, and maps its chunks to events. */
export class ReplyReader {
  /** Whether a `finish` chunk has arrived. */
  isFinished = false;
  /** The messages before the reply. */
  readonly #history: readonly UiMessage[];
  readonly #parts: JsonObject[];
  #fields: Omit<UiMessage, 'parts'>;
  /** The index of each part that a later chunk can refer to, by kind and id. */
  #partIndexes = new Map<string, number>();
  /** The transcript's call id for each tool part, by part index. */
  #callIds = new Map<number, string>();
  #callIdSource = new ToolCallIds();
  #stepStartIndex: number;

  /** If the last of `messages` is the assistant's, the response extends it. */
  constructor(
    messages: readonly UiMessage[],
    private readonly turn: Turn,
  ) {
    const last = messages.at(-1);
    const isExtension = last?.role === 'assistant';
    const { parts, ...fields }: UiMessage = isExtension
      ? last
      : { id: `${turn.id}-reply`, role: 'assistant', parts: [] };
    this.#history = isExtension ? messages.slice(0, -1) : messages;
    this.#fields = fields;
    this.#parts = [...parts];
    this.#stepStartIndex = parts.length;
    this.#indexParts();
  }

  get partCount(): number {
    return this.#parts.length;
  }

  /** The history, with the reply so far. */
  getMessages(): readonly UiMessage[] {
    if (this.#parts.length === 0) return this.#history;
    return [...this.#history, { ...this.#fields, parts: [...this.#parts] }];
  }

  /** Throws for a chunk that fails the turn. A chunk of an unknown type is ignored. */
  *readChunk(chunk: JsonObject): Generator<AgentEvent> {
    const type = String(chunk.type);
    if (type === 'error') throw new AgentError(chunk.errorText);
    if (type === 'abort') throw new AgentError(asString(chunk.reason) ?? 'The server aborted the response.');
    if (type === 'finish' && chunk.finishReason === 'error') throw new AgentError(undefined);
    if (/^(text|reasoning)-(start|delta|end)$/.test(type)) yield* this.#readText(chunk);
    else if (type.startsWith('tool-')) yield* this.#readTool(chunk);
    else if (type.startsWith('data-')) yield this.#readData(chunk);
    else if (type.endsWith('-step')) yield* this.#readStep(chunk);
    else if (/^(start|finish|message-metadata)$/.test(type)) yield* this.#readMessageFields(chunk);
    else if (type === 'file' && asString(chunk.url) && asString(chunk.mediaType)) {
      const { url, mediaType, filename } = chunk as Record<'url' | 'mediaType' | 'filename', string>;
      yield {
        type,
        id: this.#getEventId(this.#addPart(chunk)),
        url,
        mediaType,
        filename: asString(filename),
      };
    } else if (PART_CHUNK_PATTERN.test(type)) {
      const { type: _type, providerMetadata, ...data } = chunk;
      const id = this.#getEventId(this.#addPart(chunk));
      if (type !== 'custom') yield { type: 'data', id, name: type, data };
    }
  }

  /** The calls of frontend tools, and the approval requests, that the finished response has left open. */
  *readOpenCalls(): Generator<AgentEvent> {
    for (const [index, id] of this.#callIds) {
      const part = this.#parts[index]!;
      if (part.state === 'input-available' && !part.providerExecuted) yield toToolEvent(id, part);
    }
    const requests = this.#parts.filter(({ state }) => state === 'approval-requested');
    yield { type: 'interrupts', interrupts: requests.map(toInterrupt) };
  }

  *#readMessageFields({ type, messageId, messageMetadata }: JsonObject): Generator<AgentEvent> {
    this.isFinished ||= type === 'finish';
    this.#fields.id = asString(messageId) ?? this.#fields.id;
    if (messageMetadata === undefined || messageMetadata === null) return;
    const data = isObject(messageMetadata)
      ? { ...asObject(this.#fields.metadata), ...messageMetadata }
      : messageMetadata;
    this.#fields.metadata = data;
    yield { type: 'data', id: this.#getEventId('metadata'), name: 'message-metadata', data };
  }

  *#readText(chunk: JsonObject): Generator<AgentEvent> {
    const { type: chunkType, id, delta, ...fields } = chunk;
    const [type, phase] = String(chunkType).split('-') as ['text' | 'reasoning', string];
    const key = `${type}:${id}`;
    // Providers reuse an id in each step.
    if (phase === 'start' || !this.#partIndexes.has(key))
      this.#partIndexes.set(key, this.#addPart({ type, text: '', ...(type === 'reasoning' && { id }) }));
    const index = this.#partIndexes.get(key)!;
    const part = this.#parts[index]!;
    const text = asString(delta) ?? '';
    const state = phase === 'end' ? 'done' : 'streaming';
    this.#parts[index] = { ...part, ...fields, text: part.text + text, state };
    if (text) yield { type, id: this.#getEventId(index), text };
  }

  *#readTool(chunk: JsonObject): Generator<AgentEvent> {
    const { type, toolCallId, toolName, approvalId, dynamic } = chunk;
    if (type === 'tool-input-delta') return;
    let index = this.#partIndexes.get(toolCallId ? `tool:${toolCallId}` : `approval:${approvalId}`);
    if (asString(toolName) && (index === undefined || index < this.#stepStartIndex)) {
      const name = dynamic ? { type: 'dynamic-tool', toolName } : { type: `tool-${toolName}` };
      index = this.#addPart({ ...name, toolCallId });
    }
    if (index === undefined) return;
    const part = (this.#parts[index] = applyToolChunk(this.#parts[index]!, chunk));
    if (approvalId) this.#partIndexes.set(`approval:${approvalId}`, index);
    // The agent executes an open call of a frontend tool's name, but this one may yet turn out to need approval.
    const isWithheld = !hasResult(part) && this.turn.tools.some(({ name }) => name === getToolName(part));
    if (!isWithheld) yield toToolEvent(this.#callIds.get(index)!, part);
  }

  #readData({ transient, ...part }: JsonObject): AgentEvent {
    const { type, id, data = null } = part;
    // Each request carries the shared state, so the history does not keep it.
    if (type === SHARED_STATE_PART_TYPE) return { type: 'shared-state', state: data };
    const key = asString(id) && `${type}:${id}`;
    let index = key ? this.#partIndexes.get(key) : undefined;
    if (!transient) {
      index ??= this.#addPart(part);
      this.#parts[index] = part;
    }
    if (type === A2UI_PART_TYPE) return { type: 'a2ui', messages: data };
    const name = String(type).slice('data-'.length);
    return { type: 'data', id: key && this.#getEventId(key), name, data };
  }

  *#readStep({ type, ...fields }: JsonObject): Generator<AgentEvent> {
    const stepIndex = this.#stepStartIndex - 1;
    if (type === 'start-step') {
      this.#stepStartIndex = this.#addPart({ type: 'step-start' }) + 1;
      yield { type: 'checkpoint' };
    } else if (type === 'reset-step') {
      this.#parts.length = this.#stepStartIndex;
      this.#indexParts();
      yield { type: 'rollback' };
    } else if (type === 'finish-step' && this.#parts[stepIndex]?.type === 'step-start') {
      this.#parts[stepIndex] = { ...this.#parts[stepIndex], ...fields };
    }
  }

  /** Returns the index of the part. */
  #addPart(part: JsonObject): number {
    const index = this.#parts.push(part) - 1;
    this.#indexPart(part, index);
    return index;
  }

  #indexParts(): void {
    this.#partIndexes = new Map();
    this.#callIds = new Map();
    this.#callIdSource = new ToolCallIds();
    for (const { parts } of this.#history)
      for (const part of parts.filter(isToolPart)) this.#callIdSource.assignId(part);
    this.#parts.forEach((part, index) => this.#indexPart(part, index));
  }

  #indexPart(part: JsonObject, index: number): void {
    if (isToolPart(part)) {
      this.#partIndexes.set(`tool:${part.toolCallId}`, index);
      this.#callIds.set(index, this.#callIdSource.assignId(part));
    } else if (String(part.type).startsWith('data-') && part.id) {
      this.#partIndexes.set(`${part.type}:${stringifyValue(part.id)}`, index);
    }
  }

  /** The stream's ids are unique only within a step or a message. */
  #getEventId(key: string | number): string {
    return `${this.turn.id}:${this.#history.length}:${key}`;
  }
}
