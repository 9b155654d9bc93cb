import { Check } from 'lucide';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { toDataAttribute } from '../../basic/attributes';
import { normalizeForSearch } from '../../basic/search';
import { Glyph } from '../glyph';
import type { ExtendedProps } from '../props';

/** Options are rendered in batches, as the user scrolls or moves toward the end of the list. */
const BATCH_SIZE = 100;

export interface SelectOption {
  label: string;
  value: string;
  searchText: string;
}

/** Indexes the options by value. It drops those with neither a label nor a value, and repeated values. */
export function indexOptions(options: ExtendedProps<'Select'>['options']): Map<string, SelectOption> {
  const optionsByValue = new Map<string, SelectOption>();
  for (const option of options) {
    const value = typeof option === 'string' ? option : (option.value ?? option.label ?? '');
    const label = (typeof option === 'object' && option.label) || value;
    if (label && !optionsByValue.has(value))
      optionsByValue.set(value, { label, value, searchText: normalizeForSearch(label) });
  }
  return optionsByValue;
}

/** Labels that start with `query` come first, and an exact match before those. */
export function searchOptions(options: Iterable<SelectOption>, query: string): SelectOption[] {
  const term = normalizeForSearch(query.trim());
  const getRank = ({ searchText }: SelectOption): number =>
    searchText === term ? 0 : searchText.startsWith(term) ? 1 : 2;
  return [...options]
    .filter(({ searchText }) => searchText.includes(term))
    .sort((first, second) => getRank(first) - getRank(second));
}

interface ListboxProps {
  id: string;
  label: string | undefined;
  options: readonly SelectOption[];
  activeIndex: number;
  selectedValues: ReadonlySet<string>;
  isMultiple: boolean;
  onSelect(option: SelectOption): void;
}

export function Listbox(props: ListboxProps): ReactElement {
  const { id, label, options, activeIndex, selectedValues, isMultiple, onSelect } = props;
  const listRef = useRef<HTMLDivElement>(null);
  const [scrolledCount, setScrolledCount] = useState(BATCH_SIZE);
  const renderedCount = Math.max(scrolledCount, activeIndex + BATCH_SIZE / 2);

  useEffect(() => {
    const list = listRef.current!;
    const option = list.children[activeIndex] as HTMLElement | undefined;
    if (!option) return;
    // `scrollIntoView` would also scroll the page.
    const minScrollTop = option.offsetTop + option.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(option.offsetTop, Math.max(list.scrollTop, minScrollTop));
  }, [activeIndex, options]);

  return (
    <div
      ref={listRef}
      id={id}
      data-a2ui-part="listbox"
      role="listbox"
      aria-label={label}
      aria-multiselectable={isMultiple || undefined}
      tabIndex={-1}
      onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
        if (scrollTop + 2 * clientHeight >= scrollHeight) setScrolledCount(renderedCount + BATCH_SIZE);
      }}
    >
      {options.slice(0, renderedCount).map((option, index) => (
        <div
          key={option.value}
          id={`${id}${index}`}
          data-a2ui-part="listbox-option"
          data-active={toDataAttribute(index === activeIndex)}
          role="option"
          aria-selected={selectedValues.has(option.value)}
          aria-posinset={index + 1}
          aria-setsize={options.length}
          onClick={() => onSelect(option)}
        >
          <bdi>{option.label}</bdi>
          {selectedValues.has(option.value) && <Glyph icon={Check} />}
        </div>
      ))}
    </div>
  );
}
