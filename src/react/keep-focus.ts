import type { ViewNode } from '../store/tree/node';

/** The new parent may arrive one message after the child list that names it. */
const RESTORE_TIMEOUT_MS = 2000;

type FocusableElement = HTMLElement &
  Partial<Pick<HTMLInputElement, `selection${'Start' | 'End' | 'Direction'}` | 'setSelectionRange'>>;

interface FocusRestore {
  /** Identifies the row. Unlike the row's scope, it survives reparenting. */
  controlStates: unknown;
  componentId: string;
  part: string;
  expiresAt: number;
  selection: Parameters<HTMLInputElement['setSelectionRange']> | undefined;
  /** The container that holds focus in the meantime. */
  placeholder?: Element;
}

let pendingFocusRestore: FocusRestore | undefined;

/**
 * Returns a ref that moves focus and selection to the element that replaces this one, because React remounts a
 * component that the agent reparents. `part` distinguishes the controls of one component. A ref that is created during
 * a render has `renderedProps`, and also holds focus when new data removes its element, such as a table row.
 */
export function createFocusRef(
  node: ViewNode,
  part = '',
  renderedProps?: object,
): (element: HTMLElement | null) => void {
  let attached: FocusableElement | undefined;
  let attachedComponent = node.compiled;
  return (element) => {
    if (element) {
      attachedComponent = node.compiled;
      restoreFocus(node, part, (attached = element));
    } else if (attached && attached === attached.ownerDocument?.activeElement) {
      const restore = saveFocus(node, part, attached);
      // If the application itself unmounts the surface, it also decides where focus goes.
      const { compiled, props } = node.getSnapshot();
      if (node.disposed || compiled !== attachedComponent || props !== (renderedProps ?? props))
        holdFocus(attached, restore);
    }
  };
}

function saveFocus(node: ViewNode, part: string, element: FocusableElement): FocusRestore {
  const { selectionStart: start, selectionEnd: end = null, selectionDirection: direction } = element;
  return (pendingFocusRestore = {
    controlStates: node.view.getControlStates(node.scope),
    componentId: node.id,
    part,
    expiresAt: Date.now() + RESTORE_TIMEOUT_MS,
    selection: typeof start === 'number' ? [start, end, direction ?? undefined] : undefined,
  });
}

/** Keeps focus from falling to `<body>` if the current commit removes `element` and nothing else takes focus. */
function holdFocus(element: HTMLElement, restore: FocusRestore): void {
  const positions = getAncestorPositions(element);
  // The ref is detached before React changes the DOM, so the outcome is known only after the commit.
  queueMicrotask(() => {
    const { activeElement, body } = element.ownerDocument;
    if (!element.isConnected && activeElement === body) restore.placeholder = focusReplacement(positions);
  });
}

function restoreFocus(node: ViewNode, part: string, element: FocusableElement): void {
  const restore = pendingFocusRestore;
  if (!restore || restore.controlStates !== node.scope.controlStates) return;
  if (restore.componentId !== node.id || restore.part !== part) return;
  pendingFocusRestore = undefined;
  const { activeElement, body } = element.ownerDocument;
  if ((activeElement !== body && activeElement !== restore.placeholder) || Date.now() > restore.expiresAt)
    return;
  // React dispatches no events during a commit, so `onFocus` does not record this.
  node.view.focusedNode = node;
  const moveFocus = (): boolean => {
    const isFocused = focusElement(element);
    if (restore.selection && typeof element.selectionStart === 'number')
      element.setSelectionRange?.(...restore.selection);
    return isFocused;
  };
  // An element in a dialog becomes focusable only when an effect has reopened the dialog.
  if (!moveFocus()) setTimeout(moveFocus);
}

type AncestorPosition = [ancestor: HTMLElement, childIndex: number];

function getAncestorPositions(element: HTMLElement): AncestorPosition[] {
  const parent = element.parentElement;
  if (!parent || parent === element.ownerDocument.body) return [];
  return [[parent, [...parent.children].indexOf(element)], ...getAncestorPositions(parent)];
}

/**
 * Focuses the content that replaced a removed control, or else the closest remaining ancestor. It never picks
 * another control, where the next keystroke would edit or submit something that the user did not choose.
 */
function focusReplacement(positions: AncestorPosition[]): Element | undefined {
  return positions
    .filter(([ancestor]) => ancestor.isConnected)
    .flatMap(([ancestor, index]) => {
      const replacement = ancestor.children[index] as HTMLElement | undefined;
      return replacement && replacement.tabIndex < 0 && !replacement.matches('button, input')
        ? [replacement, ancestor]
        : [ancestor];
    })
    .find(focusElement);
}

/** Focuses `element` without scrolling, making it focusable until it loses focus. Returns whether that succeeded. */
function focusElement(element: HTMLElement): boolean {
  const needsTabIndex = element.tabIndex < 0 && !element.hasAttribute('tabindex');
  const removeTabIndex = (): void => element.removeAttribute('tabindex');
  if (needsTabIndex) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  const isFocused = element.ownerDocument.activeElement === element;
  if (needsTabIndex && isFocused) element.addEventListener('blur', removeTabIndex, { once: true });
  else if (needsTabIndex) removeTabIndex();
  return isFocused;
}
