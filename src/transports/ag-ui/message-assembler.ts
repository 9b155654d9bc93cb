import { isObject, type Json, type JsonObject } from '../../protocol/json';
import { getA2uiContent, getOperations } from './activity';
import { getText } from './content';
import type { EventMapper } from './event-mapper';
import { toResultKey, type History } from './history';
import { asText } from './parse';
import type { AgUiEvent, Message, ToolCall } from './types';
import { createUuid } from './uuid';

type TextEvent = AgUiEvent<`${'TEXT' | 'REASONING'}_MESSAGE_${string}`>;
type CallEvent = AgUiEvent<`TOOL_CALL_${'START' | 'ARGS' | 'END' | 'CHUNK'}`>;

/** Builds the messages of one run from its events. */
export class MessageAssembler {
  /** Whether the run gave a new message or tool call the id of an earlier one. */
  hasReusedId = false;

  readonly #history: History;
  readonly #mapper: EventMapper;
  /** The keys of the messages and the tool calls that this run has written. */
  readonly #messageKeys = new Set<string>();
  readonly #callKeys = new Set<string>();
  /** The calls whose arguments are incomplete, and whether any arguments have arrived. */
  readonly #openCalls = new Map<string, boolean>();
  /** The id that a chunk without one continues, by event type and subagent. */
  readonly #chunkIds = new Map<string, string>();
  #thinking: { id: string; text: string } | undefined;

  constructor(history: History, mapper: EventMapper) {
    this.#history = history;
    this.#mapper = mapper;
  }

  readEvent(event: AgUiEvent): void {
    switch (event.type) {
      case 'TEXT_MESSAGE_START':
      case 'TEXT_MESSAGE_CONTENT':
      case 'TEXT_MESSAGE_END':
      case 'TEXT_MESSAGE_CHUNK':
        this.#flushIfCallsAreComplete();
        return this.#readText(event, 'assistant');
      case 'REASONING_MESSAGE_START':
      case 'REASONING_MESSAGE_CONTENT':
      case 'REASONING_MESSAGE_END':
      case 'REASONING_MESSAGE_CHUNK':
        return this.#readText(event, 'reasoning');
      case 'TOOL_CALL_START':
      case 'TOOL_CALL_ARGS':
      case 'TOOL_CALL_END':
      case 'TOOL_CALL_CHUNK':
        return this.#readCall(event);
      case 'TOOL_CALL_RESULT':
        return this.#readResult(event);
      case 'REASONING_ENCRYPTED_VALUE':
        return this.#readEncryptedValue(event);
      case 'THINKING_TEXT_MESSAGE_START':
      case 'THINKING_TEXT_MESSAGE_CONTENT':
        return this.#readThinking(event);
    }
  }

