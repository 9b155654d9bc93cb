import { deepEqual, shallowEqual, type Json } from '../../protocol/json';
import type { StoreContents } from '../../store/agent-store';
import { maskSecretValues, type MaskedValue, type MaskOptions } from '../../store/secrets/mask';
import type { SecretMatcher } from '../../store/secrets/matcher';
import { PersistentMap } from '../../store/state/persistent-map';
import { getSnapshotSource, serializeSnapshot } from '../../store/state/serialize-snapshot';
import { serializeInput, serializeSurface, shareSnapshotSource } from '../../store/state/serialize-surface';
import type { Snapshot } from '../../store/state/snapshots';
import { createEmptyState, type Surface } from '../../store/state/surface';
import type { TurnRequest } from '../conversation';
import type { Session } from '../session';
import type { ConversationMessage } from '../types';
import { createFunctionalTest } from './functional-paths';
import type { RecordSet } from './record-set';
import { serializeMessage, serializeTurn } from './serialize';

type Mask = <T>(value: T, isFunctional?: MaskOptions['isFunctional']) => T;
type RecordBuilder = (mask: Mask) => Json | undefined;

/**
 * Serializes what has changed in a conversation into its records, and masks copies of secrets. Content that was
 * recorded before the last `freeze` is not searched again: it is older than any secret that is sent afterwards.
 */
export class Recorder {
  #messages: readonly ConversationMessage[] = [];
  #contents: StoreContents = { state: createEmptyState(), snapshots: new PersistentMap() };
  #matcher: SecretMatcher | undefined;
  readonly #snapshotKeyBySurfaceId = new Map<string, string>();
  readonly #frozenValues = new Map<string, MaskedValue>();
  /** The records that were built since the last `freeze`. They are built again when a secret is registered. */
  readonly #recent = new Map<string, { build: RecordBuilder; value?: MaskedValue }>();

  constructor(
    private readonly session: Session,
    private readonly records: RecordSet,
  ) {}

