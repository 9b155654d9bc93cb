import type { ReactElement } from 'react';
import type { ValidationResult } from '../../index';
import { useBasicStrings } from '../strings';

/** The props of `CheckMessages`. */
export interface CheckMessagesProps {
  /** The DOM id, for a control's `aria-describedby`. */
  id?: string;
  messages: readonly ValidationResult[];
}

/** Displays and announces the messages of failed checks. */
export function CheckMessages({ id, messages }: CheckMessagesProps): ReactElement {
  const strings = useBasicStrings();
  return (
    <div id={id} data-a2ui-part="messages" role="alert">
      {messages.map(({ message, severity = 'error' }, index) => (
        <div key={index} data-a2ui-part="message" data-severity={severity}>
          {message || strings.invalid}
        </div>
      ))}
    </div>
  );
}
