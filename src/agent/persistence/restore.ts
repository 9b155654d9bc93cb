import type { Json } from '../../protocol/json';
import type { StoreContents } from '../../store/agent-store';
import type { Config } from '../../store/compiler/config';
import { PersistentMap } from '../../store/state/persistent-map';
import { allowUndefined, isString, parseRecord } from '../../store/state/schema';
import { deserializeSnapshot } from '../../store/state/serialize-snapshot';
import { deserializeInput, deserializeSurface } from '../../store/state/serialize-surface';
import type { Snapshot } from '../../store/state/snapshots';
import type { Surface } from '../../store/state/surface';
import type { ConversationMessage } from '../types';
import type { SharedStateRecord } from './merge-shared-state';
import { deserializeMessage, deserializeTurn, type TurnState } from './serialize';
import type { Records } from './records';

/** The live objects that are reused where their records have not changed. */
export interface CurrentContents extends StoreContents {
  records: Records;
  messages: readonly ConversationMessage[];
}

/** A conversation read from records. The optional fields are set only where their records have changed. */
export interface RestoredContents extends StoreContents {
  messages: ConversationMessage[];
  owners: Map<string, string>;
  turn?: TurnState;
  sharedState?: SharedStateRecord;
  /** By agent id. Undefined deletes one. */
  continuations: Map<string, Json | undefined>;
}

/** Deserializes `records`. It changes nothing, and throws if one is invalid. */
export function deserializeRecords(
  records: Records,
  config: Config,
  current?: CurrentContents,
): RestoredContents {
  const isChanged = (key: string): boolean => !current || records.get(key) !== current.records.get(key);
  const getValue = (key: string): { value?: Json } => parseRecord(records.get(key) ?? {}, {}, key);
  const getIds = (prefix: string, keys: Iterable<string>): string[] =>
    [...keys].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));

  const lists = parseRecord<{ messageIds: string[]; surfaceIds: string[] }>(
    records.get('conversation'),
    { messageIds: [isString], surfaceIds: [isString] },
    'conversation',
  );
  const currentMessages = new Map(current?.messages.map((message) => [message.id, message]));
  const messages = lists.messageIds.map((id) => {
    const key = `message:${id}`;
    return (!isChanged(key) && currentMessages.get(id)) || deserializeMessage(id, records.get(key));
  });

  const owners = new Map<string, string>();
  const surfaceIds = [...new Set(lists.surfaceIds)];
  const surfaces = surfaceIds.map((id): Surface => {
    const [surfaceKey, inputKey] = [`surface:${id}`, `input:${id}`];
    const previous = current?.state.surfaces.get(id);
    const { agentId } = parseRecord<{ agentId?: Json }>(records.get(surfaceKey), {}, surfaceKey);
    if (typeof agentId === 'string') owners.set(id, agentId);
    const surface =
      (!isChanged(surfaceKey) && previous) ||
      deserializeSurface(id, records.get(surfaceKey), config, previous);
    if (surface === previous && !isChanged(inputKey)) return surface;
    return deserializeInput(surface, records.get(inputKey), config.limits, previous);
  });

  const snapshots = getIds('snapshot:', records.keys()).map((id): Snapshot => {
    const key = `snapshot:${id}`;
    return (
      (!isChanged(key) && current?.snapshots.get(id)) || deserializeSnapshot(id, records.get(key), config)
    );
  });

  const agentIds = getIds('continuation:', [...records.keys(), ...(current?.records.keys() ?? [])]);
  return {
    messages,
    owners,
    state: { surfaceIds, surfaces: new PersistentMap<Surface>().with(surfaces) },
    snapshots: new PersistentMap<Snapshot>().with(snapshots),
    turn: isChanged('turn') ? deserializeTurn(records.get('turn')) : undefined,
    sharedState: isChanged('shared-state')
      ? parseRecord(records.get('shared-state') ?? {}, { base: allowUndefined({}) }, 'shared-state')
      : undefined,
    continuations: new Map(
      agentIds
        .filter((id) => isChanged(`continuation:${id}`))
        .map((id) => [id, getValue(`continuation:${id}`).value]),
    ),
  };
}
