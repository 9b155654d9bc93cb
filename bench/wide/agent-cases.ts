import { setImmediate, setTimeout } from 'node:timers/promises';
import { createAgUiTransport } from 'use-a2ui/ag-ui';
import {
  basicDefinition,
  createA2uiAgent,
  defineTool,
  type A2uiAgent,
  type ConversationStorage,
  type StoredThread,
} from 'use-a2ui/core';
import { createMcpResult, createMcpToolCall, createMcpTransport } from 'use-a2ui/mcp';
import { createMockTransport } from 'use-a2ui/testing';
import { countOccurrences, createArray, type BenchmarkCase } from './case';
import { dashboardFixtures, openDashboard } from './dashboards';
import { buildColumn, buildForm, buildList, buildTrails, hasRowCount, ROW_TEXT } from './inputs';

const catalogs = [basicDefinition];
/** Longer than the delay of a save, so that the setup's saves are not timed. */
const SAVE_TIMEOUT_MS = 250;

/** Keeps one thread in memory. It serializes each update, as an adapter for a server would. */
function createMemoryStorage(): ConversationStorage & { waitForSave(): Promise<string> } {
  const records: Record<string, StoredThread['records'][string]> = {};
  let revision = 0;
  let onSave: ((json: string) => void) | undefined;
  return {
    load: async () => (revision ? { revision, records } : undefined),
    async save(_, update) {
      for (const [key, value] of Object.entries(update.records))
        if (value === null) delete records[key];
        else records[key] = value;
      revision = update.revision;
      onSave?.(JSON.stringify(update));
      return true;
    },
    listThreads: async () => [],
    async deleteThread() {},
    waitForSave: () => new Promise((resolve) => (onSave = resolve)),
  };
}

async function sendTurns(agent: A2uiAgent, turnCount: number): Promise<A2uiAgent> {
  for (let turn = 0; turn < turnCount; turn++) await agent.send(`Question ${turn}?`);
  return agent;
}

/** Each reply has text and a form, and the first form has a password field. */
function createChatAgent(storage?: ConversationStorage, fieldCount = 1, turnCount = 0): A2uiAgent {
  const transport = createMockTransport({
    turns: () => [
      ROW_TEXT,
      ...buildForm(`s${turnCount}`, fieldCount, turnCount++ ? 'shortText' : 'obscured'),
    ],
  });
  const agent = createA2uiAgent({ catalogs, transport, storage, threadId: 'thread' });
  agent.connect();
  return agent;
}

const savesByDimensions = new Map<string, string>();

/** Returns an agent with a conversation of `turnCount` turns, which is generated once and then restored. */
async function restoreChat(
  turnCount: number,
  storage?: ConversationStorage,
  fieldCount = 1,
): Promise<A2uiAgent> {
  const key = `${turnCount} ${fieldCount}`;
  if (!savesByDimensions.has(key)) {
    const source = await sendTurns(createChatAgent(undefined, fieldCount), turnCount);
    savesByDimensions.set(key, JSON.stringify(source.save()));
  }
  const agent = await waitUntilLoaded(createChatAgent(storage, fieldCount, turnCount));
  agent.restore(savesByDimensions.get(key));
  return agent;
}

async function waitUntilLoaded(agent: A2uiAgent): Promise<A2uiAgent> {
  while (agent.getState().isLoading) await setImmediate();
  return agent;
}

/** Times 5 keystrokes in the last form, each followed by its save. */
const createTypingCase = (
  baseSize: number,
  unit: string,
  getDimensions: (size: number) => [turnCount: number, fieldCount: number],
): BenchmarkCase => ({
  baseSize,
  unit,
  async prepare(size) {
    const [turnCount, fieldCount] = getDimensions(size);
    const storage = createMemoryStorage();
    const { store } = await restoreChat(turnCount, storage, fieldCount);
    for (let index = 0; index < fieldCount; index++) store.setData('s0', `/field${index}`, `secret-${index}`);
    store.setData('s1', '/field0', 'a');
    await setTimeout(SAVE_TIMEOUT_MS);
    let saved = '';
    return {
      bytes: 0,
      async run() {
        for (let length = 1; length <= 5; length++) {
          store.setData(`s${turnCount - 1}`, '/field0', 'z'.repeat(length));
          saved = await storage.waitForSave();
        }
      },
      check: () => saved.includes('zzzzz'),
    };
  },
});

