/**
 * A2UI has no table, so agents build one from Rows. Flexbox sizes each Row separately, and CSS cannot read the weights
 * of descendants. This module marks Rows with the same columns, and the stylesheet lays them out in one shared grid.
 */

import { observeOverflow } from './overflow';

export const MIN_COLUMN_COUNT = 3;
/** Longer lists defer their layout with `content-visibility`, which disables subgrid. */
const MAX_ROW_COUNT = 99;

const STACK = '[data-a2ui=Column], [data-a2ui=List][data-direction=vertical][data-list-style=none]';
const TEXT = '[data-a2ui=Text], [data-a2ui=Weight]:has(> [data-a2ui=Text])';
/** Rows with other children, such as Cards and text inputs, need to wrap in a narrow container. */
const CELL = `${TEXT}, [data-a2ui=Icon], [data-a2ui=Button], [data-a2ui=CheckBox], [data-a2ui=Row], [data-a2ui=Column]`;
const WIDE_CONTENT = '[data-a2ui=Card], [data-a2ui-field]:not([data-a2ui=CheckBox]), [data-variant$=Feature]';

/** Returns the `grid-template-columns` of an element that could be a table row. */
function getColumns(row: Element): string | undefined {
  if (!row.matches('[data-a2ui=Row]')) return undefined;
  const cells = [...row.children].filter((child) => child.matches('[data-a2ui]')) as HTMLElement[];
  if (cells.length < MIN_COLUMN_COUNT || !cells.every((cell) => cell.matches(CELL))) return undefined;
  if (row.querySelector(WIDE_CONTENT)) return undefined;
  const weights = cells.map(({ style }) => style.flexGrow);
  if (weights.every(Boolean)) return weights.map((weight) => `minmax(min-content, ${weight}fr)`).join(' ');
  if (weights.some(Boolean)) return undefined;
  const columns = `repeat(${cells.length}, minmax(min-content, auto))`;
  if (row.matches('[data-justify=spaceBetween]')) return columns;
  // The extra track takes the free space, so that the columns stay at the start.
  const isTextOnly = !row.matches('[data-justify]') && cells.every((cell) => cell.matches(TEXT));
  return isTextOnly ? `${columns} minmax(0, 1fr)` : undefined;
}

const isTooLong = (stack: Element): boolean => stack.children.item(MAX_ROW_COUNT) !== null;

const getRows = (stack: Element): Element[] => (isTooLong(stack) ? [] : [...stack.children]);

/** A table is a stack whose Rows share their columns. Its header Row may be followed by a nested stack of Rows. */
function updateTable(stack: HTMLElement): void {
  const children = getRows(stack);
  const columns = children.map(getColumns).find(Boolean);
  const isMatch = (row: Element): boolean => columns !== undefined && getColumns(row) === columns;
  const bodies = children.filter((child) => child.matches(STACK) && getRows(child).some(isMatch));
  const rows = [...children, ...bodies.flatMap(getRows)].filter(isMatch);
  // Two Rows without weights often have the same number of children by coincidence.
  const isTable = rows.length > (columns?.startsWith('repeat') ? 2 : 1);
  if (!isTable && !stack.hasAttribute('data-table')) return;

  // Removing an attribute and setting it again would invalidate the style of every row.
  const parts = new Set(isTable ? [...bodies, ...rows] : []);
  const previousParts = stack.querySelectorAll(':scope > [data-table-part], :scope > [data-table-part] > *');
  for (const part of [...previousParts, ...parts]) part.toggleAttribute('data-table-part', parts.has(part));
  stack.toggleAttribute('data-table', isTable);
  stack.style.setProperty('--a2ui-table-columns', isTable ? columns! : null);
  // Keyboard users can scroll a wide table only if it is focusable.
  if (isTable && !stack.hasAttribute('data-table-part')) stack.tabIndex = 0;
  else stack.removeAttribute('tabindex');
  observeOverflow(stack);
}

const pendingStacks = new Set<HTMLElement>();

function updatePendingTables(): void {
  const stacks = [...pendingStacks];
  pendingStacks.clear();
  // Parents come last, because a header Row determines the columns of the nested stack.
  for (const stack of new Set([...stacks, ...stacks.map(({ parentElement }) => parentElement)]))
    if (stack?.matches(STACK)) updateTable(stack);
}

/** Updates the table that `row` may belong to, once per commit and before the browser paints. */
export function scheduleTableLayout(row: HTMLElement | null): void {
  const stack = row?.parentElement;
  if (!stack || (isTooLong(stack) && !stack.matches('[data-table], [data-table-part]'))) return;
  if (pendingStacks.size === 0) queueMicrotask(updatePendingTables);
  pendingStacks.add(stack);
}
