import type { Json, JsonObject } from '../../protocol/json';
import type { Component, Message, ProtocolVersion } from '../../protocol/messages';
import { PROTOCOL_VERSIONS } from '../../protocol/parse';
import type { Path } from '../../protocol/pointer';
import type { Config } from '../compiler/config';
import { omitSecrets } from '../secrets/paths';
import { allowUndefined, isString, matchesSchema, parseRecord, type Schema } from './schema';
import { diffSnapshot, type Snapshot } from './snapshots';
import { createEmptyState, type A2uiState } from './surface';

/** A snapshot in the saved format. It has `source`, the messages as received, or else `messages`. */
export type SnapshotRecord = {
  deletedSurfaceIds: readonly string[];
  source?: readonly Json[];
  messages?: SavedMessage[];
};

type SavedMessage = { version: ProtocolVersion; surfaceId?: string } & (
  | {
      type: 'create';
      catalogId?: string;
      root?: string;
      isBeginRendering?: boolean;
      sendDataModel?: boolean;
      theme?: JsonObject;
      metadata?: JsonObject;
      components?: readonly Component[];
      value?: Json;
    }
  | { type: 'components'; components: readonly Component[] }
  | { type: 'data'; path: Path; value?: Json; merge?: boolean }
  | { type: 'delete' }
  /** Only its id is kept, so that a replay does not run it again. */
  | { type: 'call' | 'response'; id: string }
);

export const VERSION_SCHEMA: Schema = (value) => PROTOCOL_VERSIONS.includes(value as ProtocolVersion);
export const COMPONENTS_SCHEMA: Schema = [{ id: isString, component: isString }];

const MESSAGE_SCHEMAS: Schema[] = [
  { type: (type) => type === 'create', components: allowUndefined(COMPONENTS_SCHEMA) },
  { type: (type) => type === 'components', components: COMPONENTS_SCHEMA },
  { type: (type) => type === 'data', path: [isString] },
  { type: (type) => type === 'delete' || type === 'call' || type === 'response' },
];

const SNAPSHOT_FIELDS: Record<string, Schema> = {
  deletedSurfaceIds: [isString],
  source: allowUndefined([{}]),
  messages: allowUndefined([(message) => MESSAGE_SCHEMAS.some((schema) => matchesSchema(message, schema))]),
};

/** Nothing records which data of a deleted surface was secret, so all of it is. */
const getSecretPaths = (state: A2uiState, surfaceId = ''): readonly Path[] =>
  state.surfaces.get(surfaceId)?.secrets ?? [[]];

/** The messages as they were received, unless one is invalid or may hold a secret, which only a path can remove. */
export function getSnapshotSource({ raw, parsed }: Snapshot, state: A2uiState): readonly Json[] | undefined {
  const isSafe = parsed
    .flat()
    .every((message) => message.type !== 'error' && !getSecretPaths(state, message.surfaceId).length);
  return isSafe ? (raw as Json[] | undefined) : undefined;
}

export function serializeSnapshot(snapshot: Snapshot, state: A2uiState): SnapshotRecord {
  const { deletedSurfaceIds, parsed } = snapshot;
  const source = getSnapshotSource(snapshot, state);
  if (source) return { deletedSurfaceIds, source };
  const messages = parsed
    .flat()
    .flatMap((message) =>
      message.type === 'error' ? [] : serializeMessage(message, getSecretPaths(state, message.surfaceId)),
    );
  return { deletedSurfaceIds, messages };
}

export function deserializeSnapshot(id: string, value: Json | undefined, config: Config): Snapshot {
  const record = parseRecord<SnapshotRecord>(value, SNAPSHOT_FIELDS, `snapshot:${id}`);
  const { deletedSurfaceIds, source, messages = [] } = record;
  if (!source) return { id, deletedSurfaceIds, parsed: [messages.map(deserializeMessage)] };
  return { ...parseSnapshotSource(id, source, config), deletedSurfaceIds };
}

export function parseSnapshotSource(id: string, source: readonly Json[], config: Config): Snapshot {
  return diffSnapshot(id, undefined, source, createEmptyState(), { ...config, strict: false }).snapshot;
}

function serializeMessage(message: Message, secretPaths: readonly Path[]): SavedMessage {
  const header = { version: message.protocolVersion, surfaceId: message.surfaceId };
  switch (message.type) {
    case 'createSurface': {
      const { catalogId, root, isBeginRendering, sendDataModel, theme, metadata, components } = message;
      const value = omitSecrets(message.dataModel, [], secretPaths);
      return {
        ...header,
        type: 'create',
        catalogId,
        root,
        isBeginRendering,
        sendDataModel,
        theme,
        metadata,
        components,
        value,
      };
    }
    case 'updateComponents':
      return { ...header, type: 'components', components: message.components };
    case 'updateDataModel': {
      const { path, value, merge } = message;
      return { ...header, type: 'data', path, value: omitSecrets(value, path, secretPaths), merge };
    }
    case 'deleteSurface':
      return { ...header, type: 'delete' };
    case 'callRendererFunction':
      return { ...header, type: 'call', id: message.functionCallId };
    case 'agentResponse':
      return { ...header, type: 'response', id: message.id };
  }
}

function deserializeMessage(saved: SavedMessage): Message {
  const header = { protocolVersion: saved.version, surfaceId: saved.surfaceId! };
  switch (saved.type) {
    case 'create': {
      const { catalogId, root, isBeginRendering, sendDataModel, theme, metadata, components, value } = saved;
      const fields = { catalogId, root, isBeginRendering, sendDataModel, theme, metadata, components };
      return { ...header, ...fields, type: 'createSurface', isUpsert: true, dataModel: value };
    }
    case 'components':
      return { ...header, type: 'updateComponents', components: saved.components };
    case 'data':
      return { ...header, type: 'updateDataModel', path: saved.path, value: saved.value, merge: saved.merge };
    case 'delete':
      return { ...header, type: 'deleteSurface' };
    case 'call':
      return { ...header, type: 'callRendererFunction', functionCallId: saved.id, call: {} };
    case 'response':
      return {
        protocolVersion: saved.version,
        type: 'agentResponse',
        id: saved.id,
        outcome: { value: null },
      };
  }
}