  /** `isSearched` is false for content that has just been opened, which was masked when it was saved. */
  record(messages: readonly ConversationMessage[], isTurnActive: boolean, isSearched = true): void {
    const { store, conversation } = this.session;
    const matcher = isSearched ? store.secrets.matcher : undefined;
    const isMatcherChanged = matcher !== this.#matcher;
    this.#matcher = matcher;
    if (isMatcherChanged) for (const [key, { build }] of this.#recent) this.#write(key, build);

    const contents = store.getContents();
    const { surfaceIds } = contents.state;
    if (
      messages !== this.#messages ||
      surfaceIds !== this.#contents.state.surfaceIds ||
      !this.records.get('conversation')
    )
      this.records.set('conversation', { messageIds: messages.map(({ id }) => id), surfaceIds });
    this.#recordMessages(messages);
    this.#recordStore(contents);

    const { sharedState, stateBeforeUpdates, continuations, retryableRequest } = conversation;
    const isFunctional = createFunctionalTest(() => contents.state.surfaces.values());
    this.#write('shared-state', (mask) =>
      sharedState === undefined ? undefined : mask({ value: sharedState, base: stateBeforeUpdates }),
    );
    for (const [agentId, continuation] of continuations)
      this.#write(`continuation:${agentId}`, (mask) => ({ value: mask(continuation, isFunctional) }));
    const turn = serializeTurn(
      conversation,
      isTurnActive,
      this.#canSave(retryableRequest) ? retryableRequest : undefined,
    );
    this.#write('turn', (mask) => {
      const masked = mask(turn);
      // A request is sent complete or not at all.
      return masked.request === turn.request ? masked : { ...masked, request: undefined };
    });
  }

  freeze(): void {
    for (const [key, { value }] of this.#recent) {
      if (value) this.#frozenValues.set(key, value);
      else this.#frozenValues.delete(key);
    }
    this.#recent.clear();
  }

  #write(key: string, build: RecordBuilder): void {
    const entry: { build: RecordBuilder; value?: MaskedValue } = { build };
    const mask: Mask = (source, isFunctional) => {
      const masked = maskSecretValues(source, this.#matcher, {
        previous: this.#frozenValues.get(key),
        isFunctional,
      });
      entry.value = { source, masked };
      return masked;
    };
    this.#recent.set(key, entry);
    this.records.set(key, build(mask));
  }

  #delete(key: string): void {
    this.#write(key, () => undefined);
  }

  #recordMessages(messages: readonly ConversationMessage[]): void {
    const previous = this.#messages;
    if (messages === previous) return;
    this.#messages = messages;
    let start = 0;
    while (start < messages.length && messages[start] === previous[start]) start++;
    const remaining = new Map(previous.slice(start).map((message) => [message.id, message]));
    for (const message of messages.slice(start)) {
      if (remaining.get(message.id) !== message)
        this.#write(`message:${message.id}`, (mask) => mask(serializeMessage(message)));
      remaining.delete(message.id);
    }
    for (const id of remaining.keys()) this.#delete(`message:${id}`);
  }

  #recordStore(contents: StoreContents): void {
    const { state, snapshots } = contents;
    const previous = this.#contents;
    this.#contents = contents;
    if (state === previous.state && snapshots === previous.snapshots) return;
    for (const { id } of previous.snapshots.getChangedSince(snapshots))
      if (!snapshots.get(id)) this.#delete(`snapshot:${id}`);
    for (const snapshot of snapshots.getChangedSince(previous.snapshots)) this.#recordSnapshot(snapshot);

    for (const { id } of previous.state.surfaces.getChangedSince(state.surfaces)) {
      if (state.surfaces.get(id)) continue;
      this.#delete(`surface:${id}`);
      this.#delete(`input:${id}`);
      this.#snapshotKeyBySurfaceId.delete(id);
    }
    for (const surface of state.surfaces.getChangedSince(previous.state.surfaces)) {
      const old = previous.state.surfaces.get(surface.id);
      this.#recordInput(surface);
      if (!old || !shallowEqual({ ...old, data: surface.data, edits: surface.edits }, surface))
        this.#recordSurface(surface, old);
    }
  }

  #recordSnapshot(snapshot: Snapshot): void {
    const { state } = this.#contents;
    for (const message of snapshot.parsed.flat())
      if (message.type === 'createSurface') this.#snapshotKeyBySurfaceId.set(message.surfaceId, snapshot.id);
    const record = serializeSnapshot(snapshot, state);
    const isFunctional = createFunctionalTest(() => state.surfaces.values());
    this.#write(`snapshot:${snapshot.id}`, (mask) => mask(record, isFunctional));
  }

  #recordSurface(surface: Surface, previous: Surface | undefined): void {
    const { id } = surface;
    const { state, snapshots } = this.#contents;
    const { store, conversation } = this.session;
    const snapshot = snapshots.get(this.#snapshotKeyBySurfaceId.get(id) ?? '');
    if (snapshot && previous && previous.secrets.length !== surface.secrets.length)
      this.#recordSnapshot(snapshot);
    const record = { ...serializeSurface(surface), agentId: conversation.owners.get(id) };
    const source = snapshot && getSnapshotSource(snapshot, state);
    this.#write(`surface:${id}`, (mask) => {
      const masked = mask(
        record,
        createFunctionalTest(() => [surface]),
      );
      const canShare =
        source && masked === record && maskSecretValues(source, store.secrets.matcher) === source;
      return canShare ? shareSnapshotSource(record, id, snapshot, store.config.limits) : masked;
    });
  }

  #recordInput(surface: Surface): void {
    const record = serializeInput(surface);
    // What the user typed in an ordinary field is not a copy of a secret, even if it has the same characters.
    this.#write(`input:${surface.id}`, (mask) => {
      const entries = Object.entries(record ?? {});
      const bases = mask(
        Object.fromEntries(entries.map(([pointer, { base }]) => [pointer, base])),
        () => true,
      );
      return (
        record &&
        Object.fromEntries(entries.map(([pointer, edit]) => [pointer, { ...edit, base: bases[pointer] }]))
      );
    });
  }

  /** A request's metadata and its responses to interrupts may be credentials. */
  #canSave(request: TurnRequest | undefined): boolean {
    if (!request || request.metadata || request.resume) return false;
    const { action, redactedAction = action, surfaceId = '' } = request.outbound ?? {};
    const surface = this.session.store.getSurface(surfaceId);
    return !(surface?.sendDataModel && surface.secrets.length) && deepEqual(action, redactedAction);
  }
}
