import type { AgentEvent } from '../../agent/transport';
import { assertMessageSize, type Limits } from '../../protocol/limits';
import { deepEqual, isArray, isObject, type Json } from '../../protocol/json';
import { asString } from '../shared/fields';
import { getA2uiContent, getOperations, getSurfaceId, isCreateSurface, isDeleteSurface } from './activity';
import { getMediaParts, getText, toFileReference } from './content';
import { toCallKey } from './history';
import { asText } from './parse';
import type { Message, ToolCall } from './types';

type SurfaceId = string | undefined;

/** Maps changes of AG-UI messages to `AgentEvent`s. A message's key in the history is the id of its events. */
export class EventMapper {
  /** The events that have not been yielded yet. */
  readonly events: AgentEvent[] = [];

  readonly #limits: Limits;
  /** The surfaces that activities have written and not deleted, in any run. */
  readonly #liveSurfaceIds: Set<SurfaceId>;
  /** The surfaces that activities wrote in this run. A tool result may repeat them. */
  readonly #streamedSurfaceIds = new Set<SurfaceId>();
  /** The operations that tool results held in this run. The middleware repeats them as activities. */
  readonly #resultOperations = new Map<SurfaceId, Json[][]>();
  /** The activities that have a `building` or `retrying` status. */
  readonly #pendingActivityKeys = new Set<string>();
  /** The latest snapshot of each live surface that is being streamed again. */
  readonly #bufferedSnapshots = new Map<SurfaceId, AgentEvent>();

  constructor(emittedMessages: readonly Message[], limits: Limits) {
    this.#limits = limits;
    this.#liveSurfaceIds = getLiveSurfaceIds(emittedMessages);
  }

  emit(event: AgentEvent): void {
    this.events.push(event);
  }

  startRun(): void {
    this.#streamedSurfaceIds.clear();
    this.#resultOperations.clear();
    this.#pendingActivityKeys.clear();
    this.#bufferedSnapshots.clear();
  }

  /** Emits the difference between `previous` and `message`, apart from tool calls. */
  emitMessage(id: string, message: Message, previous?: Message): void {
    const { role } = message;
    if (role === 'activity') return this.#emitActivity(id, message);
    if (role === 'tool') return this.#emitResult(toCallKey(id), message);
    const text = getText(message);
    const hasNewText = text !== getText(previous);
    if (role === 'reasoning' && hasNewText) this.emit({ type: 'reasoning', id, text, replace: true });
    if (role !== 'user' && role !== 'assistant') return;
    if (hasNewText) this.emit({ type: 'text', id, role, text, replace: true });
    // A server may convert the files of a user message before it echoes them.
    if (role === 'assistant' || !previous) this.#emitFiles(id, message, role);
  }

  /** Emits text that was appended to `previous`. The first delta replaces the part, which a replay may have written. */
  emitTextDelta(id: string, previous: Message, text: string): void {
    const { role } = previous;
    const replace = !getText(previous);
    if (role === 'reasoning') this.emit({ type: 'reasoning', id, text, replace });
    if (role === 'user' || role === 'assistant') this.emit({ type: 'text', id, role, text, replace });
  }

