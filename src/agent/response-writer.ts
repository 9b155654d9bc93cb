import { toA2uiError } from '../protocol/errors';
import { omitUndefined } from '../protocol/json';
import { assertMessageSize, createIncrementalSizeCheck } from '../protocol/limits';
import { hashTransportId, type Conversation } from './conversation';
import { applyMediaPolicy } from './files';
import { finalizePart, UNFINISHED_TOOL_ERROR } from './interrupted-turn';
import type { Session } from './session';
import { getSharedState, receiveSharedState } from './shared-state';
import { SurfaceWriter } from './surface-writer';
import { TextPartWriter } from './text-part-writer';
import { mergeToolPart, releaseReusedCallId } from './tool-parts';
import type { ToolPart } from './tool-runner';
import { createId, getReplyId, getSurfacePartId, getToolPartId, type MutableMessage } from './transcript';
import type { AgentEvent, Transport } from './transport';
import type { MessagePart } from './types';

type EventOfType<T extends AgentEvent['type']> = Extract<AgentEvent, { type: T }>;
type ContentEvent = EventOfType<
  'text' | 'reasoning' | 'a2ui' | 'snapshot' | 'status' | 'tool' | 'file' | 'data'
>;
type Role = 'user' | 'assistant';

export const isContentEvent = (event: AgentEvent): event is ContentEvent =>
  /^(text|reasoning|a2ui|snapshot|status|tool|file|data)$/.test(event.type);

/** Applies the events of one response to the transcript and the store. */
export class ResponseWriter {
  /** Whether any content has arrived. */
  hasStarted = false;
  #hasNewParts = false;
  #isResumed = false;
  #hasSharedState = false;
  #message: MutableMessage | undefined;
  #textWriter: TextPartWriter;
  #streamingReasoningId: string | undefined;
  /** The status and tool parts that this response has written, which may be in progress when it ends. */
  readonly #progressPartIds = new Set<string>();
  /** The calls that were interrupted, and that the user has not approved. Without a result, they are errors. */
  readonly #declinedPartIds = new Set<string>();
  /** The parts that were added since the last `checkpoint` event. Undefined before the first. */
  #uncommittedPartIds: string[] | undefined;
  /** The reply of this turn's failed attempts. */
  readonly #previousAttempt: MutableMessage | undefined;
  readonly #surfaceWriter: SurfaceWriter;
  readonly #conversation: Conversation;
  readonly #agentId: string;
  readonly #assertStateSize = createIncrementalSizeCheck();

  /** `turnId` is undefined for what the agent pushes outside a turn. A retry has the id of its first attempt. */
  constructor(
    private readonly session: Session,
    transport: Pick<Transport, 'id'>,
    private readonly turnId?: string,
    actionSurfaceId?: string,
  ) {
    const { transcript } = (this.#conversation = session.conversation);
    const agentId = (this.#agentId = hashTransportId(transport));
    if (turnId) {
      const id = getReplyId(turnId);
      this.#previousAttempt = transcript.getMessage(id);
      this.#message = this.#previousAttempt ?? transcript.addMessage({ id, role: 'assistant', parts: [] });
    }
    this.#textWriter = new TextPartWriter(transcript, this.#message);
    this.#surfaceWriter = new SurfaceWriter(session, {
      agentId,
      turnId,
      actionSurfaceId,
      setPart: (part) => this.#setPart(part),
    });
  }

  /** Whether the response did more than repeat what the transcript had. */
  get hasNewContent(): boolean {
    return this.#hasNewParts || this.#surfaceWriter.writtenIds.size > 0;
  }

  /** Call it for each event as it arrives, before its batch is applied. */
  previewEvent(event: AgentEvent): void {
    if (event.type === 'continuation')
      this.#conversation.latestContinuations.set(this.#agentId, event.continuation);
  }

