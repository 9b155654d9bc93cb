import * as UI from '@radix-ui/themes';
import { useId, useState, type ReactNode } from 'react';
import type { A2uiNode } from 'use-a2ui';
import { useDateTimeInput, useNumberInput, useSlider } from 'use-a2ui/basic';
import type { Props } from './types';
import { useDirection } from './use-direction';

const SEVERITY_COLORS = { error: 'red', warning: 'amber', info: 'gray' } as const;

export function CheckMessages({ id, a2ui }: { id?: string; a2ui: A2uiNode }) {
  if (a2ui.messages.length === 0) return null;
  return (
    <div id={id} role="alert" data-a2ui-part="messages">
      {a2ui.messages.map(({ message, severity = 'error' }, index) => (
        <UI.Text key={index} as="p" size="1" color={SEVERITY_COLORS[severity]}>
          <bdi>{message}</bdi>
        </UI.Text>
      ))}
    </div>
  );
}

/** Connects a control to its label and to the messages of its failed checks. */
function useRadixField<const TProps extends object>(
  type: string,
  a2ui: A2uiNode,
  label: string | undefined,
  ownProps: TProps,
) {
  const id = useId();
  const { dir, ref } = useDirection();
  const labelId = label ? `${id}label` : undefined;
  const messagesId = a2ui.messages.length > 0 ? `${id}messages` : undefined;
  return {
    dir,
    // `attributes` merges the handlers in `ownProps` with its own, which track focus and submit on Enter.
    controlProps: a2ui.attributes({
      id,
      'aria-labelledby': labelId,
      'aria-describedby': messagesId,
      ...ownProps,
    }),
    renderField: (content: ReactNode) => (
      <div ref={ref} data-a2ui={type} data-a2ui-field="">
        {label && (
          <UI.Text as="label" id={labelId} htmlFor={id} size="2" weight="medium">
            <bdi>{label}</bdi>
          </UI.Text>
        )}
        {content}
        <CheckMessages id={messagesId} a2ui={a2ui} />
      </div>
    ),
  };
}

function NumberField({ label, value, placeholder, a2ui }: Props<'TextField'>) {
  const inputProps = useNumberInput(a2ui, { value: value.value, onChange: value.set });
  const { controlProps, renderField } = useRadixField('TextField', a2ui, label, inputProps);
  return renderField(
    <UI.TextField.Root {...controlProps} placeholder={placeholder} readOnly={a2ui.readOnly} />,
  );
}

function StringField({ label, value, placeholder, variant, a2ui }: Props<'TextField'>) {
  const { controlProps, renderField } = useRadixField('TextField', a2ui, label, { placeholder });
  const Input = variant === 'longText' ? UI.TextArea : UI.TextField.Root;
  return renderField(
    <Input
      {...controlProps}
      {...(variant === 'obscured' && { type: 'password' })}
      readOnly={a2ui.readOnly}
      value={value.value}
      onChange={(event) => value.set(event.target.value)}
    />,
  );
}

export function TextField(props: Props<'TextField'>) {
  return props.variant === 'number' ? <NumberField {...props} /> : <StringField {...props} />;
}

export function DateTimeInput(props: Props<'DateTimeInput'>) {
  const { label, a2ui } = props;
  const { controlProps, renderField } = useRadixField('DateTimeInput', a2ui, label, useDateTimeInput(props));
  return renderField(<UI.TextField.Root {...controlProps} readOnly={a2ui.readOnly} />);
}

export function CheckBox({ label, value, a2ui }: Props<'CheckBox'>) {
  const { controlProps, renderField } = useRadixField('CheckBox', a2ui, undefined, {
    'aria-label': label || 'Select',
  });
  return renderField(
    <UI.Text as="label" size="2">
      <UI.Flex as="span" gap="2">
        <UI.Checkbox
          {...controlProps}
          checked={value.value}
          onCheckedChange={(checked) => value.set(checked === true)}
          disabled={a2ui.readOnly}
        />
        <bdi>{label}</bdi>
      </UI.Flex>
    </UI.Text>,
  );
}

export function Slider(props: Props<'Slider'>) {
  const { label = 'Value', min, max, a2ui } = props;
  const { value, valueText, step, setPosition } = useSlider(props);
  const { dir, controlProps, renderField } = useRadixField('Slider', a2ui, `${label}: ${valueText}`, {
    role: 'group',
    // Radix Themes has no prop that labels the thumb.
    ref: (root: HTMLElement | null) =>
      root?.querySelector('[role=slider]')?.setAttribute('aria-label', label),
  });
  return renderField(
    <UI.Slider
      {...controlProps}
      {...{ dir, min, max, step }}
      my="2"
      disabled={a2ui.readOnly}
      value={[value]}
      onValueChange={([position = min]) => setPosition(position)}
    />,
  );
}

export function ChoicePicker({
  label,
  variant,
  options,
  value,
  displayStyle,
  filterable,
  a2ui,
}: Props<'ChoicePicker'>) {
  const { dir, controlProps, renderField } = useRadixField('ChoicePicker', a2ui, label, {
    disabled: a2ui.readOnly,
  });
  const [query, setQuery] = useState('');
  const isChips = displayStyle === 'chips';
  const Radios = isChips ? UI.RadioCards : UI.RadioGroup;
  const Checkboxes = isChips ? UI.CheckboxCards : UI.CheckboxGroup;
  const { Item } = variant === 'multipleSelection' ? Checkboxes : Radios;
  const items = options
    .filter((option) => option.label.toLowerCase().includes(query.toLowerCase()))
    .map((option) => <Item key={option.value} value={option.value} children={<bdi>{option.label}</bdi>} />);
  const groupProps = { ...controlProps, dir, size: isChips ? '1' : '2', children: items } as const;
  return renderField(
    <>
      {filterable && (
        <UI.TextField.Root
          aria-label="Filter"
          placeholder="Filter"
          onChange={(event) => setQuery(event.target.value)}
        />
      )}
      {variant === 'multipleSelection' ? (
        <Checkboxes.Root {...groupProps} value={[...value.value]} onValueChange={value.set} />
      ) : (
        <Radios.Root
          {...groupProps}
          value={value.value[0] ?? ''}
          onValueChange={(next) => value.set([next])}
        />
      )}
    </>,
  );
}
