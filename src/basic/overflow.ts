const observers = new WeakMap<HTMLElement, ResizeObserver>();

function updateOverflow(element: HTMLElement): void {
  const hiddenWidth = element.scrollWidth - element.clientWidth;
  const left = element.scrollLeft + (getComputedStyle(element).direction === 'rtl' ? hiddenWidth : 0);
  const sides = `${left > 1 ? 'left' : ''} ${hiddenWidth - left > 1 ? 'right' : ''}`.trim();
  if (sides) element.dataset.overflow = sides;
  else delete element.dataset.overflow;
}

/**
 * Keeps `data-overflow` on a horizontal scroll container, naming the sides that have hidden content. Call it again
 * when the content changes. The observer and the listener are collected together with the element.
 */
export function observeOverflow(element: HTMLElement | null): void {
  // jsdom, in which applications run their tests, has no ResizeObserver.
  if (!element || !globalThis.ResizeObserver) return;
  let observer = observers.get(element);
  if (!observer) {
    observer = new ResizeObserver(() => updateOverflow(element));
    observers.set(element, observer);
    element.addEventListener('scroll', () => updateOverflow(element));
  }
  // Observing again reports the size after the next layout, without forcing one now.
  observer.disconnect();
  observer.observe(element);
}
