import { findSurfaceIds } from '../protocol/unwrap';
import { setSurface, type A2uiState } from '../store/state/surface';
import { restoreEdits } from '../store/state/transfer-edits';
import type { ProcessOptions, SurfaceChange } from '../store/types';
import type { Conversation } from './conversation';
import { replaceStaleSurfaces } from './replace-surfaces';
import type { Session } from './session';
import { getSurfacePartId } from './transcript';
import type { AgentEvent } from './transport';
import type { MessagePart } from './types';

/** The response that a `SurfaceWriter` writes for. */
export interface SurfaceWriterContext {
  readonly agentId: string;
  /** Undefined for what the agent pushes outside a turn. */
  readonly turnId?: string;
  /** The surface whose action started the turn. */
  readonly actionSurfaceId?: string;
  /** Updates the part, or appends it to the response's message. */
  setPart(part: MessagePart): void;
}

/** Applies the A2UI of one response to the store, and keeps each surface's part in the right message. */
export class SurfaceWriter {
  /** In a turn, their actions are disabled until it ends. */
  readonly writtenIds = new Set<string>();
  /** In a retry that starts over: the surfaces of the failed attempts that it has not written again. */
  staleIds = new Set<string>();
  readonly #createdIds: string[] = [];
  readonly #conversation: Conversation;
  #checkpoint: { state: A2uiState; changedIds: Set<string> } | undefined;

  constructor(
    private readonly session: Session,
    private readonly context: SurfaceWriterContext,
  ) {
    this.#conversation = session.conversation;
  }

  applyEvent(event: Extract<AgentEvent, { type: 'a2ui' | 'snapshot' }>, options: ProcessOptions = {}): void {
    const { api } = this.session.store;
    const { transcript } = this.#conversation;
    const { turnId: turn, actionSurfaceId } = this.context;
    const statusPartId = event.type === 'snapshot' ? `status:${event.id}` : undefined;
    // The store reports no change for a snapshot that is sent again unchanged.
    for (const surfaceId of this.staleIds.size ? findSurfaceIds(event.messages) : []) {
      if (!this.staleIds.delete(surfaceId)) continue;
      transcript.removePart(getSurfacePartId(surfaceId));
      this.#applyChange({ surfaceId, change: 'updated' }, statusPartId);
    }
    if (event.type === 'a2ui') {
      for (const change of api.process(event.messages, { ...options, turn })) this.#applyChange(change);
      return;
    }
    for (const { surfaceId, change } of api.sync(event.id, event.messages, { ...options, turn })) {
      // A surface that answers its own action stays where the user is looking.
      const isInPlace =
        change === 'created' &&
        surfaceId === actionSurfaceId &&
        transcript.getPart(getSurfacePartId(surfaceId));
      this.#applyChange({ surfaceId, change: isInPlace ? 'updated' : change }, statusPartId);
    }
    transcript.removePart(statusPartId!);
  }

  createCheckpoint(): void {
    this.#checkpoint = { state: this.session.store.getContents().state, changedIds: new Set() };
  }

  /** Restores the surfaces that this response has changed since the checkpoint. User input is kept. */
  rollBack(): void {
    const { store } = this.session;
    for (const surfaceId of [...(this.#checkpoint?.changedIds ?? [])]) {
      const [current, earlier] = [
        store.getSurface(surfaceId),
        this.#checkpoint!.state.surfaces.get(surfaceId),
      ];
      const restored = current && earlier ? restoreEdits(current, earlier, store.config.limits) : earlier;
      const { state, snapshots } = store.getContents();
      store.setContents({ state: setSurface(state, surfaceId, restored), snapshots });
      if (!current || !earlier) this.#applyChange({ surfaceId, change: earlier ? 'created' : 'deleted' });
    }
  }

  /** Enables the written surfaces' actions, and deletes the surfaces that this response has replaced. */
  finish(isComplete: boolean): void {
    const { store } = this.session;
    for (const surfaceId of this.context.turnId ? this.writtenIds : []) store.api.setBusy(surfaceId, false);
    const replacedIds = replaceStaleSurfaces(store, [...this.staleIds], this.#createdIds, isComplete);
    this.staleIds.clear();
    for (const surfaceId of replacedIds)
      this.applyEvent({ type: 'a2ui', messages: { deleteSurface: { surfaceId } } });
    if (isComplete) store.api.endTurn([...this.writtenIds]);
  }

  #applyChange({ surfaceId, change }: SurfaceChange, statusPartId?: string): void {
    const { transcript, owners } = this.#conversation;
    const { api } = this.session.store;
    const id = getSurfacePartId(surfaceId);
    this.#checkpoint?.changedIds.add(surfaceId);
    if (change === 'deleted') {
      owners.delete(surfaceId);
      this.writtenIds.delete(surfaceId);
      api.setBusy(surfaceId, false);
      return transcript.removePart(id);
    }
    if (change === 'created') {
      owners.set(surfaceId, this.context.agentId);
      if (this.context.turnId && !this.writtenIds.has(surfaceId)) this.#createdIds.push(surfaceId);
      transcript.removePart(id);
    }
    const previous = transcript.getPart(id);
    const part: MessagePart = { id, type: 'surface', surfaceId, earlier: false };
    if (!previous && statusPartId && transcript.getPart(statusPartId))
      transcript.insertPartBefore(part, statusPartId);
    else if (previous?.type !== 'surface' || previous.earlier) this.context.setPart(part);
    this.writtenIds.add(surfaceId);
    if (this.context.turnId) api.setBusy(surfaceId, true);
  }
}
