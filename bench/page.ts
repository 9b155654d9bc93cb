import { flushSync } from 'react-dom';
import { createRoot, type Root } from 'react-dom/client';
import type { Renderer } from './renderers/renderer';
import { workloads, type Step } from './workloads';

/** Durations in milliseconds. */
export interface Timing {
  script: number;
  withLayout: number;
}

declare global {
  function measureWorkload(workload: string, size: number): Promise<Timing>;
  function unmount(): void;
}

const setValue = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value')!.set!;

/**
 * Commits each step, forces layout and checks the result. The microtask queue drains between two listeners of one
 * event, so the timing includes every microtask that a step schedules, and no paint.
 */
function timeSteps(steps: Step[], prepareStep: (step: Step) => () => void): Promise<Timing> {
  const { port1, port2 } = new MessageChannel();
  const total = { script: 0, withLayout: 0 };
  let start = 0;
  return new Promise((resolve, reject) => {
    for (const step of steps) {
      port1.addEventListener('message', () => {
        const run = prepareStep(step);
        start = performance.now();
        flushSync(run);
      });
      port1.addEventListener('message', () => {
        total.script += performance.now() - start;
        void document.body.offsetHeight;
        total.withLayout += performance.now() - start;
        if (!document.body.textContent.includes(step.expectedText))
          reject(new Error(`"${step.expectedText}" is not on the page.`));
      });
    }
    port1.onmessage = () => resolve(total);
    port2.postMessage(null);
  });
}

/** Lets the driver run workloads on this page's renderer. */
export function exposeBenchmark(renderer: Renderer | undefined): void {
  const container = document.body.appendChild(document.createElement('main'));
  let root: Root | undefined;

  globalThis.unmount = () => {
    root?.unmount();
    root = undefined;
  };

  globalThis.measureWorkload = async (name, size) => {
    const { setup, steps } = workloads[name]!.build(size, renderer?.catalogId ?? '');
    const instance = renderer?.start();
    root = createRoot(container);
    flushSync(() => root!.render(instance?.element));

    /** Does the untimed setup of a step, and returns the timed part. */
    function prepareStep(step: Step): () => void {
      if ('type' in step) {
        const input = container.querySelector('input')!;
        setValue.call(input, step.type);
        return () => input.dispatchEvent(new Event('input', { bubbles: true }));
      }
      // New objects, as if parsed from a response.
      const messages = JSON.parse(JSON.stringify(step.messages));
      return instance ? () => instance.send(messages) : () => root!.render(step.handWritten);
    }

    if (setup) await timeSteps([setup], prepareStep);
    // Wait for the setup to be painted, so that painting does not overlap the timed steps.
    await new Promise((resolve) => requestIdleCallback(resolve));
    return timeSteps(steps, prepareStep);
  };
}
