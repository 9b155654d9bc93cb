import type { FocusEvent, KeyboardEvent, SyntheticEvent } from 'react';
import { findSubmitButtons } from '../store/tree/fields';
import type { ViewNode } from '../store/tree/node';
import { getAncestry } from '../store/tree/traverse';
import { createFocusRef } from './keep-focus';
import { deferUntilPointerRelease, trackPointerPresses } from './pointer-press';

const FOCUSABLE_SELECTOR = ':is(input, select, textarea, button, [tabindex]):not(:disabled, [tabindex="-1"])';
const HIDDEN_SELECTOR = '[hidden], [inert], dialog:not([open])';
/** The input types in which Enter submits a native form and has no other function. */
const SINGLE_LINE_TYPE = /^(text|search|email|password|tel|url|number|date|datetime-local|month|week|time)$/;
/** Safari reports the Enter that confirms an IME composition only by this `keyCode`. */
const IME_KEY_CODE = 229;

const claimedEvents = new WeakSet<Event>();

/** Returns true for the first control that `event` bubbles through, so that a field wins over an enclosing form. */
function claimEvent(event: SyntheticEvent | undefined): boolean {
  if (!event?.nativeEvent) return true;
  return !claimedEvents.has(event.nativeEvent) && Boolean(claimedEvents.add(event.nativeEvent));
}

/** Connects the main element of an input or a button to its node: focus, blur, Enter and IME composition. */
export class Control {
  /** Props for every control. */
  readonly focusProps: Record<string, unknown>;
  readonly #node: ViewNode;
  #element: HTMLElement | null = null;
  #inputProps: Record<string, unknown> | undefined;
  #isComposing = false;

  static forNode(node: ViewNode): Control {
    return (node.control ??= new Control(node)) as Control;
  }

  private constructor(node: ViewNode) {
    this.#node = node;
    const focusRef = createFocusRef(node);
    this.focusProps = {
      ref: (element: HTMLElement | null) => {
        focusRef((this.#element = element));
        if (this.#isComposing) queueMicrotask(() => this.#element || this.#endComposition());
      },
      onFocus: (event?: FocusEvent) => {
        if (!claimEvent(event)) return;
        node.view.focusedNode = node;
        // A row is recognized after reparenting only if it has control states.
        node.view.getControlStates(node.scope);
        if (this.#element?.ownerDocument) trackPointerPresses(this.#element.ownerDocument);
      },
    };
  }

  /** Additional props for a control with a binding. */
  get inputProps(): Record<string, unknown> {
    return (this.#inputProps ??= {
      onBlur: (event?: FocusEvent) => this.#handleBlur(event),
      onKeyDown: (event: KeyboardEvent) => this.#handleKeyDown(event),
      onCompositionStart: (event: SyntheticEvent) => {
        if (!claimEvent(event)) return;
        this.#isComposing = true;
        this.#node.view.setComposingNode(this.#node);
      },
      onCompositionEnd: () => this.#endComposition(),
    });
  }

  #handleBlur(event: FocusEvent | undefined): void {
    const element = this.#element;
    // A browser may cancel a composition with no `compositionend`, which must not defer layout changes forever.
    this.#endComposition();
    if (element?.contains?.(event?.relatedTarget ?? null)) return;
    // A message that appears between press and release would move the click target.
    const isDeferred =
      element &&
      deferUntilPointerRelease(element.ownerDocument, () => {
        if (!element.contains(element.ownerDocument.activeElement)) this.#node.showChecks();
      });
    if (!isDeferred) this.#node.showChecks();
  }

  #handleKeyDown(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.defaultPrevented) return;
    if (event.nativeEvent.isComposing || event.keyCode === IME_KEY_CODE) return;
    const input = event.target as HTMLInputElement;
    if (input !== event.currentTarget || !SINGLE_LINE_TYPE.test(input.type)) return;
    if (!this.#isInFormComponent(input) && this.submit()) event.preventDefault();
  }

  /** Enter submits a `<form>` that the surface renders, unless the input is in a dialog inside it. */
  #isInFormComponent(input: HTMLElement): boolean {
    const container = input.closest('form, dialog');
    return (
      container?.localName === 'form' &&
      getAncestry(this.#node).some(({ control }) => control && (control as Control).#element === container)
    );
  }

  #endComposition(): void {
    if (!this.#isComposing) return;
    this.#isComposing = false;
    // Browsers may fire the final `input` event, or start the next composition, right after `compositionend`.
    setTimeout(() => this.#isComposing || this.#node.view.setComposingNode(undefined));
  }

  /** Clicks the closest visible button that submits this field. Returns false if there is none, or two are equally close. */
  submit(): boolean {
    const ancestors = new Set(getAncestry(this.#node));
    const [closest, runnerUp] = findSubmitButtons(this.#node)
      .flatMap((button) => {
        const element = button.control && (button.control as Control).#element;
        if (!element || element.closest(HIDDEN_SELECTOR) || ancestors.has(button)) return [];
        return { element, sharedDepth: getAncestry(button).find((node) => ancestors.has(node))?.depth ?? 0 };
      })
      .sort((a, b) => b.sharedDepth - a.sharedDepth);
    if (!closest || closest.sharedDepth === runnerUp?.sharedDepth) return false;
    closest.element.click();
    return true;
  }

  /** Focuses the control, after asking the containers that hide it (a tab panel, a dialog) to reveal it. */
  focus(): boolean {
    const element = this.#element;
    if (!element) return false;
    const { ownerDocument } = element;
    element.dispatchEvent(new ownerDocument.defaultView!.Event('a2ui-reveal', { bubbles: true }));
    const moveFocus = (): void =>
      (element.matches(FOCUSABLE_SELECTOR)
        ? element
        : element.querySelector<HTMLElement>(FOCUSABLE_SELECTOR)
      )?.focus();
    moveFocus();
    // A container reveals the control only in React's next commit.
    if (!element.contains(ownerDocument.activeElement)) setTimeout(moveFocus);
    return true;
  }
}
