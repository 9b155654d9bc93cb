import type { ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { countOccurrences } from './case';

export const container = document.body.appendChild(document.createElement('main'));
const root = createRoot(container);

export const renderElement = (element: ReactNode) => flushSync(() => root.render(element));

export const createTextCheck = (text: string, expectedCount: number) => () =>
  countOccurrences(container.textContent, text) === expectedCount;

const { port1, port2 } = new MessageChannel();

/** Uses a message, because Chromium counts a listener's microtasks as script time. Not reentrant. */
export function waitForNextTask(): Promise<unknown> {
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = (event) => resolve(event)));
}
