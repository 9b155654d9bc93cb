import { useState, type ReactElement } from 'react';
import { MASK, type SecretMatcher } from '../store/secrets/matcher';

const PAGE_SIZE = 50;
/** After this many rows, `open` is ignored and an item expands only on a click. */
const MAX_AUTO_EXPANDED_ROWS = 300;
const MAX_TEXT_LENGTH = 1000;

/** A tree row. Its children are created only when they are rendered. */
export interface TreeItem {
  /** Unique among its siblings. */
  key: string | number;
  label: string;
  /** Secondary text after the label. */
  note?: string;
  /** A value from a message or a data model. */
  value?: string | number | boolean | null;
  /** A description, on its own line. */
  text?: string;
  time?: Date;
  variant?: 'error' | 'warning' | 'ok' | 'sent' | 'received';
  open?: boolean;
  children?: TreeItemList;
}

/** The subset of the array interface that allows items to be created on demand. */
export interface TreeItemList {
  readonly length: number;
  at(index: number): TreeItem | undefined;
}

export function createLazyList<T>(
  list: readonly T[],
  toItem: (value: T, index: number) => TreeItem,
): TreeItemList {
  return { length: list.length, at: (index) => toItem(list[index]!, index) };
}

interface Row {
  id: string;
  depth: number;
  item: TreeItem;
  /** Undefined for a leaf. */
  expanded?: boolean;
  /** The number of children of `id` that are visible after a click on this row. */
  nextVisibleCount?: number;
}

/** `visibleCountById` holds the number of visible children of each row that the user has toggled. */
function flattenTree(rootItems: TreeItemList, visibleCountById: ReadonlyMap<string, number>): Row[] {
  const rows: Row[] = [];
  const appendRows = (items: TreeItemList, parentId: string, depth: number, count: number): void => {
    for (let index = 0; index < Math.min(count, items.length); index++) {
      const item = items.at(index)!;
      const id = `${parentId}/${JSON.stringify(item.key)}`;
      const visibleCount =
        visibleCountById.get(id) ?? (item.open && rows.length < MAX_AUTO_EXPANDED_ROWS ? PAGE_SIZE : 0);
      const expanded = item.children?.length ? visibleCount > 0 : undefined;
      rows.push({
        id,
        depth,
        item,
        expanded,
        nextVisibleCount: expanded === undefined ? undefined : visibleCount ? 0 : PAGE_SIZE,
      });
      if (expanded) appendRows(item.children!, id, depth + 1, visibleCount);
    }
    const remainingCount = items.length - count;
    if (remainingCount > 0) {
      const item = { key: '', label: `Show more (${remainingCount.toLocaleString('en-US')} left)` };
      rows.push({ id: parentId, depth, item, nextVisibleCount: count * 2 });
    }
  };
  appendRows(rootItems, '', 0, visibleCountById.get('') ?? PAGE_SIZE);
  return rows;
}

/** Apply after masking: a truncated secret would no longer match. */
const truncateText = (text: string): string =>
  text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH)}…` : text;

/** Renders items. All agent and user content in the devtools passes through here, where it is masked by value. */
export function TreeView({
  items,
  matcher,
}: {
  items: TreeItemList;
  matcher: SecretMatcher | undefined;
}): ReactElement {
  const [visibleCountById, setVisibleCountById] = useState<ReadonlyMap<string, number>>(new Map());
  const rows = flattenTree(items, visibleCountById);
  const maskText = (text = ''): string => truncateText(matcher?.maskText(text) ?? text);
  // `maskText` skips secrets of one or two characters, which can only be recognized as a complete value.
  const maskValue = (text: string): string =>
    text.length <= 2 && matcher?.hasCandidate(text) ? MASK : maskText(text);

  return (
    <ul>
      {rows.map(({ id, depth, item, expanded, nextVisibleCount }) => {
        const [label, note, text] = [item.label, item.note, item.text].map(maskText);
        const value = maskValue(String(item.value));
        const isShowMore = nextVisibleCount !== undefined && expanded === undefined;
        const content = (
          <>
            {item.time && <time>{item.time.toTimeString().slice(0, 8)}</time>}
            <b>{label}</b> {note && <small>{note} </small>}
            {item.value !== undefined && (
              <code data-type={value === MASK ? 'secret' : typeof item.value}>
                {typeof item.value === 'string' && value !== MASK ? `"${value}"` : value}
              </code>
            )}
            {text && <span>{text}</span>}
          </>
        );
        return (
          <li
            key={isShowMore ? `${id}+` : id}
            data-variant={item.variant}
            style={{ paddingLeft: depth * 14 }}
          >
            {nextVisibleCount === undefined ? (
              <div>{content}</div>
            ) : (
              <button
                type="button"
                aria-expanded={expanded}
                onClick={() => setVisibleCountById(new Map(visibleCountById).set(id, nextVisibleCount))}
              >
                {content}
              </button>
            )}
          </li>
        );
      })}
    </ul>
  );
}
