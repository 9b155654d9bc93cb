import type { KeyboardEvent, ReactElement, SyntheticEvent } from 'react';
import { toDataAttribute } from '../../basic/attributes';
import { CheckMessages } from '../../basic/forms/check-messages';
import type { ExtendedProps } from '../props';
import { useExtendedStrings } from '../strings';

/** Safari reports the Enter that confirms an IME composition only by this `keyCode`. */
const IME_KEY_CODE = 229;

export function Form({ children, submitLabel, a2ui }: ExtendedProps<'Form'>): ReactElement {
  const strings = useExtendedStrings();
  // HTML does not allow a form inside a form.
  const isNested = a2ui.within('Form') > 0;
  const Tag = isNested ? 'div' : 'form';

  function handleSubmit(event: SyntheticEvent): void {
    event.preventDefault();
    event.stopPropagation();
    a2ui.submitForm('action');
  }

  /** The browser would submit the outer form. */
  function handleKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.defaultPrevented || event.nativeEvent.isComposing) return;
    if (event.keyCode === IME_KEY_CODE) return;
    if ((event.target as Element).matches('input:not([type=file])')) handleSubmit(event);
  }

  const ownProps = isNested
    ? { role: 'group', onKeyDown: handleKeyDown }
    : { noValidate: true, onSubmit: handleSubmit };
  return (
    <Tag {...a2ui.attributes({ 'data-a2ui': 'Form', ...ownProps })}>
      {children}
      <button
        ref={a2ui.keepFocus('submit')}
        type={isNested ? 'button' : 'submit'}
        data-a2ui="Button"
        data-variant="primary"
        data-pending={toDataAttribute(a2ui.pending)}
        aria-disabled={a2ui.disabled || a2ui.pending || undefined}
        onClick={isNested ? handleSubmit : undefined}
      >
        <span>{submitLabel || strings.submit}</span>
      </button>
      {a2ui.messages.length > 0 && <CheckMessages messages={a2ui.messages} />}
    </Tag>
  );
}
