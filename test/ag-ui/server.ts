import { json } from 'node:stream/consumers';
import { A2UIMiddleware } from '@ag-ui/a2ui-middleware';
import { AbstractAgent } from '@ag-ui/client';
import { EventEncoder } from '@ag-ui/encoder';
import { from } from 'rxjs';
import { startTestServer } from '../support/serve';

/** The steps of each run: events, `Promise.withResolvers()` objects to wait for, and `DISCONNECT`. A function gets the run's input. */
export type Script = (any[] | ((input: any) => any[]))[];

/** Ends the run's stream with no final event. */
export const DISCONNECT = { type: 'DISCONNECT' };

export class ScriptedAgent extends AbstractAgent {
  private readonly aborted = Promise.withResolvers<void>();

  constructor(
    private readonly script: Script,
    readonly inputs: any[] = [],
  ) {
    super();
  }

  run(input) {
    return from(this.emitEvents(input)) as any;
  }

  override clone() {
    return new ScriptedAgent(this.script, this.inputs);
  }

  override abortRun() {
    this.inputs.at(-1).aborted = true;
    this.aborted.resolve();
  }

  private async *emitEvents(input) {
    const run = this.script[this.inputs.push(input) - 1] ?? [];
    const ids = { threadId: input.threadId, runId: input.runId };
    yield { type: 'RUN_STARTED', ...ids };
    for (const step of (typeof run === 'function' ? run(input) : run).flat()) {
      if (step.promise) await Promise.race([step.promise, this.aborted.promise]);
      if (step === DISCONNECT || input.aborted) return;
      if (step.promise) continue;
      yield step.type === 'RUN_FINISHED' ? { ...step, ...ids } : step;
      if (step.type === 'RUN_FINISHED' || step.type === 'RUN_ERROR') return;
    }
    yield { type: 'RUN_FINISHED', ...ids };
  }
}

/** An AG-UI server. `requests` has the request bodies, and `inputs` what the agent received behind the middleware. */
export async function serveAgent(
  script: Script,
  { middleware = {} as object | false, pages = undefined as any } = {},
) {
  const requests: any[] = [];
  const agent = new ScriptedAgent(script);
  const encoder = new EventEncoder();
  const { url: origin } = await startTestServer(async (request, response) => {
    if (request.method === 'GET') return pages(request, response);
    const input: any = await json(request);
    requests.push(structuredClone(input));
    response.writeHead(200, { 'Content-Type': encoder.getContentType() });
    const events = middleware ? new A2UIMiddleware(middleware).run(input, agent) : agent.run(input);
    events.subscribe({
      next: (event) => response.write(encoder.encode(event)),
      error: () => response.destroy(),
      complete: () => response.end(),
    });
  });
  return { url: `${origin}/agent`, origin, requests, inputs: agent.inputs };
}

/** A `fetch` that answers each run with `buildReply(input)`, and any other request with an empty stream. */
export function createFetchMock(buildReply) {
  const requests: any[] = [];
  function buildEvents(input) {
    requests.push(structuredClone(input));
    const ids = { threadId: input.threadId, runId: input.runId };
    const reply = buildReply(input).flat();
    const finalEvent = /^RUN_/.test(reply.at(-1)?.type) ? reply.pop() : { type: 'RUN_FINISHED' };
    return [{ type: 'RUN_STARTED', ...ids }, ...reply, { ...finalEvent, ...ids }];
  }
  async function fetch(url, { body }: any) {
    const events = /connect|stop/.test(url) ? [] : buildEvents(JSON.parse(body));
    return new Response(encodeEvents(events), { headers: { 'Content-Type': 'text/event-stream' } });
  }
  return { fetch, requests, buildEvents };
}

export const encodeEvents = (events) => events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('');
