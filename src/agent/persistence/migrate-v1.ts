import type { Json, JsonObject } from '../../protocol/json';
import { formatPointer, getAtPath, type Path } from '../../protocol/pointer';
import { allowUndefined, isString, parseRecord, type Schema } from '../../store/state/schema';
import type { Records } from './records';

type SavedV1 = {
  cut?: boolean;
  messages: (JsonObject & { id: string; parts: (JsonObject & { id: string })[] })[];
  interrupts: JsonObject[];
  continuations: { agentId: string; continuation: Json }[];
  owners: { surfaceId: string; agentId: string }[];
  unfinished?: { id: string; parts: JsonObject[]; outbound?: JsonObject };
  store: Json;
};

type StoreV1 = {
  surfaces: (JsonObject & { id: string; edits: (JsonObject & { path: Path })[] })[];
  snapshots: { key: string; gone?: string[]; messages: JsonObject[] }[];
};

const CONVERSATION_FIELDS: Record<string, Schema> = {
  messages: [{ id: isString, parts: [{ id: isString }] }],
  interrupts: [{}],
  continuations: [{ agentId: isString }],
  owners: [{ surfaceId: isString, agentId: isString }],
  unfinished: allowUndefined({ outbound: allowUndefined({}) }),
};

const STORE_FIELDS: Record<string, Schema> = {
  surfaces: [{ id: isString, edits: [{ path: [isString] }] }],
  snapshots: [{ key: isString, messages: [{ type: isString }] }],
};

const MESSAGE_TYPES: Record<string, string> = {
  createSurface: 'create',
  updateComponents: 'components',
  updateDataModel: 'data',
  deleteSurface: 'delete',
  callRendererFunction: 'call',
  agentResponse: 'response',
};

/** Converts format 1 to the records of format 2. It checks only what it reads: deserializing checks the rest. */
export function migrateV1(value: JsonObject): Records {
  const saved = parseRecord<SavedV1>(value, CONVERSATION_FIELDS, 'version 1');
  const { surfaces, snapshots } = parseRecord<StoreV1>(saved.store, STORE_FIELDS, 'store');
  const { messages, interrupts, unfinished } = saved;
  const owners = new Map(saved.owners.map(({ surfaceId, agentId }) => [surfaceId, agentId]));
  const records = new Map<string, Json>();

  records.set('conversation', {
    messageIds: messages.map(({ id }) => id),
    surfaceIds: surfaces.map(({ id }) => id),
  });
  const { dialect, action, message } = unfinished?.outbound ?? {};
  const request = unfinished && {
    id: unfinished.id,
    parts: unfinished.parts,
    action: unfinished.outbound && { version: dialect, action, message },
  };
  records.set('turn', {
    isActive: saved.cut === true,
    interrupts,
    openToolCallIds: [],
    toolResults: [],
    request,
  });
  for (const { id, role, unsent, parts } of messages)
    records.set(`message:${id}`, { role, unsent, parts: parts.map(migratePart) });
  // AG-UI's shared state was a data part of each run.
  const statePart = messages.flatMap(({ parts }) => parts).findLast(({ id }) => id.startsWith('data:state/'));
  if (statePart) records.set('shared-state', { value: statePart.data });
  for (const { agentId, continuation } of saved.continuations)
    records.set(`continuation:${agentId}`, { value: continuation });

  for (const { id, dialect, created, secrets, data, agentData = data, edits, ...fields } of surfaces) {
    const renamed = { version: dialect, isCreated: created, secretPaths: secrets, data: agentData };
    records.set(`surface:${id}`, { ...fields, ...renamed, agentId: owners.get(id) });
    const entries = edits.map(({ path, base, sent, unsent }) => [
      formatPointer(path),
      { value: getAtPath(data, path), base, sent, isUnsent: unsent },
    ]);
    if (entries.length) records.set(`input:${id}`, Object.fromEntries(entries));
  }
  for (const { key, gone = [], messages } of snapshots)
    records.set(`snapshot:${key}`, {
      deletedSurfaceIds: gone,
      messages: messages.map(migrateSnapshotMessage),
    });
  return records;
}

function migratePart(part: JsonObject & { id: string }): JsonObject {
  if (part.type === 'tool') return { ...part, toolCallId: part.id.slice('tool:'.length), state: 'complete' };
  const isReasoning = part.type === 'data' && part.name === 'reasoning' && typeof part.data === 'string';
  return isReasoning ? { id: part.id, type: 'reasoning', text: part.data, isStreaming: false } : part;
}

function migrateSnapshotMessage(message: JsonObject): JsonObject {
  const {
    type,
    dialect,
    comesLast,
    dataModel,
    value = dataModel,
    functionCallId,
    id = functionCallId,
  } = message;
  return {
    ...message,
    type: MESSAGE_TYPES[String(type)],
    version: dialect,
    isBeginRendering: comesLast,
    value,
    id,
  };
}
