import { isObject, type Json } from '../protocol/json';
import { getChild } from '../protocol/pointer';
import { findSurfaceIds } from '../protocol/unwrap';
import type { Surface } from '../store/state/surface';
import { getUnsentEdits, transferEdits } from '../store/state/transfer-edits';
import { isContentEvent, type ResponseWriter } from './response-writer';
import type { Session } from './session';
import type { AgentEvent } from './transport';

/** A resend is the content that follows a reconnection, until a pause of this length. */
const MAX_PAUSE_MS = 1_000;
/** It ends after this time at the latest, as a busy stream never pauses. */
const MAX_RESEND_MS = 10_000;

/** Keeps user input, and drops repeated text, while a server sends its content again on a new connection. */
export class ResendFilter {
  /** The text deltas that were pushed on earlier connections. */
  readonly #pushedTexts: string[];
  /** The pushed text that the resend has not repeated yet. Undefined before its first text. */
  #remainingText: string | undefined;
  #maxEndTime = 0;
  #endTime = 0;
  /** By surface id, the last version with all unsent edits. The resend may delete it or pass through old values. */
  readonly #editedSurfaces = new Map<string, Surface>();

  constructor(private readonly session: Session) {
    this.#pushedTexts = session.conversation.transcript
      .getSnapshot()
      .filter(({ id, role }) => role === 'assistant' && !id.startsWith('reply:'))
      .flatMap(({ parts }) => parts.flatMap((part) => (part.type === 'text' ? part.text : [])));
  }

  /** Call it when a connection has opened. */
  start(): void {
    this.stop();
    if (this.session.conversation.transcript.getSnapshot().length)
      this.#endTime = this.#maxEndTime = Date.now() + MAX_RESEND_MS;
  }

  stop(): void {
    this.#endTime = 0;
    this.#remainingText = undefined;
    this.#editedSurfaces.clear();
  }

  applyEvent(event: AgentEvent, writer: ResponseWriter): void {
    const now = Date.now();
    if (this.#endTime && now > this.#endTime) this.stop();
    // A server that resumes repeats no text, but may still describe its surfaces again.
    if (event.type === 'resumed') this.#remainingText = '';
    const isResend = this.#endTime > 0 && isContentEvent(event);
    if (isResend) this.#endTime = Math.min(now + MAX_PAUSE_MS, this.#maxEndTime);

    if (event.type === 'text' && !event.replace && event.text) {
      const text = isResend ? this.#removeRepeatedText(event.text) : event.text;
      if (!text) return;
      this.#pushedTexts.push(text);
      writer.applyEvent({ ...event, text });
    } else if (event.type === 'a2ui' && isResend)
      this.#keepEdits(findSurfaceIds(event.messages), () => writer.applyEvent(event, true));
    else writer.applyEvent(event);
  }

  /** A resend may start at the first pushed text, or at any later one. */
  #removeRepeatedText(text: string): string {
    this.#remainingText ??= this.#pushedTexts.slice(Math.max(0, this.#pushedTexts.indexOf(text))).join('');
    const remaining = this.#remainingText;
    const isRepeated = remaining.startsWith(text);
    this.#remainingText = isRepeated ? remaining.slice(text.length) : '';
    return isRepeated ? '' : text.startsWith(remaining) ? text.slice(remaining.length) : text;
  }

  #keepEdits(surfaceIds: readonly string[], applyMessages: () => void): void {
    const { store } = this.session;
    for (const id of surfaceIds) {
      const editCount = getUnsentEdits(store.getSurface(id)).length;
      if (editCount && editCount >= getUnsentEdits(this.#editedSurfaces.get(id)).length)
        this.#editedSurfaces.set(id, store.getContents().state.surfaces.get(id)!);
    }
    applyMessages();
    for (const id of new Set(surfaceIds)) {
      const edited = this.#editedSurfaces.get(id);
      if (!edited) continue;
      store.updateSurface(id, (surface) =>
        hasOtherRecordId(edited.agentData, surface.agentData)
          ? { ...surface, data: surface.agentData, edits: [] }
          : transferEdits(edited, surface, store.config.limits),
      );
    }
  }
}

/** Whether a field such as `id` or `dealId` has changed: the agent went on to another record while disconnected. */
function hasOtherRecordId(previous: Json | undefined, next: Json | undefined): boolean {
  if (previous === next || !isObject(previous) || !isObject(next)) return false;
  return Object.entries(previous).some(([key, value]) => {
    const nextValue = getChild(next, key);
    if (typeof value === 'object' || nextValue === undefined) return hasOtherRecordId(value, nextValue);
    return /^id$|Id$|_id$/.test(key) && value !== nextValue;
  });
}
