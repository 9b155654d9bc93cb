import { deepEqual, replaceEqualDeep, type Json, type JsonObject } from '../../protocol/json';
import type { Limits } from '../../protocol/limits';
import type { Component, ProtocolVersion } from '../../protocol/messages';
import { formatPointer, getAtPath, parsePointer, type Path } from '../../protocol/pointer';
import type { Config } from '../compiler/config';
import { isSecretPath, mergeSecretPaths, omitSecrets } from '../secrets/paths';
import { getSnapshotContent } from './diff-messages';
import { allowUndefined, isBoolean, isString, parseRecord, type Schema } from './schema';
import { COMPONENTS_SCHEMA, parseSnapshotSource, VERSION_SCHEMA } from './serialize-snapshot';
import { setAtPath } from './set-at-path';
import type { Snapshot } from './snapshots';
import { createEmptySurface, IMPLICIT_TURN_PREFIX, type Edit, type Surface } from './surface';
import { upsertComponents } from './upsert-components';

/** What the agent wrote to a surface, in the saved format. */
export type SurfaceRecord = {
  version: ProtocolVersion;
  catalogId?: string;
  root: string;
  namedRoot?: string;
  sendDataModel: boolean;
  theme?: JsonObject;
  metadata?: JsonObject;
  isCreated: boolean;
  turn?: string;
  secretPaths: readonly Path[];
  /** The messages of its snapshot. They stand for `components` and `data` where those are absent. */
  source?: readonly Json[];
  components?: readonly Component[];
  data?: Json;
};

/** The user's edits to a surface in the saved format, by JSON Pointer. */
export type InputRecord = Record<string, { value?: Json; base?: Json; sent?: Json; isUnsent: boolean }>;

const SURFACE_FIELDS: Record<string, Schema> = {
  version: VERSION_SCHEMA,
  catalogId: allowUndefined(isString),
  root: isString,
  namedRoot: allowUndefined(isString),
  sendDataModel: isBoolean,
  theme: allowUndefined({}),
  metadata: allowUndefined({}),
  isCreated: isBoolean,
  turn: allowUndefined(isString),
  secretPaths: [[isString]],
  source: allowUndefined([{}]),
  components: allowUndefined(COMPONENTS_SCHEMA),
  data: allowUndefined((value) => typeof value === 'object' && value !== null),
};

/** The record of a surface, without the values at its secret paths. */
export function serializeSurface(surface: Surface): SurfaceRecord {
  const { protocolVersion, catalogId, root, namedRoot, sendDataModel, theme, metadata, turn, secrets } =
    surface;
  return {
    version: protocolVersion,
    catalogId,
    root,
    namedRoot,
    sendDataModel,
    theme,
    metadata,
    isCreated: surface.created,
    turn: turn?.startsWith(IMPLICIT_TURN_PREFIX) ? undefined : turn,
    secretPaths: secrets,
    components: surface.components.values(),
    data: omitSecrets(surface.agentData, [], secrets) ?? {},
  };
}

/** Replaces what the snapshot alone gives the surface by the snapshot's messages, which are saved anyway. */
export function shareSnapshotSource(
  record: SurfaceRecord,
  id: string,
  snapshot: Snapshot,
  limits: Limits,
): SurfaceRecord {
  const content = getSnapshotContent(snapshot.parsed.flat(), id, limits);
  const components = deepEqual(content.components, record.components) ? undefined : record.components;
  const data = deepEqual(content.data, record.data) ? undefined : record.data;
  return components && data ? record : { ...record, source: snapshot.raw as Json[], components, data };
}

/** A surface with no edits. It shares what is unchanged with `previous`, so that its view updates only the rest. */
export function deserializeSurface(
  id: string,
  value: Json | undefined,
  config: Config,
  previous?: Surface,
): Surface {
  const record = parseRecord<SurfaceRecord>(value, SURFACE_FIELDS, `surface:${id}`);
  const { version, catalogId, root, namedRoot, sendDataModel, theme, metadata, turn, source = [] } = record;
  const content = getSnapshotContent(
    parseSnapshotSource(id, source, config).parsed.flat(),
    id,
    config.limits,
  );
  const data = replaceEqualDeep(previous?.agentData, record.data ?? content.data);
  const surface: Surface = {
    ...createEmptySurface(id, version),
    ...{ catalogId, root, namedRoot, sendDataModel, theme, metadata, turn, data },
    created: record.isCreated,
    secrets: mergeSecretPaths(previous && previous.turn === turn ? previous.secrets : [], record.secretPaths),
    agentData: data,
  };
  const sharedSurface = previous?.catalogId === catalogId ? previous : undefined;
  return upsertComponents(surface, record.components ?? content.components, config, [], sharedSurface);
}

/** Undefined if the surface has no edits other than secrets. */
export function serializeInput({ edits, data, secrets }: Surface): InputRecord | undefined {
  const entries = edits
    .filter(({ path }) => !isSecretPath(path, secrets))
    .map(({ path, base, sent, unsent }) => {
      const omit = (value: Json | undefined): Json | undefined => omitSecrets(value, path, secrets);
      const edit = {
        value: omit(getAtPath(data, path)),
        base: omit(base),
        sent: omit(sent),
        isUnsent: unsent,
      };
      return [formatPointer(path), edit];
    });
  return entries.length ? Object.fromEntries(entries) : undefined;
}

/** Replaces the edits of `surface` by those in a record. Secrets are not saved, so those in `previous` are kept. */
export function deserializeInput(
  surface: Surface,
  value: Json | undefined,
  limits: Limits,
  previous?: Surface,
): Surface {
  const name = `input:${surface.id}`;
  const savedEdits = Object.entries(parseRecord<JsonObject>(value ?? {}, {}, name)).map(
    ([pointer, entry]) => {
      const { value, base, sent, isUnsent } = parseRecord<InputRecord[string]>(
        entry,
        { isUnsent: isBoolean },
        name,
      );
      return { value, edit: { path: parsePointer(pointer), base, sent, unsent: isUnsent } };
    },
  );
  const secretEdits = (previous && previous.turn === surface.turn ? previous.edits : [])
    .filter(({ path }) => isSecretPath(path, surface.secrets))
    .map((edit) => ({ edit, value: getAtPath(previous!.data, edit.path) }));

  let data = surface.agentData;
  const edits: Edit[] = [];
  for (const { edit, value } of [...savedEdits, ...secretEdits]) {
    try {
      data = setAtPath(data, edit.path, value, limits) ?? {};
      edits.push(edit);
    } catch {
      // In another tab, the agent gave the data a shape that does not have this path.
    }
  }
  return {
    ...surface,
    edits,
    data: edits.length ? replaceEqualDeep(previous?.data ?? surface.agentData, data) : data,
  };
}