export const agentCases: Record<string, BenchmarkCase> = {
  'A conversation, a form in each turn': {
    baseSize: 90,
    unit: 'turns',
    prepare(size) {
      const agent = createChatAgent();
      return {
        bytes: 0,
        run: () => sendTurns(agent, size),
        check: () => hasRowCount(agent.getState().messages, size),
      };
    },
  },
  'Saving 5 keystrokes': { ...createTypingCase(20, 'turns', (size) => [size, 1]), factor: 100 },
  'Saving 5 keystrokes, secret fields': createTypingCase(100, 'fields', (size) => [2, size]),
  'Opening a stored thread': {
    baseSize: 200,
    unit: 'turns',
    async prepare(size) {
      const storage = createMemoryStorage();
      await restoreChat(size, storage);
      await setTimeout(SAVE_TIMEOUT_MS);
      let agent: A2uiAgent;
      return {
        bytes: JSON.stringify(await storage.load('thread')).length,
        run: async () => (agent = await waitUntilLoaded(createChatAgent(storage))),
        check: () => hasRowCount(agent.getState().messages, size),
      };
    },
  },
  'editMessage, halfway back': {
    baseSize: 200,
    unit: 'turns',
    async prepare(size) {
      const agent = await restoreChat(size);
      return {
        bytes: 0,
        run: () => agent.editMessage(agent.getState().messages[size]!.id, 'Another question?'),
        check: () => hasRowCount(agent.getState().messages, size / 2 + 1),
      };
    },
  },
  'Frontend tools': {
    baseSize: 50,
    unit: 'calls',
    prepare(size) {
      const calls = createArray(size, (index) => ({
        type: 'tool',
        id: `call${index}`,
        name: 'describe',
        input: { index },
      }));
      const describe = defineTool({
        description: 'Describes a trail.',
        inputSchema: { type: 'object', properties: { index: { type: 'number' } } },
        execute: () => ROW_TEXT,
      });
      const transport = createMockTransport({ turns: [calls, 'Done.'] });
      const agent = createA2uiAgent({ catalogs, transport, tools: { describe } });
      return {
        bytes: JSON.stringify(calls).length,
        run: () => agent.send('Trails'),
        check: () => transport.sent.length === 2 && hasRowCount(agent.getState().messages, size),
      };
    },
  },
  'A turn with its end-of-turn checks': {
    baseSize: 200,
    unit: 'components',
    prepare(size) {
      const messages = buildColumn(createArray(size, () => ROW_TEXT));
      const agent = createA2uiAgent({ catalogs, transport: createMockTransport({ turns: [messages] }) });
      return {
        bytes: JSON.stringify(messages).length,
        run: () => agent.send('Trails'),
        check: () => hasRowCount(agent.store.getState(), size),
      };
    },
  },
  'MCP tool result': {
    baseSize: 200,
    unit: 'rows',
    prepare(size) {
      const result = createMcpResult(buildList(size));
      const client = {
        getServerVersion: () => ({ name: 'trails' }),
        listTools: async () => ({ tools: [{ name: 'list' }] }),
        readResource: async () => ({}),
        callTool: async () => result,
      };
      const agent = createA2uiAgent({
        catalogs,
        transport: createMcpTransport({ client, allowedTools: [] }),
      });
      return {
        bytes: JSON.stringify(result).length,
        run: () => agent.send([createMcpToolCall('list')]),
        check: () => hasRowCount(agent.store.getData('s'), size),
      };
    },
  },
  'AG-UI, one run per update': {
    baseSize: 3000,
    unit: 'runs',
    async prepare(size) {
      const { agent, pushUpdates } = await openDashboard(dashboardFixtures['AG-UI']!);
      return {
        bytes: 0,
        run: () => pushUpdates(size),
        check: () => agent.store.getData('s', '/total') === size,
      };
    },
  },
  'AG-UI, 1,000 state deltas': {
    baseSize: 500,
    unit: 'items',
    prepare(size) {
      const run = { threadId: 't', runId: 'r' };
      const body = [
        { type: 'RUN_STARTED', ...run },
        { type: 'STATE_SNAPSHOT', snapshot: { trails: buildTrails(size) } },
        ...createArray(1000, (index) => ({
          type: 'STATE_DELTA',
          delta: [{ op: 'replace', path: `/trails/${index % 500}/km`, value: `edit ${index}` }],
        })),
        { type: 'RUN_FINISHED', ...run },
      ]
        .map((event) => `data: ${JSON.stringify(event)}\n\n`)
        .join('');
      const fetch = async () => new Response(body, { headers: { 'content-type': 'text/event-stream' } });
      const agent = createA2uiAgent({ catalogs, transport: createAgUiTransport({ url: '/agent', fetch }) });
      return {
        bytes: body.length,
        run: () => agent.send('Trails'),
        check: () => countOccurrences(JSON.stringify(agent.getState().sharedState), 'edit ') === 500,
      };
    },
  },
};
