import { isObject } from '../protocol/json';
import { findSurfaceIds, unwrapMessages } from '../protocol/unwrap';
import { A2UI_PART_TYPE } from '../transports/ai-sdk/messages';
import type { ChatMessage } from './types';

/** What one chat message does to a surface. */
interface Placement {
  /** The `data` of the part that renders the surface. Undefined if the message deletes the surface. */
  data: unknown;
  /** Whether the message creates or deletes the surface, as opposed to only updating it. */
  isReplacement: boolean;
}

const placementsByMessage = new WeakMap<ChatMessage, Map<string, Placement>>();

/** The `data` of each A2UI part that the agent sent in `message`. */
export const getA2uiData = ({ role, parts }: ChatMessage): unknown[] =>
  role === 'assistant' ? parts.filter(({ type }) => type === A2UI_PART_TYPE).map(({ data }) => data) : [];

function findPlacements(message: ChatMessage): Map<string, Placement> {
  const placements = new Map<string, Placement>();
  for (const data of getA2uiData(message)) {
    for (const item of unwrapMessages(data).filter(isObject)) {
      for (const surfaceId of findSurfaceIds(item)) {
        const previous = placements.get(surfaceId);
        placements.set(surfaceId, {
          data: item.deleteSurface ? undefined : (previous?.data ?? data),
          isReplacement: !!(previous?.isReplacement || item.createSurface || item.deleteSurface),
        });
      }
    }
  }
  return placements;
}

/** Maps the `data` of a part to the surfaces that it renders. A surface belongs to the last message that created it. */
export function mapPartsToSurfaces(messages: readonly ChatMessage[]): Map<unknown, string[]> {
  const dataBySurfaceId = new Map<string, unknown>();
  for (const message of messages) {
    if (!placementsByMessage.has(message)) placementsByMessage.set(message, findPlacements(message));
    for (const [surfaceId, { data, isReplacement }] of placementsByMessage.get(message)!) {
      if (data === undefined) dataBySurfaceId.delete(surfaceId);
      else if (isReplacement || !dataBySurfaceId.has(surfaceId)) dataBySurfaceId.set(surfaceId, data);
    }
  }
  return Map.groupBy(dataBySurfaceId.keys(), (surfaceId) => dataBySurfaceId.get(surfaceId));
}