  /** Emits a tool call whose arguments are complete. */
  emitCall(id: string, { function: { name, arguments: input } }: ToolCall): void {
    this.emit({ type: 'tool', id, name, input: input ? this.#parseJsonText(input) : {} });
  }

  flushBufferedSnapshots(): void {
    for (const snapshot of this.#bufferedSnapshots.values()) this.emit(snapshot);
    this.#bufferedSnapshots.clear();
  }

  /** Deletes the surfaces that `removed` messages created and `remaining` messages do not. */
  deleteOrphanedSurfaces(removed: readonly Message[], remaining: readonly Message[]): void {
    for (const surfaceId of getLiveSurfaceIds(removed).difference(getLiveSurfaceIds(remaining))) {
      this.#liveSurfaceIds.delete(surfaceId);
      this.emit({ type: 'a2ui', messages: { deleteSurface: { surfaceId } } });
    }
  }

  #emitActivity(id: string, message: Message): void {
    const operations = getOperations(message);
    if (operations) return this.#emitOperations(id, operations);
    const content = getA2uiContent(message);
    const status = content?.status;
    if (status !== 'building' && status !== 'retrying' && status !== 'failed')
      return this.emit({
        type: 'data',
        id,
        name: asText(message.activityType),
        data: message.content ?? null,
      });
    if (status === 'failed') this.#pendingActivityKeys.delete(id);
    else this.#pendingActivityKeys.add(id);
    const details = content!.debugExposure !== 'hidden' && { message: asText(content!.error), data: content };
    this.emit({ type: 'status', id, status, ...details });
  }

  #emitOperations(id: string, operations: readonly Json[]): void {
    const surfaceId = getSurfaceId(operations[0]);
    const replacesStatus = this.#pendingActivityKeys.delete(id);
    // The first snapshots of a surface that is streamed again have partial data, which would discard the user's edits.
    const shouldBuffer =
      this.#bufferedSnapshots.has(surfaceId) || (replacesStatus && this.#liveSurfaceIds.has(surfaceId));
    if (isDeleteSurface(operations.at(-1))) this.#liveSurfaceIds.delete(surfaceId);
    else this.#liveSurfaceIds.add(surfaceId);

    if (this.#resultOperations.get(surfaceId)?.some((emitted) => deepEqual(emitted, operations))) {
      if (replacesStatus) this.emit({ type: 'snapshot', id, messages: [] });
      return;
    }
    this.#streamedSurfaceIds.add(surfaceId);
    const snapshot: AgentEvent = { type: 'snapshot', id, messages: operations };
    if (shouldBuffer) this.#bufferedSnapshots.set(surfaceId, snapshot);
    else this.emit(snapshot);
  }

  #emitResult(id: string, message: Message): void {
    const text = getText(message);
    const parsed = this.#parseJsonText(text);
    // Some frameworks encode a tool's JSON a second time.
    const output = typeof parsed === 'string' ? this.#parseJsonText(parsed) || text : parsed;
    this.emit({ type: 'tool', id, output, error: asString(message.error) });
    this.#emitFiles(id, message);
    if (!isObject(output) || !isArray(output.a2ui_operations)) return;

    for (const [surfaceId, operations] of Map.groupBy(output.a2ui_operations, getSurfaceId)) {
      if (this.#streamedSurfaceIds.has(surfaceId) && operations.some(isCreateSurface)) continue;
      if (!this.#resultOperations.get(surfaceId)?.push(operations))
        this.#resultOperations.set(surfaceId, [operations]);
      this.emit({ type: 'snapshot', id: `${id}/${surfaceId}`, messages: operations });
    }
  }

  #emitFiles(key: string, message: Message, role?: 'user' | 'assistant'): void {
    for (const [index, part] of getMediaParts(message).entries()) {
      const id = `${key}/${index}`;
      const file = toFileReference(part);
      this.emit(file ? { type: 'file', id, role, ...file } : { type: 'data', id, name: 'file', data: part });
    }
  }

  /** Returns `text` itself unless it is JSON within the limits. */
  #parseJsonText(text: string): Json {
    try {
      const value = JSON.parse(text) as Json;
      assertMessageSize(value, this.#limits);
      return value;
    } catch {
      return text;
    }
  }
}

function getLiveSurfaceIds(messages: readonly Message[]): Set<SurfaceId> {
  const surfaceIds = new Set<SurfaceId>();
  for (const operation of messages.flatMap((message) => getOperations(message) ?? [])) {
    if (isCreateSurface(operation)) surfaceIds.add(getSurfaceId(operation));
    if (isDeleteSurface(operation)) surfaceIds.delete(getSurfaceId(operation));
  }
  return surfaceIds;
}
