import type { ChangeEvent, ReactElement } from 'react';
import type { BasicProps } from '../attributes';
import { useField } from '../forms/use-field';
import { useNumberInput } from '../forms/use-number-input';

type TextFieldProps = BasicProps<'TextField'>;

function useTextField(props: TextFieldProps, inputProps: object): ReactElement {
  const { placeholder, variant, a2ui } = props;
  const Tag = variant === 'longText' ? 'textarea' : 'input';
  const field = useField('TextField', props, {
    'data-a2ui-part': 'input',
    placeholder,
    readOnly: a2ui.readOnly,
    ...inputProps,
  });
  return field.renderField(
    <>
      {field.label}
      <Tag {...field.controlProps} />
    </>,
    { 'data-variant': variant },
  );
}

function NumberField(props: TextFieldProps): ReactElement {
  const { value, a2ui } = props;
  return useTextField(props, useNumberInput(a2ui, { value: value.value, onChange: value.set }));
}

function StringField(props: TextFieldProps): ReactElement {
  const { value, variant } = props;
  return useTextField(props, {
    type: variant === 'longText' ? undefined : variant === 'obscured' ? 'password' : 'text',
    value: value.value,
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => value.set(target.value),
  });
}

export function TextField(props: TextFieldProps): ReactElement {
  return props.variant === 'number' ? <NumberField {...props} /> : <StringField {...props} />;
}
