import { isObject, type Json } from '../../protocol/json';
import type { Message } from '../../protocol/messages';
import type { Path } from '../../protocol/pointer';
import { createJsonItem } from '../json-item';
import type { TreeItem, TreeItemList } from '../tree-view';
import type { LogEntry } from '../event-log';
import type { Recorder } from '../recorder';
import { createProblemItem } from './problems';

const STRUCTURAL_KEY = /^(version|surfaceId|catalogId|path|component)$/;

/** Lists the messages in both directions and the errors, newest first. */
export function listTimelineItems({ timeline, preexistingSurfaceIds }: Recorder): TreeItemList {
  const { entries, evictedCount } = timeline;
  const notes = [
    evictedCount > 0 && `${evictedCount.toLocaleString('en-US')} older entries were dropped.`,
    preexistingSurfaceIds.length > 0 &&
      `These surfaces were restored, or created before the devtools were mounted. See Tree and Data: ${preexistingSurfaceIds.join(', ')}.`,
  ];
  return [
    ...entries.map(createEntryItem).reverse(),
    ...notes.flatMap((text, index) => (text ? { key: `note ${index}`, label: 'Earlier', text } : [])),
  ];
}

/** Lists the messages that were sent to the agent, newest first. */
export function listSentItems({ sent }: Recorder): TreeItemList {
  return sent.entries.toReversed().map((entry, index) => ({ ...createEntryItem(entry), open: index === 0 }));
}

function createEntryItem({ key, type, time, error, message, parsedMessages }: LogEntry): TreeItem {
  if (error) return { ...createProblemItem(error), key, time };
  const [kind = 'message', body] =
    Object.entries(isObject(message) ? message : {}).find(([, value]) => isObject(value)) ?? [];
  const { name, surfaceId, path } = isObject(body) ? body : ({} as Record<string, Json>);
  const isUnparsed = type === 'received' && !parsedMessages;
  return {
    key,
    time,
    label: kind,
    note: [name, surfaceId, path, formatComponentIds(parsedMessages?.[0])]
      .filter((part) => typeof part === 'string')
      .join(' · '),
    text: isUnparsed
      ? 'This message could not be parsed. All its values are masked, because its secret paths are unknown.'
      : undefined,
    variant: type,
    children: createJsonItem(kind, message, {
      expandedDepth: 4,
      isMasked: isUnparsed ? isContent : undefined,
    }).children,
  };
}

function formatComponentIds(message: Message | undefined): string | undefined {
  if (message?.type !== 'updateComponents' || !message.components[0]) return undefined;
  const { 0: first, length } = message.components;
  return length > 1 ? `${first.id} +${length - 1}` : first.id;
}

function isContent(path: Path, value: Json): boolean {
  return typeof value !== 'object' && !STRUCTURAL_KEY.test(path.at(-1) ?? '');
}
