/** Touch input fires `mousedown`, which moves focus, after `pointerup`, so both event families are tracked. */
const PRESS_EVENTS = ['pointerdown', 'mousedown'];
/** A native menu or a drag can swallow the release of the pointer, so `keydown` also ends a press. */
const RELEASE_EVENTS = ['pointerup', 'pointercancel', 'mouseup', 'keydown'];

/** For each tracked document: the callbacks that wait for the current press to end, or undefined between presses. */
const pressCallbacks = new WeakMap<Document, (() => void)[] | undefined>();

export function trackPointerPresses(document: Document): void {
  if (pressCallbacks.has(document)) return;
  pressCallbacks.set(document, undefined);
  const onPress = (): void => void pressCallbacks.set(document, pressCallbacks.get(document) ?? []);
  const onRelease = (): void => {
    // The timeout lets the `click` event go first.
    for (const callback of pressCallbacks.get(document) ?? []) setTimeout(callback);
    pressCallbacks.set(document, undefined);
  };
  const options = { capture: true, passive: true };
  for (const type of PRESS_EVENTS) document.addEventListener(type, onPress, options);
  for (const type of RELEASE_EVENTS) document.addEventListener(type, onRelease, options);
}

/** If the pointer is pressed, schedules `callback` for after its click and returns true. */
export function deferUntilPointerRelease(document: Document, callback: () => void): boolean {
  return pressCallbacks.get(document)?.push(callback) !== undefined;
}
