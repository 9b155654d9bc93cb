import type { ChangeEvent, ReactElement } from 'react';
import type { BasicProps } from '../attributes';
import { useField } from '../forms/use-field';

export function CheckBox(props: BasicProps<'CheckBox'>): ReactElement {
  const { label, value, a2ui } = props;
  const field = useField('CheckBox', props, {
    'data-a2ui-part': 'toggle',
    type: 'checkbox',
    checked: value.value,
    disabled: a2ui.readOnly,
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => value.set(target.checked),
  });
  return field.renderField(
    <label data-a2ui-part="option" data-state={value.value ? 'checked' : 'unchecked'}>
      <input {...field.controlProps} />
      <span>{label}</span>
    </label>,
  );
}
