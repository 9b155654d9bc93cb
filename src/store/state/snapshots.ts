import { deepEqual } from '../../protocol/json';
import type { Config } from '../compiler/config';
import { diffMessages } from './diff-messages';
import { parseMessages, type ParsedMessage } from './reduce';
import type { A2uiState } from './surface';

/** The last cumulative message list that `sync` received under a key. */
export interface Snapshot {
  /** The key. */
  readonly id: string;
  /** The messages as they were received. Absent once they no longer match `parsed`. */
  readonly raw?: readonly unknown[];
  /** The internal form of each raw message. */
  readonly parsed: (readonly ParsedMessage[])[];
  /** Its surfaces that a message from elsewhere has deleted. A replay must not create them again. */
  readonly deletedSurfaceIds: readonly string[];
}

const getSurfaceId = (message: ParsedMessage): string | undefined =>
  message.type === 'error' ? undefined : message.surfaceId;

/** Parses a snapshot. `changes` lead to it from `previous`, and `newMessages` are the raw ones that `previous` lacks. */
export function diffSnapshot(
  id: string,
  previous: Snapshot | undefined,
  messages: readonly unknown[],
  state: A2uiState,
  config: Config,
): { snapshot: Snapshot; changes: ParsedMessage[]; newMessages: unknown[] } {
  const { raw = [], parsed = [], deletedSurfaceIds = [] } = previous ?? {};
  let prefixLength = 0;
  while (prefixLength < Math.min(raw.length, messages.length) && raw[prefixLength] === messages[prefixLength])
    prefixLength++;

  const newMessages: unknown[] = [];
  const suffix = messages.slice(prefixLength).map((message, offset) => {
    const index = prefixLength + offset;
    // Only a message that was parsed is known to be shallow enough for a recursive comparison.
    const isUnchanged =
      raw[index] === message || (parsed[index]?.[0]?.type !== 'error' && deepEqual(raw[index], message));
    if (index < raw.length && isUnchanged) return parsed[index]!;
    newMessages.push(message);
    return parseMessages(message, state, config)
      .filter((item) => !deletedSurfaceIds.includes(getSurfaceId(item)!))
      .map((item) => (item.type === 'createSurface' ? { ...item, isUpsert: true } : item));
  });

  const snapshot = {
    id,
    raw: messages.slice(),
    parsed: parsed.slice(0, prefixLength).concat(suffix),
    deletedSurfaceIds,
  };
  const isAppendOnly = parsed.slice(prefixLength).every((items, offset) => items === suffix[offset]);
  const changes = isAppendOnly
    ? suffix.slice(parsed.length - prefixLength).flat()
    : diffMessages(parsed.flat(), snapshot.parsed.flat(), config.limits);
  return { snapshot, changes, newMessages };
}

/** Removes the content of deleted surfaces from a snapshot, and records that they were deleted. */
export function removeSurfaces(snapshot: Snapshot, surfaceIds: ReadonlySet<string>): Snapshot {
  const isContent = (message: ParsedMessage): boolean =>
    message.type !== 'deleteSurface' && surfaceIds.has(getSurfaceId(message)!);
  if (!snapshot.parsed.some((messages) => messages.some(isContent))) return snapshot;
  const messages = snapshot.parsed.flat();
  const lastMessages = new Map(messages.map((message) => [getSurfaceId(message)!, message]));
  const deletedIds = [...lastMessages].flatMap(([surfaceId, message]) =>
    isContent(message) ? surfaceId : [],
  );
  return {
    id: snapshot.id,
    parsed: [messages.filter((message) => !isContent(message))],
    deletedSurfaceIds: [...snapshot.deletedSurfaceIds, ...deletedIds],
  };
}
