import {
  useEffect,
  useId,
  useRef,
  useState,
  type DialogHTMLAttributes,
  type KeyboardEvent,
  type MouseEvent,
  type ReactElement,
  type RefObject,
} from 'react';
import { useA2uiState } from '../../index';
import type { BasicProps } from '../attributes';
import { InsideTriggerContext } from '../contexts';
import { renderIcon } from '../icons/render-icon';
import { useBasicStrings } from '../strings';
import { useReveal } from '../use-reveal';

const CONTROL_SELECTOR = 'button, a[href], input, select, textarea, [tabindex="0"]';

type TriggerContentType = 'control' | 'text' | 'image';

/** Observes the DOM, because the trigger can arrive or change without a render of the Modal. */
function useTriggerContentType(triggerRef: RefObject<HTMLElement | null>): TriggerContentType {
  const [contentType, setContentType] = useState<TriggerContentType>('control');
  useEffect(() => {
    const trigger = triggerRef.current!;
    function updateContentType(): void {
      const isControl = !trigger.firstChild || trigger.querySelector(CONTROL_SELECTOR);
      setContentType(isControl ? 'control' : trigger.textContent ? 'text' : 'image');
    }
    const observer = new MutationObserver(updateContentType);
    observer.observe(trigger, { childList: true, subtree: true });
    updateContentType();
    return () => observer.disconnect();
  }, [triggerRef]);
  return contentType;
}

interface DialogProps extends DialogHTMLAttributes<HTMLDialogElement> {
  isOpen: boolean;
  onOpenChange: (isOpen: boolean) => void;
  triggerRef: RefObject<HTMLElement | null>;
}

function Dialog({ isOpen, onOpenChange, triggerRef, children, ...attributes }: DialogProps): ReactElement {
  const strings = useBasicStrings();
  const dialogRef = useReveal<HTMLDialogElement>(() => onOpenChange(true));
  const closeDialog = (): void => onOpenChange(false);
  const isBackdropPressed = useRef(false);
  const hasReceivedClick = useRef(false);

  useEffect(() => {
    if (!isOpen) return;
    const dialog = dialogRef.current!;
    const trigger = triggerRef.current!;
    hasReceivedClick.current = false;
    // jsdom, in which applications run their tests, implements the element without its methods.
    if (dialog.showModal) dialog.showModal();
    else dialog.open = true;
    return () => {
      if (dialog.close) dialog.close();
      else dialog.open = false;
      // The browser restores focus only if the trigger had it and has not been replaced since.
      if (!trigger.contains(document.activeElement))
        (trigger.querySelector<HTMLElement>(CONTROL_SELECTOR) ?? trigger).focus();
    };
  }, [isOpen, dialogRef, triggerRef]);

  /** The second click of a double click on the trigger lands on the backdrop, or on a control in the dialog. */
  function ignoreOpeningClick(event: MouseEvent): void {
    hasReceivedClick.current ||= event.detail <= 1;
    if (hasReceivedClick.current) return;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <dialog
      {...attributes}
      ref={dialogRef}
      data-a2ui-part="dialog"
      // React also bubbles the `close` event of a nested dialog.
      onClose={({ target, currentTarget }) =>
        target === currentTarget && !currentTarget.open && closeDialog()
      }
      // A text selection that ends on the backdrop also fires a click there.
      onPointerDown={({ target, currentTarget }) => (isBackdropPressed.current = target === currentTarget)}
      onClickCapture={ignoreOpeningClick}
      onClick={({ target, currentTarget }) =>
        target === currentTarget && isBackdropPressed.current && closeDialog()
      }
    >
      <button type="button" data-a2ui-part="close" aria-label={strings.close} onClick={closeDialog}>
        {renderIcon('close')}
      </button>
      <div data-a2ui-part="dialog-body">{children}</div>
    </dialog>
  );
}

export function Modal({ trigger, content, a2ui }: BasicProps<'Modal'>): ReactElement {
  const triggerId = useId();
  const strings = useBasicStrings();
  const triggerRef = useRef<HTMLDivElement>(null);
  const triggerContentType = useTriggerContentType(triggerRef);
  const [isOpen, setIsOpen] = useA2uiState(a2ui, 'isOpen', false);
  const {
    'aria-label': label,
    'aria-description': description,
    ...attributes
  } = a2ui.attributes({ 'data-a2ui': 'Modal', 'data-state': isOpen ? 'open' : 'closed' });

  // A trigger that contains no control becomes a button.
  const buttonProps = triggerContentType !== 'control' && {
    role: 'button',
    tabIndex: 0,
    'aria-haspopup': 'dialog' as const,
    'aria-label': triggerContentType === 'image' ? (label ?? strings.open) : undefined,
    onKeyDown(event: KeyboardEvent) {
      if (event.key !== 'Enter' && event.key !== ' ') return;
      event.preventDefault();
      setIsOpen(true);
    },
  };

  return (
    <div {...attributes}>
      <div
        ref={triggerRef}
        id={triggerId}
        data-a2ui-part="trigger"
        onClick={({ target }) => (target as Element).closest('button[data-invalid]') ?? setIsOpen(true)}
        {...buttonProps}
      >
        <InsideTriggerContext.Provider value>{trigger}</InsideTriggerContext.Provider>
      </div>
      <Dialog
        isOpen={isOpen}
        onOpenChange={setIsOpen}
        triggerRef={triggerRef}
        aria-label={label}
        aria-description={description}
        aria-labelledby={label ? undefined : triggerId}
      >
        {content}
      </Dialog>
    </div>
  );
}
