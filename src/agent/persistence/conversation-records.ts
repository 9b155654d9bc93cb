import { quoteIdentifier } from '../../protocol/errors';
import type { Json } from '../../protocol/json';
import { getUnsentEdits, restoreEdits } from '../../store/state/transfer-edits';
import { createConversation, hashTransportId, setContinuation, type Conversation } from '../conversation';
import { applyMediaPolicy } from '../files';
import { finalizeRestoredTurn } from '../interrupted-turn';
import { mergeJson } from '../merge-json';
import type { Session } from '../session';
import { createDiffUpdate, getSharedState, receiveSharedState, takeStateUpdates } from '../shared-state';
import type { ConversationMessage } from '../types';
import type { SharedStateRecord } from './merge-shared-state';
import { serializeTurn } from './serialize';
import { RecordSet } from './record-set';
import { Recorder } from './recorder';
import { deserializeRecords, type CurrentContents, type RestoredContents } from './restore';
import type { Records } from './records';

/** Keeps a live conversation and its saved records in step, in both directions. */
export class ConversationRecords {
  readonly #records = new RecordSet();
  #recorder: Recorder;
  /** By checkpoint id, the values that go back to the agent, where the records have them only with masks. */
  readonly #unmaskedValues = new Map<string, Pick<Conversation, 'sharedState' | 'continuations'>>();

  constructor(
    private readonly session: Session,
    private readonly isOwnTurnActive: () => boolean,
  ) {
    this.#recorder = new Recorder(session, this.#records);
  }

  getRecords(): Records {
    this.#record();
    return this.#records.getAll();
  }

  getRecord(key: string): Json | undefined {
    return this.#records.get(key);
  }

  /** The keys whose records have changed since the last call. */
  takeChangedKeys(): Set<string> {
    this.#record();
    return this.#records.takeChangedKeys();
  }

  /** The records that were last read or written. */
  getStored(): Map<string, Json> {
    return this.#records.stored;
  }

  setStored(records: Records): void {
    this.#records.stored = new Map(records);
  }

  /**
   * Replaces the conversation, or without `records` empties it. `onValid` runs first, to end what is running.
   * It throws, and changes nothing, if a record is invalid.
   */
  open(records: Records | undefined, onValid?: () => void): void {
    const { session } = this;
    const contents = records && deserializeRecords(records, session.store.config);
    // It validates the latest checkpoint.
    new RecordSet().replace(records ?? new Map());
    onValid?.();
    this.#records.replace(records ?? new Map());
    this.#recorder = new Recorder(session, this.#records);
    this.#unmaskedValues.clear();
    session.store.reset();
    session.conversation = createConversation();
    if (contents) this.#applyContents(contents);
  }

