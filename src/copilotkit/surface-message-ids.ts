import { getOperations, getSurfaceId, isCreateSurface, isDeleteSurface } from '../transports/ag-ui/activity';
import { parseMessages } from '../transports/ag-ui/parse';

/** The id of the chat message that renders each surface. */
export type MessageIdBySurfaceId = ReadonlyMap<string, string>;

/**
 * A surface is rendered at the last message that created it, unless that message answers the surface's own action.
 * `actionSurfaceIds` maps a message id to the surface whose action started its run. A surface that no message
 * mentions any more keeps its `previous` message, because the middleware overwrites a message that two tools share.
 */
export function mapSurfacesToMessages(
  messages: readonly unknown[],
  actionSurfaceIds: ReadonlyMap<unknown, unknown>,
  previous: MessageIdBySurfaceId,
): MessageIdBySurfaceId {
  const current = new Map<string, string>();
  const overwritten = new Map(previous);
  for (const message of parseMessages(messages)) {
    for (const operation of getOperations(message) ?? []) {
      const surfaceId = getSurfaceId(operation);
      if (surfaceId === undefined) continue;
      if (isDeleteSurface(operation) || isCreateSurface(operation)) overwritten.delete(surfaceId);
      const shouldMove = isCreateSurface(operation) && actionSurfaceIds.get(message.id) !== surfaceId;
      if (isDeleteSurface(operation)) current.delete(surfaceId);
      else if (shouldMove || !current.has(surfaceId)) current.set(surfaceId, message.id);
    }
  }
  const merged = new Map([...previous, ...current, ...overwritten]);
  return [...merged].every(([surfaceId, id]) => previous.get(surfaceId) === id) ? previous : merged;
}
