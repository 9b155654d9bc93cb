import type { Transport } from 'use-a2ui';
import { createA2aTransport } from 'use-a2ui/a2a';
import { createAgUiTransport } from 'use-a2ui/ag-ui';
import { createAiSdkTransport } from 'use-a2ui/ai-sdk';
import { createGenkitTransport } from 'use-a2ui/genkit';
import { createHttpTransport } from 'use-a2ui/http';
import { createArray } from './case';
import { buildRowAppends, buildList } from './inputs';

export interface TransportFixture {
  /** `fetchResponse` replaces the server. */
  createTransport(fetchResponse: () => Promise<Response>): Transport;
  /** The events that build a list, one row in each. */
  buildEvents(size: number): unknown[];
}

const url = '/agent';
const buildRowMessages = (size: number) => [...buildList(0), ...buildRowAppends(size)];
const metadata = { mimeType: 'application/a2ui+json' };

const activity = { messageId: 'ui', activityType: 'a2ui-surface' };
const buildSnapshotEvent = (messages: object[]) => ({
  type: 'ACTIVITY_SNAPSHOT',
  ...activity,
  content: { a2ui_operations: messages },
  replace: true,
});
const createAgUiFixture = (buildEvents: (size: number) => object[]): TransportFixture => ({
  createTransport: (fetch) => createAgUiTransport({ url, fetch }),
  buildEvents: (size) => [
    { type: 'RUN_STARTED', threadId: 't', runId: 'r' },
    ...buildEvents(size),
    { type: 'RUN_FINISHED', threadId: 't', runId: 'r' },
  ],
});

const card = {
  capabilities: { streaming: true, extensions: [{ uri: 'https://a2ui.org/a2a-extension/a2ui/v0.9' }] },
  supportedInterfaces: [{ url, protocolBinding: 'JSONRPC', protocolVersion: '1.0' }],
};
const task = { taskId: 't', contextId: 'c' };

export const transportFixtures: Record<string, TransportFixture> = {
  'AG-UI, cumulative snapshots': createAgUiFixture((size) => [
    buildSnapshotEvent(buildList(0).slice(0, 2)),
    ...createArray(size + 1, (rows) => buildSnapshotEvent(buildList(rows))),
  ]),
  'AG-UI, activity deltas': createAgUiFixture((size) => [
    buildSnapshotEvent(buildList(0)),
    ...buildRowAppends(size).map((value) => ({
      type: 'ACTIVITY_DELTA',
      ...activity,
      patch: [{ op: 'add', path: '/a2ui_operations/-', value }],
    })),
  ]),
  A2A: {
    createTransport: (fetchResponse) =>
      createA2aTransport({
        url,
        fetch: async (_, init) => (init?.method === 'POST' ? fetchResponse() : Response.json(card)),
      }),
    buildEvents: (size) =>
      [
        { task: { id: 't', contextId: 'c', status: { state: 'TASK_STATE_WORKING' } } },
        ...buildRowMessages(size).map((message, index) => ({
          artifactUpdate: {
            ...task,
            artifact: { artifactId: 'ui', parts: [{ data: [message], metadata }] },
            append: index > 0,
          },
        })),
        { statusUpdate: { ...task, status: { state: 'TASK_STATE_COMPLETED' } } },
      ].map((result) => ({ jsonrpc: '2.0', id: 1, result })),
  },
  Genkit: {
    createTransport: (fetch) => createGenkitTransport({ url, fetch }),
    buildEvents(size) {
      const content = buildRowMessages(size).map((message) => ({ data: { envelopes: [message] }, metadata }));
      return [
        ...content.map((part) => ({ message: { modelChunk: { role: 'model', index: 0, content: [part] } } })),
        { result: { snapshotId: 's', message: { role: 'model', content }, finishReason: 'stop' } },
      ];
    },
  },
  'AI SDK': {
    createTransport: (fetch) => createAiSdkTransport({ url, fetch }),
    buildEvents: (size) => [
      { type: 'start', messageId: 'm' },
      ...buildRowMessages(size).map((message) => ({ type: 'data-a2ui', data: [message] })),
      { type: 'finish' },
    ],
  },
  HTTP: { createTransport: (fetch) => createHttpTransport({ url, fetch }), buildEvents: buildRowMessages },
};
