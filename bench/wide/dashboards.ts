import { setImmediate } from 'node:timers/promises';
import { createA2aTransport } from 'use-a2ui/a2a';
import { createAgUiTransport } from 'use-a2ui/ag-ui';
import { basicDefinition, createA2uiAgent, type A2uiAgent, type Transport } from 'use-a2ui/core';
import { createHttpTransport } from 'use-a2ui/http';
import { buildColumn, buildMessage } from './inputs';

/** Returns a transport whose agent pushes updates, and the function that pushes one. */
type DashboardFixture = () => { transport: Transport; pushMessages(messages: object[]): void };

function createEventSource() {
  let listener: (event: unknown) => void;
  return {
    options: { events: (next: typeof listener) => void (listener = next), send() {} },
    emitEvent: (event: object) => listener(event),
  };
}

export const dashboardFixtures: Record<string, DashboardFixture> = {
  A2A() {
    const { options, emitEvent } = createEventSource();
    return {
      transport: createA2aTransport(options),
      pushMessages(data) {
        const parts = [{ data, mediaType: 'application/a2ui+json' }];
        emitEvent({
          message: { messageId: crypto.randomUUID(), role: 'ROLE_AGENT', contextId: 'thread', parts },
        });
      },
    };
  },
  'AG-UI'() {
    const { options, emitEvent } = createEventSource();
    return {
      transport: createAgUiTransport(options),
      pushMessages(messages) {
        const run = { threadId: 'thread', runId: crypto.randomUUID() };
        emitEvent({ type: 'RUN_STARTED', ...run });
        emitEvent({
          type: 'ACTIVITY_SNAPSHOT',
          messageId: 'ui',
          activityType: 'a2ui-surface',
          content: {
            a2ui_operations: messages.length > 1 ? messages : [...buildColumn(['Sales']), ...messages],
          },
        });
        emitEvent({ type: 'RUN_FINISHED', ...run });
      },
    };
  },
  HTTP() {
    let controller: ReadableStreamDefaultController<Uint8Array>;
    const body = new ReadableStream<Uint8Array>({ start: (next) => void (controller = next) });
    const fetch = async () => new Response(body, { headers: { 'content-type': 'text/event-stream' } });
    return {
      transport: createHttpTransport({ streamUrl: '/stream', fetch }),
      pushMessages: (messages) => controller.enqueue(Buffer.from(`data: ${JSON.stringify(messages)}\n\n`)),
    };
  },
};

/** `pushUpdates` overwrites one number `updateCount` times, and resolves when the store has the last value. */
export async function openDashboard(
  createFixture: DashboardFixture,
): Promise<{ agent: A2uiAgent; pushUpdates(updateCount: number): Promise<void> }> {
  const { transport, pushMessages } = createFixture();
  const agent = createA2uiAgent({ transport, catalogs: [basicDefinition], threadId: 'thread' });
  const waitForTotal = (total: number) =>
    new Promise<void>((resolve) => {
      const unsubscribe = agent.store.subscribe(() => {
        if (agent.store.getData('s', '/total') === total) resolve(unsubscribe());
      });
    });
  const buildUpdate = (value: number) => buildMessage('updateDataModel', { path: '/total', value });

  agent.connect();
  await setImmediate();
  pushMessages([...buildColumn(['Sales']), buildUpdate(0)]);
  await waitForTotal(0);
  let total = 0;
  return {
    agent,
    async pushUpdates(updateCount) {
      for (const end = total + updateCount; total < end;) {
        pushMessages([buildUpdate(++total)]);
        if (total % 500 === 0 || total === end) await waitForTotal(total);
      }
    },
  };
}

/** Returns the growth of the heap and the size of the save, in bytes, after an hour at 50 updates a second. */
export async function measureDashboard(
  createFixture: DashboardFixture,
): Promise<{ heapBytes: number; saveBytes: number }> {
  const getHeapBytes = () => (gc!(), process.memoryUsage().heapUsed);
  const { agent, pushUpdates } = await openDashboard(createFixture);
  const initialBytes = getHeapBytes();
  await pushUpdates(50 * 3600);
  return { heapBytes: getHeapBytes() - initialBytes, saveBytes: JSON.stringify(agent.save()).length };
}
