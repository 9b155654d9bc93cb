import { useContext, type ReactElement } from 'react';
import { getWeightStyle, toDataAttribute, type BasicProps } from '../attributes';
import { InsideButtonContext, InsideTriggerContext } from '../contexts';
import { CheckMessages } from '../forms/check-messages';

type ButtonProps = BasicProps<'Button'>;

function renderButton({ child, variant, action, a2ui }: ButtonProps, isTrigger: boolean): ReactElement {
  // A trigger still opens its Modal on a read-only surface.
  const isDisabled = a2ui.readOnly && !isTrigger;
  const isBlocked = !a2ui.readOnly && (a2ui.pending || a2ui.disabled);
  return (
    <>
      <button
        {...a2ui.attributes({
          type: 'button',
          'data-a2ui': 'Button',
          'data-variant': variant,
          'data-pending': toDataAttribute(a2ui.pending),
          'data-invalid': toDataAttribute(isBlocked && !a2ui.valid),
          // Unlike `disabled`, this keeps the button focusable, and a click can then display the errors.
          'aria-disabled': isBlocked || undefined,
          disabled: isDisabled || undefined,
          style: getWeightStyle(a2ui.weight),
          title: a2ui.checks[0]?.message,
          onClick: action,
          children: <InsideButtonContext.Provider value>{child}</InsideButtonContext.Provider>,
        })}
      />
      {a2ui.messages.length > 0 && <CheckMessages messages={a2ui.messages} />}
    </>
  );
}

function ButtonInModal(props: ButtonProps): ReactElement {
  return renderButton(props, useContext(InsideTriggerContext));
}

export function Button(props: ButtonProps): ReactElement {
  return props.a2ui.within('Modal') ? <ButtonInModal {...props} /> : renderButton(props, false);
}
