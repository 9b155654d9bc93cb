import { ChevronDown } from 'lucide';
import { useId, useMemo, useState, type ChangeEvent, type KeyboardEvent, type ReactElement } from 'react';
import { useField } from '../../basic/forms/use-field';
import { normalizeForSearch } from '../../basic/search';
import { useA2uiError } from '../../index';
import { Glyph } from '../glyph';
import type { ExtendedProps } from '../props';
import { useExtendedStrings } from '../strings';
import { RemovableItem } from './removable-item';
import { indexOptions, Listbox, searchOptions, type SelectOption } from './select-options';

/** The state of the open popup. `query` is undefined until the user types. */
interface Popup {
  query?: string;
  activeIndex: number;
}

/** An editable combobox with list autocomplete, as in the ARIA Authoring Practices. */
export function Select({
  label,
  options,
  value,
  multiple,
  placeholder,
  a2ui,
}: ExtendedProps<'Select'>): ReactElement {
  const listboxId = useId();
  const strings = useExtendedStrings();
  const [popup, setPopup] = useState<Popup>();
  const query = popup?.query;
  const optionsByValue = useMemo(() => indexOptions(options), [options]);
  const matches = useMemo(() => searchOptions(optionsByValue.values(), query ?? ''), [optionsByValue, query]);
  const hasEmptyOption = options.some(
    (option) => typeof option === 'object' && !option.label && !option.value,
  );
  useA2uiError(
    a2ui,
    hasEmptyOption ? 'Expected each item of "options" to be a string or { label, value }.' : undefined,
  );

  const selectedValues = new Set(
    [value.value ?? []].flat().filter((item) => item || optionsByValue.has(item)),
  );
  const [firstValue = ''] = selectedValues;
  const getLabel = (item: string): string => optionsByValue.get(item)?.label ?? item;
  const activeIndex = Math.min(popup?.activeIndex ?? -1, matches.length - 1);
  const removeValue = (item: string): void =>
    value.set([...selectedValues].filter((other) => other !== item));

  function openPopup(): void {
    if (!a2ui.readOnly)
      setPopup({
        activeIndex: Math.max(
          0,
          matches.findIndex((option) => selectedValues.has(option.value)),
        ),
      });
  }

  function selectOption(option: SelectOption): void {
    if (!multiple) value.set(option.value);
    else if (selectedValues.has(option.value)) removeValue(option.value);
    else value.set([...selectedValues, option.value]);
    setPopup(multiple ? { activeIndex: [...optionsByValue.keys()].indexOf(option.value) } : undefined);
  }

  /** Text that is a whole label selects that option, and no text clears the value. Other text is discarded. */
  function commitQuery(): void {
    const text = query && normalizeForSearch(query.trim());
    if (!multiple && text === '') value.set('');
    else if (!multiple && text && matches[0]?.searchText === text) value.set(matches[0].value);
    setPopup(undefined);
  }

  function handleKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const { key } = event;
    if (a2ui.readOnly || event.nativeEvent.isComposing) return;
    if (key === 'ArrowDown' || key === 'ArrowUp') {
      const nextIndex = Math.max(
        0,
        Math.min(activeIndex + (key === 'ArrowDown' ? 1 : -1), matches.length - 1),
      );
      if (popup) setPopup({ query, activeIndex: nextIndex });
      else openPopup();
    } else if (key === 'Enter' && popup) {
      if (matches[activeIndex]) selectOption(matches[activeIndex]);
      else if (matches.length > 0) commitQuery();
    } else if (key === 'Escape' && popup) setPopup(undefined);
    else if (key === 'Backspace' && multiple && !query && selectedValues.size > 0)
      removeValue([...selectedValues].at(-1)!);
    else return;
    event.preventDefault();
  }

  const hasListbox = popup !== undefined && matches.length > 0;
  const field = useField(
    'Select',
    { label, a2ui },
    {
      'data-a2ui-part': 'input',
      type: 'text',
      role: 'combobox',
      autoComplete: 'off',
      spellCheck: false,
      'aria-autocomplete': 'list',
      'aria-expanded': hasListbox,
      'aria-controls': hasListbox ? listboxId : undefined,
      'aria-activedescendant': hasListbox && activeIndex >= 0 ? `${listboxId}${activeIndex}` : undefined,
      value: query ?? (multiple ? '' : getLabel(firstValue)),
      placeholder,
      readOnly: a2ui.readOnly,
      onChange: ({ target }: ChangeEvent<HTMLInputElement>) =>
        setPopup({ query: target.value, activeIndex: target.value.trim() ? 0 : -1 }),
      onClick({ currentTarget }: { currentTarget: HTMLInputElement }): void {
        if (query !== undefined) return;
        // Selects the current label, so that typing replaces it.
        currentTarget.select();
        if (popup) setPopup(undefined);
        else openPopup();
      },
      onKeyDown: handleKeyDown,
      onBlur: commitQuery,
    },
  );

  return field.renderField(
    <>
      {field.label}
      <div data-a2ui-part="combobox">
        <input {...field.controlProps} />
        <Glyph icon={ChevronDown} />
        {popup && (
          // `preventDefault` keeps the focus in the input.
          <div data-a2ui-part="popup" onMouseDown={(event) => event.preventDefault()}>
            {hasListbox ? (
              <Listbox
                id={listboxId}
                label={field.controlProps['aria-label'] ?? label}
                options={matches}
                activeIndex={activeIndex}
                selectedValues={selectedValues}
                isMultiple={multiple}
                onSelect={selectOption}
              />
            ) : (
              <div data-a2ui-part="empty-state" role="status">
                {strings.noMatches}
              </div>
            )}
          </div>
        )}
      </div>
      {multiple && selectedValues.size > 0 && (
        <ul data-a2ui-part="item-list">
          {[...selectedValues].map((item) => (
            <RemovableItem
              key={item}
              name={getLabel(item)}
              controlId={field.id}
              onRemove={a2ui.readOnly ? undefined : () => removeValue(item)}
            />
          ))}
        </ul>
      )}
    </>,
  );
}