  /** Merges what another writer has stored. It throws, and changes nothing, if a record is invalid. */
  merge(remote: Records): void {
    const { config } = this.session.store;
    const current = this.#getCurrentContents();
    deserializeRecords(remote, config, { ...current, records: this.#records.stored });
    // With nothing read before, an untouched conversation has made no changes of its own.
    if (!this.#records.stored.size)
      this.setStored(new Map([['turn', serializeTurn(createConversation(), false, undefined)]]));
    this.#records.merge(remote);
    const contents = deserializeRecords(this.#records.getAll(), config, current);
    if (contents.sharedState) this.#reconcileStateUpdates(contents.sharedState);
    this.#applyContents(contents);
  }

  /** Call it before each request: earlier content is not searched for the secrets that the request carries. */
  beginRequest(checkpointId: string | undefined): void {
    const { transcript, sharedState, continuations } = this.session.conversation;
    // A checkpoint does not have the messages that are queued behind its turn.
    this.#record(transcript.getSnapshot());
    this.#recorder.freeze();
    if (!checkpointId) return;
    this.#records.createCheckpoint(checkpointId);
    if (this.session.store.secrets.matcher)
      this.#unmaskedValues.set(checkpointId, { sharedState, continuations: new Map(continuations) });
  }

  assertCheckpoint(messageId: string): void {
    if (!this.#records.hasCheckpoint(messageId)) throw createCheckpointError(messageId);
  }

  /** Goes back to before the user message `messageId`. It throws, and changes nothing, if that is not possible. */
  rewind(messageId: string): void {
    const { store, conversation, options } = this.session;
    const { transport } = options;
    const current = this.#getCurrentContents();
    const records = this.#records.getRecordsAt(messageId);
    if (!records) throw createCheckpointError(messageId);
    const contents = deserializeRecords(records, store.config, current);
    const agentId = hashTransportId(transport);
    const latest = conversation.continuations.get(agentId);
    const unmasked = this.#unmaskedValues.get(messageId);
    const earlier = contents.continuations.has(agentId)
      ? (unmasked ?? contents).continuations.get(agentId)
      : latest;
    const continuation = transport.rewind ? transport.rewind(earlier, latest) : earlier;

    this.#records.replace(records);
    // The turn's request carried the writes that were unsent at its checkpoint.
    this.#applyContents({
      ...contents,
      sharedState: contents.sharedState && { value: contents.sharedState.value },
    });
    finalizeRestoredTurn(conversation);
    setContinuation(conversation, agentId, continuation);
    conversation.undeliveredStateUpdates = [];
    if (contents.sharedState)
      receiveSharedState(conversation, unmasked?.sharedState ?? getSharedState(this.session));
    for (const edited of current.state.surfaces.values()) {
      store.updateSurface(edited.id, (surface) =>
        restoreEdits({ ...edited, edits: getUnsentEdits(edited) }, surface, store.config.limits),
      );
    }
  }

  /** Call it before the shared state becomes `record`, which has another writer's changes. */
  #reconcileStateUpdates({ value, base }: SharedStateRecord): void {
    const { conversation } = this.session;
    const request = conversation.retryableRequest;
    // The other writer's request has carried the writes, but a response that is running here has not seen them.
    if (!base && !this.isOwnTurnActive()) takeStateUpdates(conversation);
    // A retry sends the other writer's writes too.
    if (base && request?.baseState && !conversation.isRemoteTurnActive)
      request.baseState = { value: mergeJson(getSharedState(this.session), value, request.baseState.value) };
  }

  #record(messages = this.#getMessages(), isSearched = true): void {
    const isTurnActive = this.isOwnTurnActive() || this.session.conversation.isRemoteTurnActive;
    this.#recorder.record(messages, isTurnActive, isSearched);
  }

  #getMessages(): readonly ConversationMessage[] {
    const { outbox, conversation } = this.session;
    return outbox.appendQueuedMessages(conversation.transcript.getSnapshot());
  }

  #getCurrentContents(): CurrentContents {
    const records = this.getRecords();
    this.#recorder.freeze();
    return { ...this.session.store.getContents(), records, messages: this.#getMessages() };
  }

  #applyContents({
    messages,
    owners,
    turn,
    sharedState,
    continuations,
    ...storeContents
  }: RestoredContents): void {
    const { store, conversation, outbox } = this.session;
    const queuedIds = new Set(outbox.queue.map(({ message }) => message?.id));
    conversation.transcript.replaceMessages(
      messages.filter(({ id }) => !queuedIds.has(id)).map((message) => this.#blockRemoteFiles(message)),
    );
    conversation.owners = owners;
    if (turn && !this.isOwnTurnActive()) Object.assign(conversation, turn);
    if (sharedState) conversation.sharedState = sharedState.value;
    if (sharedState?.base) {
      conversation.stateBeforeUpdates = sharedState.base;
      conversation.unsentStateUpdates = [createDiffUpdate(sharedState.base.value, sharedState.value)];
    }
    for (const [agentId, continuation] of continuations) setContinuation(conversation, agentId, continuation);
    store.setContents(storeContents);
    this.#record(undefined, false);
    this.#recorder.freeze();
  }

  /** The permission to load a file from the agent is not saved. */
  #blockRemoteFiles(message: ConversationMessage): ConversationMessage {
    const parts = message.parts.map((part) =>
      part.type === 'file' && part.url && part.id.startsWith('file:')
        ? applyMediaPolicy(this.session, part)
        : part,
    );
    return parts.some((part, index) => part !== message.parts[index]) ? { ...message, parts } : message;
  }
}

function createCheckpointError(messageId: string): Error {
  return new Error(
    `The message ${quoteIdentifier(messageId)} has no checkpoint: another client or an earlier release sent it.`,
  );
}
