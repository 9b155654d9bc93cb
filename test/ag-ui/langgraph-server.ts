import { json } from 'node:stream/consumers';
import { LangGraphAgent } from '@ag-ui/langgraph';
import { Command, MemorySaver } from '@langchain/langgraph';
import { startTestServer } from '../support/serve';
import { encodeEvents } from './server';

/** The part of LangGraph Platform's client that `LangGraphAgent` calls, around a graph in this process. */
function createClient(graph) {
  const toConfig = (threadId) => ({ configurable: { thread_id: threadId } });
  const serialize = (value) =>
    JSON.parse(
      JSON.stringify(value, function (key, child) {
        const original = this[key];
        return original?.toDict ? { ...original.toDict().data, id: original.id, type: original.type } : child;
      }),
    );
  return {
    assistants: {
      search: async () => [{ assistant_id: 'assistant', graph_id: 'graph', config: {} }],
      getGraph: async () => ({ nodes: [], edges: [] }),
      getSchemas: async () => ({}),
    },
    threads: {
      get: async (threadId) => ({ thread_id: threadId }),
      getState: async (threadId) => serialize(await graph.getState(toConfig(threadId))),
    },
    runs: {
      cancel: async () => {},
      async *stream(threadId, _assistantId, { input, command }) {
        const graphInput = command ? new Command(command) : input;
        for await (const event of graph.streamEvents(graphInput, { ...toConfig(threadId), version: 'v2' }))
          yield { event: 'events', data: serialize(event) };
      },
    },
  };
}

/** Compiles `builder`, and returns transport options for a real `LangGraphAgent` as an object or behind a URL. */
export async function createLangGraphSource(kind, builder, options = {}) {
  const client: any = createClient(builder.compile({ checkpointer: new MemorySaver() }));
  const createAgent = () =>
    new LangGraphAgent({ graphId: 'graph', deploymentUrl: 'http://127.0.0.1', client, ...options });
  if (kind === 'agent') return { agent: createAgent() };
  const { url } = await startTestServer(async (request, response) => {
    response.writeHead(200, { 'Content-Type': 'text/event-stream' });
    createAgent()
      .run((await json(request)) as any)
      .subscribe({ next: (event) => response.write(encodeEvents([event])), complete: () => response.end() });
  });
  return { url };
}
