import { useId, type ReactElement, type ReactNode } from 'react';
import type { A2uiNode, Attributes } from '../../index';
import { getWeightStyle, toDataAttribute, type DataAttributes } from '../attributes';
import { useBasicStrings } from '../strings';
import { CheckMessages } from './check-messages';

/** The result of `useField`. */
export interface Field<TControlProps> {
  /** The DOM id of the control. */
  id: string;
  /** The control's props, with `a2ui.attributes()` and the references to its label and messages. */
  controlProps: TControlProps & Attributes;
  /** The `<label>` element, or `null` if the field has no label. */
  label: ReactNode;
  /** Renders the field's wrapper, which contains `content` and then the messages of failed checks. */
  renderField(content: ReactNode, dataAttributes?: DataAttributes): ReactElement;
}

/** Gives an input the label, messages and wrapper of the basic fields. `name` becomes the `data-a2ui` attribute. */
export function useField<const TControlProps extends object>(
  name: string,
  { label, a2ui }: { label?: string; a2ui: A2uiNode },
  ownProps: TControlProps,
): Field<TControlProps> {
  const id = useId();
  const strings = useBasicStrings();
  const { messages } = a2ui;
  const isInvalid = messages.some(({ severity = 'error' }) => severity === 'error');
  const messagesId = messages.length > 0 ? `${id}messages` : undefined;
  const controlProps = a2ui.attributes({
    id,
    'aria-label': label ? undefined : strings.unlabelled,
    'aria-describedby': messagesId,
    'aria-invalid': isInvalid || undefined,
    ...ownProps,
  });
  return {
    id,
    controlProps,
    label: label ? (
      <label data-a2ui-part="label" htmlFor={id}>
        {label}
      </label>
    ) : null,
    renderField: (content, dataAttributes) => (
      <div
        data-a2ui={name}
        data-a2ui-field=""
        data-invalid={toDataAttribute(isInvalid)}
        data-readonly={toDataAttribute(a2ui.readOnly)}
        aria-hidden={controlProps['aria-hidden']}
        style={getWeightStyle(a2ui.weight)}
        {...dataAttributes}
      >
        {content}
        {messagesId && <CheckMessages id={messagesId} messages={messages} />}
      </div>
    ),
  };
}
