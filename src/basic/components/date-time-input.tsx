import type { ReactElement } from 'react';
import type { BasicProps } from '../attributes';
import { useDateTimeInput } from '../forms/use-date-time-input';
import { useField } from '../forms/use-field';

export function DateTimeInput(props: BasicProps<'DateTimeInput'>): ReactElement {
  const inputProps = useDateTimeInput(props);
  const field = useField('DateTimeInput', props, {
    'data-a2ui-part': 'input',
    readOnly: props.a2ui.readOnly,
    ...inputProps,
  });
  return field.renderField(
    <>
      {field.label}
      <input {...field.controlProps} />
    </>,
    { 'data-variant': inputProps.type },
  );
}