  /** `isResend` is true if a server may be repeating what it sent on an earlier connection. */
  applyEvent(event: AgentEvent, isResend = false): void {
    const { store } = this.session;
    const conversation = this.#conversation;
    if (isContentEvent(event)) this.#applyContent(event, isResend);
    else if (event.type === 'continuation') conversation.continuations.set(this.#agentId, event.continuation);
    else if (event.type === 'interrupts') conversation.interrupts = event.interrupts;
    else if (event.type === 'resumed') this.#resumeFailedAttempt();
    else if (event.type === 'checkpoint') this.#createCheckpoint();
    else if (event.type === 'rollback') this.#rollBack();
    else if (event.type === 'error') store.reportError(event.error);
    else if (event.type === 'shared-state') {
      this.#assertStateSize(event.state, store.config.limits);
      const request = conversation.retryableRequest;
      if (request && request.id === this.turnId)
        request.baseState ??= { value: getSharedState(this.session) };
      this.#hasSharedState = true;
      receiveSharedState(conversation, event.state);
    }
  }

  /** The tool calls of this response that have no result. */
  getUnansweredToolCalls(): ToolPart[] {
    const parts = [...(this.#message?.parts.values() ?? [])];
    return parts.filter((part): part is ToolPart => part.type === 'tool' && part.state === 'running');
  }

  /** The tool calls that an earlier response's interrupts paused end with this response. */
  resumeInterruptedCalls(isResolved: boolean): void {
    for (const part of this.#conversation.transcript.getSnapshot().flatMap(({ parts }) => parts)) {
      if (part.type !== 'tool' || part.state !== 'interrupted') continue;
      this.#resumeCall(part);
      if (!isResolved) this.#declinedPartIds.add(part.id);
    }
  }

  /** Ends the response. Calls that the tool runner has taken over stay in progress. */
  finish(isComplete: boolean, isStopped = false): void {
    const { transcript, openToolCallIds, interrupts } = this.#conversation;
    this.#endReasoning();
    for (const id of this.#progressPartIds) {
      const part = transcript.getPart(id);
      if (!part || (part.type === 'tool' && openToolCallIds.has(part.toolCallId))) continue;
      const finalPart = finalizePart(part, isComplete && !this.#declinedPartIds.has(id));
      // The user stopped waiting for the surface, which is not a failure.
      if (isStopped && part.type === 'status' && part.status !== 'failed') transcript.removePart(id);
      else if (part.type === 'tool' && part.state === 'running' && interrupts.length > 0)
        transcript.setPart({ ...part, state: 'interrupted' });
      else if (finalPart !== part) transcript.setPart(finalPart);
    }
    this.#surfaceWriter.finish(isComplete);
  }

  /** Marks as `earlier` the surfaces that this response has not written. */
  markEarlierSurfaces(): void {
    const { transcript } = this.#conversation;
    for (const surfaceId of this.hasNewContent ? [...transcript.currentSurfaceIds] : []) {
      const id = getSurfacePartId(surfaceId);
      if (!this.#surfaceWriter.writtenIds.has(surfaceId) && !this.#previousAttempt?.parts.has(id))
        transcript.setPart({ id, type: 'surface', surfaceId, earlier: true });
    }
  }

  #applyContent(event: ContentEvent, isResend: boolean): void {
    const isRestart = this.#previousAttempt !== undefined && !this.#isResumed;
    if (isRestart && !this.hasStarted) this.#resetFailedAttempt(this.#previousAttempt!);
    this.hasStarted = true;
    if (event.type === 'reasoning') return this.#writeReasoning(event);
    if (event.type !== 'data') this.#endReasoning();
    if (event.type === 'text') return this.#writeText(event);
    if (event.type === 'a2ui' || event.type === 'snapshot')
      return this.#surfaceWriter.applyEvent(event, { replay: isRestart, resend: isResend });

    const { type, id = createId(), ...fields } = event;
    assertMessageSize(fields, this.session.store.config.limits);
    if (event.type === 'file') return this.#writeFile({ ...event, id });
    const definedFields = omitUndefined<unknown>(fields);
    const { transcript } = this.#conversation;
    if (event.type === 'tool' && this.turnId && !isResend && !this.#message?.parts.has(getToolPartId(id)))
      releaseReusedCallId(transcript, this.turnId, event);
    const part =
      type === 'tool'
        ? mergeToolPart(transcript, id, definedFields)
        : ({ ...definedFields, id: `${type}:${id}`, type } as MessagePart);
    this.#setPart(part);
    if (type !== 'data') this.#progressPartIds.add(part.id);
  }

  #setPart(part: MessagePart, role: Role = 'assistant'): void {
    const { transcript } = this.#conversation;
    if (transcript.getPart(part.id)) return transcript.setPart(part);
    if (!this.#isMessageOpen(role)) {
      this.#message = transcript.addMessage({ id: this.#createMessageId(), role, parts: [] });
      this.#textWriter = new TextPartWriter(transcript);
    }
    transcript.setPart(part, this.#message);
    this.#textWriter.registerPart(part);
    if (part.type !== 'surface') this.#uncommittedPartIds?.push(part.id);
    this.#hasNewParts = true;
  }

  #isMessageOpen(role: Role): boolean {
    return (
      this.#message?.fields.role === role &&
      (!!this.turnId || this.#message === this.#conversation.transcript.lastMessage)
    );
  }

  /** Tabs that receive the same push give it the same id, so that merging their saves does not double it. */
  #createMessageId(): string {
    const { transcript } = this.#conversation;
    const id = `push:${transcript.getSnapshot().length}`;
    return this.turnId || transcript.getMessage(id) ? createId() : id;
  }

  #createCheckpoint(): void {
    this.#uncommittedPartIds = [];
    this.#surfaceWriter.createCheckpoint();
  }

  #rollBack(): void {
    for (const id of this.#uncommittedPartIds?.splice(0) ?? []) this.#conversation.transcript.removePart(id);
    this.#surfaceWriter.rollBack();
  }

  /** A retry that starts over sends everything again. Surfaces stay until it ends, as they may have user input. */
  #resetFailedAttempt(attempt: MutableMessage): void {
    const { transcript } = this.#conversation;
    for (const part of attempt.parts.values()) {
      if (part.type === 'surface') this.#surfaceWriter.staleIds.add(part.surfaceId);
      else transcript.removePart(part.id);
    }
    attempt.stalePartIds = new Set(attempt.parts.keys());
    const baseState = this.#conversation.retryableRequest?.baseState;
    if (baseState && !this.#hasSharedState) this.#conversation.sharedState = baseState.value;
    this.#textWriter = new TextPartWriter(transcript);
  }

  /** The tool calls that ended with the failed attempt are in progress again. */
  #resumeFailedAttempt(): void {
    this.#isResumed = true;
    for (const part of this.#previousAttempt?.parts.values() ?? [])
      if (part.type === 'tool' && part.error === UNFINISHED_TOOL_ERROR) this.#resumeCall(part);
  }

  #resumeCall({ error: _error, ...part }: ToolPart): void {
    this.#conversation.transcript.setPart({ ...part, state: 'running' });
    this.#progressPartIds.add(part.id);
  }

  #writeText({ id, text, replace, role = 'assistant' }: EventOfType<'text'>): void {
    // The server's echo of a message that this client sent.
    if (role === 'user' && this.#conversation.transcript.getMessage(id!)) return;
    const textId = id ?? (this.#isMessageOpen(role) ? this.#textWriter.lastTextId : undefined) ?? createId();
    const part = this.#textWriter.writeText(textId, text, replace);
    if (part) this.#setPart(part, role);
  }

  #writeReasoning({ id: eventId, text, replace }: EventOfType<'reasoning'>): void {
    const id =
      eventId === undefined
        ? (this.#streamingReasoningId ?? `reasoning:${createId()}`)
        : `reasoning:${eventId}`;
    const previous = this.#conversation.transcript.getPart(id);
    const previousText = previous?.type === 'reasoning' ? previous.text : '';
    if (replace ? text === previousText : !text) return;
    if (id !== this.#streamingReasoningId) this.#endReasoning();
    this.#streamingReasoningId = id;
    this.#setPart({ id, type: 'reasoning', text: replace ? text : previousText + text, isStreaming: true });
  }

  #endReasoning(): void {
    const { transcript } = this.#conversation;
    const part = this.#streamingReasoningId && transcript.getPart(this.#streamingReasoningId);
    if (part) transcript.setPart(finalizePart(part, true));
    this.#streamingReasoningId = undefined;
  }

  #writeFile({ id, role, url, mediaType, filename }: EventOfType<'file'>): void {
    try {
      this.#setPart(
        applyMediaPolicy(this.session, { id: `file:${id}`, type: 'file', url, mediaType, filename }),
        role,
      );
    } catch (thrown) {
      this.session.store.reportError(toA2uiError(thrown, {}));
    }
  }
}
