import { ChevronLeft, ChevronRight, type IconNode } from 'lucide';
import type { ReactElement } from 'react';
import { Glyph } from './glyph';
import { useExtendedStrings } from './strings';
import { getNumberFormat } from './values/intl';

export interface Page {
  index: number;
  /** The index of the page's first item. */
  start: number;
  /** The index after the page's last item. */
  end: number;
  itemCount: number;
}

/** Clamps `requestedIndex`, because filtering or an update can remove the page that the user was on. */
export function getPage(requestedIndex: number, pageSize: number, itemCount: number): Page {
  const index = Math.max(0, Math.min(requestedIndex, Math.ceil(itemCount / pageSize) - 1));
  const start = index * pageSize;
  return { index, start, end: Math.min(start + pageSize, itemCount), itemCount };
}

interface PaginationProps {
  page: Page;
  locale: string;
  onChange(pageIndex: number): void;
}

export function Pagination({ page, locale, onChange }: PaginationProps): ReactElement | null {
  const strings = useExtendedStrings();
  const { index, start, end, itemCount } = page;
  if (end - start === itemCount) return null;
  const { format } = getNumberFormat(locale, {});

  // `aria-disabled` keeps the focus on a button that reaches the first or last page.
  const renderButton = (label: string, icon: IconNode, step: number, isEnabled: boolean): ReactElement => (
    <button
      type="button"
      data-a2ui-part="icon-button"
      aria-label={label}
      aria-disabled={!isEnabled || undefined}
      onClick={() => isEnabled && onChange(index + step)}
    >
      <Glyph icon={icon} />
    </button>
  );
  return (
    <div data-a2ui-part="pagination">
      <span role="status" dir="auto">
        {strings.pageRange(format(start + 1), format(end), format(itemCount))}
      </span>
      <span data-a2ui-part="page-buttons">
        {renderButton(strings.previousPage, ChevronLeft, -1, start > 0)}
        {renderButton(strings.nextPage, ChevronRight, 1, end < itemCount)}
      </span>
    </div>
  );
}
