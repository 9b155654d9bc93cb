import type { KeyboardEvent, ReactElement } from 'react';
import { useA2uiState } from '../../index';
import type { BasicProps } from '../attributes';
import { normalizeForSearch } from '../search';
import { useBasicStrings } from '../strings';
import { useField } from '../forms/use-field';

/** Enter in the filter must not submit a surrounding form. */
function preventSubmit(event: KeyboardEvent): void {
  if (event.key === 'Enter') event.preventDefault();
}

export function ChoicePicker(props: BasicProps<'ChoicePicker'>): ReactElement {
  const { label, variant, options, value, displayStyle, filterable, a2ui } = props;
  const strings = useBasicStrings();
  const [filter, setFilter] = useA2uiState(a2ui, 'filter', '');

  const isMultiple = variant === 'multipleSelection';
  const selectedValues = new Set(value.value);
  const query = filterable ? normalizeForSearch(filter.trim()) : '';
  const uniqueOptions = [...new Map(options.map((option) => [option.value, option])).values()];
  const visibleOptions = query
    ? uniqueOptions.filter((option) => normalizeForSearch(option.label).includes(query))
    : uniqueOptions;

  function toggleOption(optionValue: string): void {
    if (!isMultiple) value.set([optionValue]);
    else
      value.set(
        selectedValues.has(optionValue)
          ? value.value.filter((other) => other !== optionValue)
          : [...value.value, optionValue],
      );
  }

  const field = useField('ChoicePicker', props, {
    'data-a2ui-part': 'group',
    role: isMultiple ? undefined : 'radiogroup',
    disabled: a2ui.readOnly,
  });
  return field.renderField(
    <fieldset {...field.controlProps}>
      {label ? <legend data-a2ui-part="label">{label}</legend> : null}
      {filterable && (
        <input
          ref={a2ui.keepFocus()}
          data-a2ui-part="input"
          type="search"
          aria-label={strings.filter}
          placeholder={strings.filter}
          value={filter}
          onKeyDown={preventSubmit}
          onChange={({ target }) => setFilter(target.value)}
        />
      )}
      <div data-a2ui-part="options">
        {visibleOptions.map((option) => {
          const checked = selectedValues.has(option.value);
          return (
            <label
              key={option.value}
              data-a2ui-part={displayStyle === 'chips' ? 'chip' : 'option'}
              data-state={checked ? 'checked' : 'unchecked'}
            >
              <input
                ref={a2ui.keepFocus(`=${option.value}`)}
                data-a2ui-part="toggle"
                type={isMultiple ? 'checkbox' : 'radio'}
                name={field.id}
                value={option.value}
                checked={checked}
                onChange={() => toggleOption(option.value)}
              />
              <span>{option.label}</span>
            </label>
          );
        })}
      </div>
      {filterable && (
        <div data-a2ui-part="empty" role="status">
          {query && visibleOptions.length === 0 ? strings.noMatches : null}
        </div>
      )}
    </fieldset>,
    { 'data-variant': variant, 'data-display-style': displayStyle },
  );
}