  writeActivity(message: Message): void {
    let key = this.#history.getMessageKey(message.id);
    const previous = this.#history.getMessage(key);
    // The middleware derives an activity's id from a tool call's, and starts each new surface with a status.
    const isRestarted =
      previous && getOperations(previous) && getA2uiContent(message) && !getOperations(message);
    if (!previous || (isRestarted && !this.#messageKeys.has(key))) key = this.#addMessage(message);
    else this.#history.setMessage(key, message);
    this.#mapper.emitMessage(key, message);
  }

  /** Completes the open calls: a chunked call has no end event, and a failing run may omit it. */
  endCalls(): void {
    for (const key of this.#openCalls.keys()) this.#endCall(key);
  }

  /** Fails the calls that have no result, so that no frontend tool is executed for a cancelled run. */
  cancelCalls(): void {
    for (const id of this.#callKeys) {
      if (!this.#history.getMessage(toResultKey(id)))
        this.#mapper.emit({ type: 'tool', id, error: 'The run was cancelled.' });
    }
  }

  #addMessage(message: Message): string {
    const key = this.#history.addMessage(message);
    this.hasReusedId ||= key !== message.id;
    this.#messageKeys.add(key);
    return key;
  }

  /** Returns `id`, or for a chunk without one the id of the previous chunk. */
  #resolveId(id: Json | undefined, { type, subagentRunId }: TextEvent | CallEvent): string | undefined {
    if (!type.endsWith('CHUNK')) return asText(id);
    const streamKey = `${type}/${subagentRunId ?? ''}`;
    const resolvedId = asText(id) ?? this.#chunkIds.get(streamKey) ?? this.#chunkIds.get(type);
    if (resolvedId !== undefined) this.#chunkIds.set(streamKey, resolvedId).set(type, resolvedId);
    return resolvedId;
  }

  #readText(event: TextEvent, defaultRole: Message['role']): void {
    const id = this.#resolveId(event.messageId, event);
    if (id === undefined) return;
    let key = this.#history.getMessageKey(id);
    const existing = this.#history.getMessage(key);
    const isFromThisRun = existing && this.#messageKeys.has(key);
    const isUserEcho = existing?.role === 'user' && !isFromThisRun;
    this.hasReusedId ||= isUserEcho;
    if (isUserEcho || existing?.role === 'activity') return;
    if (!isFromThisRun && /START|CHUNK/.test(event.type)) {
      const role = defaultRole === 'assistant' ? pickField(event, 'role') : {};
      const sender = { ...pickField(event, 'name'), ...pickField(event, 'subagentRunId') };
      key = this.#addMessage({ id, role: defaultRole, ...role, content: '', ...sender });
    }
    const previous = this.#history.getMessage(key);
    if (!previous) return;
    const delta = 'delta' in event && asText(event.delta);
    const message = mergeMetadata(
      { ...previous, ...(delta && { content: getText(previous) + delta }) },
      event,
    );
    this.#history.setMessage(key, message);
    if (delta) this.#mapper.emitTextDelta(key, previous, delta);
  }

  /** The text stays out of the history, because a server that sends these events rejects the `reasoning` role. */
  #readThinking({ type, delta }: AgUiEvent<`THINKING_${string}`>): void {
    if (!this.#thinking || type === 'THINKING_TEXT_MESSAGE_START')
      this.#thinking = { id: createUuid(), text: '' };
    this.#thinking.text += asText(delta) ?? '';
    if (this.#thinking.text) this.#mapper.emit({ type: 'reasoning', ...this.#thinking, replace: true });
  }

  #readCall(event: CallEvent): void {
    const id = this.#resolveId(event.toolCallId, event);
    if (id === undefined) return;
    const canStart = event.type === 'TOOL_CALL_START' || event.type === 'TOOL_CALL_CHUNK';
    if (canStart && !this.#openCalls.has(this.#history.getCallKey(id))) this.#startCall(id, event);
    const key = this.#history.getCallKey(id);
    const call = this.#history.getCall(key);
    if (!call) return;
    let text = call.function.arguments;
    if ('delta' in event && typeof event.delta === 'string') {
      text = (this.#openCalls.get(key) === false ? '' : text) + event.delta;
      this.#openCalls.set(key, true);
    }
    this.#history.setCall(
      key,
      mergeMetadata({ ...call, function: { ...call.function, arguments: text } }, event),
    );
    if (event.type === 'TOOL_CALL_END') this.#endCall(key);
  }

  #startCall(id: string, event: AgUiEvent<'TOOL_CALL_START' | 'TOOL_CALL_CHUNK'>): void {
    const name = String(event.toolCallName);
    let key = this.#history.getCallKey(id);
    const existing = this.#history.getCall(key);
    // A resumed run streams a call without a result again. The id of an answered call starts a new call.
    if (existing && !this.#history.getMessage(toResultKey(key))) {
      this.#history.setCall(key, { ...existing, function: { ...existing.function, name } });
    } else {
      this.#addCall({ id, type: 'function', function: { name, arguments: '' } }, event);
      key = this.#history.getCallKey(id);
      this.hasReusedId ||= key !== id;
    }
    this.#callKeys.add(key);
    this.#openCalls.set(key, false);
    this.#mapper.emit({ type: 'tool', id: key, name });
  }

  #addCall(call: ToolCall, event: AgUiEvent<'TOOL_CALL_START' | 'TOOL_CALL_CHUNK'>): void {
    const parentId = asText(event.parentMessageId) || call.id;
    const parentKey = this.#history.getMessageKey(parentId);
    const parent = this.#history.getMessage(parentKey);
    const { toolCalls } = parent ?? {};
    const isAssistant = parent?.role === 'assistant';
    if (isAssistant && this.#messageKeys.has(parentKey) && !toolCalls?.some(({ id }) => id === call.id))
      return this.#history.setMessage(parentKey, { ...parent, toolCalls: [...(toolCalls ?? []), call] });
    const id = parent && !isAssistant ? call.id : parentId;
    this.#addMessage({ id, role: 'assistant', ...pickField(event, 'subagentRunId'), toolCalls: [call] });
  }

  #endCall(key: string): void {
    const call = this.#history.getCall(key);
    if (this.#openCalls.delete(key) && call) this.#mapper.emitCall(key, call);
    this.#flushIfCallsAreComplete();
  }

  /** The middleware streams a surface from a call's arguments, so the surface is complete once no call is open. */
  #flushIfCallsAreComplete(): void {
    if (this.#openCalls.size === 0) this.#mapper.flushBufferedSnapshots();
  }

  #readResult(event: AgUiEvent<'TOOL_CALL_RESULT'>): void {
    const { messageId: id, toolCallId, content } = event;
    if (typeof id !== 'string') return;
    this.#endCall(this.#history.getCallKey(String(toolCallId)));
    const result: Message = { id, toolCallId, role: 'tool', content, ...pickField(event, 'subagentRunId') };
    const message = mergeMetadata(result, event);
    this.#mapper.emitMessage(this.#history.addMessage(message), message);
  }

  #readEncryptedValue({ subtype, entityId, encryptedValue }: AgUiEvent<'REASONING_ENCRYPTED_VALUE'>): void {
    const callKey = this.#history.getCallKey(String(entityId));
    const messageKey = this.#history.getMessageKey(String(entityId));
    const call = subtype === 'tool-call' && this.#history.getCall(callKey);
    const message = subtype === 'message' && this.#history.getMessage(messageKey);
    if (call) this.#history.setCall(callKey, { ...call, encryptedValue });
    if (message) this.#history.setMessage(messageKey, { ...message, encryptedValue });
  }
}

function pickField(event: JsonObject, key: string): JsonObject {
  return event[key] == null ? {} : { [key]: event[key] };
}

function mergeMetadata<T extends JsonObject>(target: T, { metadata }: JsonObject): T {
  return isObject(metadata)
    ? { ...target, metadata: { ...(target.metadata as JsonObject), ...metadata } }
    : target;
}
