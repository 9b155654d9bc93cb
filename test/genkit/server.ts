import { expressHandler } from '@genkit-ai/express';
import express from 'express';
import { genkit, InMemorySessionStore, InMemoryStreamManager, z } from 'genkit/beta';
import { logger } from 'genkit/logging';
import { startTestServer } from '../support/serve';

logger.init({ level: 'error', debug() {}, info() {}, warn() {}, error() {} });
// Genkit listens for signals once for each instance.
process.setMaxListeners(0);

export const buildA2uiPart = (envelopes) => ({
  data: { envelopes },
  metadata: { mimeType: 'application/a2ui+json' },
});

export const buildToolRequest = (name, input = {}) => ({ toolRequest: { name, input } });

/** One call to the model. It streams each part, waits for each promise, throws each error, and ends with `final`. */
export type Step = unknown[] | { stream?: unknown[]; final: unknown[] };

const toPart = (part) => (typeof part === 'string' ? { text: part } : part);

/** A real Genkit agent at `/agent` and a flow at `/flow`, on a scripted model. */
export async function serveGenkit(
  steps: Step[],
  { store = true, durable = false, snapshots = true, before = undefined as any, use = [] as any[] } = {},
) {
  const ai = genkit({});
  /** The messages that each call to the model was given. */
  const prompts: any[][] = [];
  const aborted: boolean[] = [];
  const model = ai.defineModel(
    { apiVersion: 'v2', name: 'scripted', supports: { tools: true, multiturn: true } },
    async (request, { sendChunk, abortSignal }) => {
      const step = steps[prompts.push(request.messages) - 1]!;
      const { stream = [], final = undefined } = Array.isArray(step) ? { stream: step } : step;
      abortSignal?.addEventListener('abort', () => aborted.push(true));
      const content: any[] = [];
      for (const item of stream) {
        if (item instanceof Error) throw item;
        if (item instanceof Promise) await item;
        else {
          content.push(toPart(item));
          sendChunk({ content: [toPart(item)] });
        }
      }
      return { message: { role: 'model', content: final?.map(toPart) ?? content }, finishReason: 'stop' };
    },
  );
  const tools = [
    ai.defineTool(
      { name: 'stock', description: 'Counts.', inputSchema: z.any() },
      async ({ of }) => of?.length ?? 3,
    ),
    ai.defineInterrupt({
      name: 'locate',
      description: 'Locates.',
      inputSchema: z.any(),
      outputSchema: z.any(),
    }),
    ai.defineInterrupt({
      name: 'confirm',
      description: 'Asks.',
      inputSchema: z.any(),
      outputSchema: z.any(),
      requestMetadata: { why: 'costly' },
    }),
  ];
  const sessions = store ? new InMemorySessionStore() : undefined;
  const agent = ai.defineAgent({ name: 'tea', model, tools, store: sessions, use });
  const flow = ai.defineFlow('flow', async (input, { sendChunk }) => {
    const messages = [input.message ?? { role: 'user', content: [{ text: input }] }];
    return (await ai.generate({ model, messages, onChunk: sendChunk })).message;
  });

  const app = express();
  const bodies: any[] = [];
  if (before) app.use(before);
  app.use(express.json(), (request, _response, next) => (bodies.push(request.body), next()));
  const options = { streamManager: durable ? new InMemoryStreamManager() : undefined };
  app.post('/agent', expressHandler(agent, options));
  app.post('/flow', expressHandler(flow, options));
  if (snapshots) app.post('/agent/getSnapshot', expressHandler(agent.getSnapshotDataAction));
  if (snapshots) app.post('/agent/abort', expressHandler(agent.abortAgentAction));
  /** Serves another flow, and returns its URL. */
  const serveFlow = (run) => (
    app.post('/own', expressHandler(ai.defineFlow('own', run))),
    `${served.url}/own`
  );
  const served = await startTestServer(app);
  /** The text of each message in the model's latest prompt. */
  const getHistory = () =>
    prompts.at(-1)!.map(({ content }) => content.map(({ text = '' }) => text).join(''));
  return {
    ...served,
    ai,
    app,
    agent,
    sessions,
    agentUrl: `${served.url}/agent`,
    flowUrl: `${served.url}/flow`,
    serveFlow,
    prompts,
    getHistory,
    bodies,
    aborted,
  };
}
