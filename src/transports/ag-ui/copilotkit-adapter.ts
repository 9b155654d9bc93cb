import type { AgentEvent, Transport, TransportContext, Turn } from '../../agent/transport';
import { isArray, type JsonObject } from '../../protocol/json';
import { getAtPath } from '../../protocol/pointer';
import { waitForAbort } from '../shared/event-stream';
import { HttpError, mergeRequestBody } from '../shared/request';
import { getContinuation } from './continuation';
import { raceDeadline } from './deadline';
import { postJson, readEventStream, requestRun } from './http-adapter';
import type { AgUiUrlOptions } from './options';
import { isCancellation, isEvent, isFinalEvent } from './parse';
import { createReplayFilter } from './replay-filter';
import { buildBaseInput, prepareRun } from './request';
import { Thread } from './thread';
import type { AgUiEvent } from './types';

const RUN_ROUTE = /(\/agent\/[^/]+\/)run\/?(?=\?|$)/;

/** A replay does not mark where its stored runs end. They are taken to end when no run has started for this long. */
const BACKLOG_TIMEOUT_MS = 500;

/** A response to `connect`: the events that were stored, and those of a run that is still in progress. */
interface Replay {
  backlog: AgUiEvent[];
  liveEvents: AsyncIterable<unknown> | [];
}

export function isCopilotKitRuntime({ url, copilotKitAgentId }: AgUiUrlOptions): boolean {
  return copilotKitAgentId !== undefined || RUN_ROUTE.test(url);
}

/** A runtime continues a run after its client disconnects, and can stop it or replay the thread. */
export function createCopilotKitAdapter(options: AgUiUrlOptions): Transport {
  const { url, copilotKitAgentId: agentId } = options;
  return {
    id: agentId === undefined ? url : `${url}#${agentId}`,
    send: (turn) => runTurn(options, turn),
    cancel: (turn) => stopRun(options, turn),
    async *connect(context) {
      if (context.threadId !== undefined || context.continuation) {
        yield { type: 'turn-start' };
        const thread = new Thread(context, { canReplay: true });
        yield* readReplay(thread, await requestReplay(options, thread, context));
        yield { type: 'turn-end', error: thread.outcome?.error };
      }
      yield { type: 'open' };
      // A runtime pushes nothing more, and returning would cause a reconnection.
      await waitForAbort(context.signal);
    },
  };
}

/** If the previous turn's run may still be in progress, a retry rejoins it and any other turn stops it. */
async function* runTurn(options: AgUiUrlOptions, turn: Turn): AsyncGenerator<AgentEvent> {
  const thread = new Thread(turn, { canReplay: true });
  const { open } = thread.fields;
  if (open?.turnId === turn.id && !open.failed) {
    const replay = await requestReplay(options, thread, turn);
    const status = getRunStatus(replay.backlog, open.runId);
    if (status !== 'failed') yield* readReplay(thread, replay);
    if (status === 'started' && thread.outcome) {
      if (thread.outcome.error) throw thread.outcome.error;
      return;
    }
  } else if (open?.turnId && !open.failed) {
    // If the run does not stop, the runtime rejects this turn with its own error.
    await stopRun(options, turn).catch(() => {});
  }

  const input = prepareRun(thread, turn);
  // The runtime stores each run's input, so a client without this continuation learns of the edits from a replay.
  const { discardedRunIds } = thread.fields;
  if (discardedRunIds) input.forwardedProps = { ...input.forwardedProps, discardedRunIds };
  yield* requestRun(thread, turn, async (signal) =>
    callRuntime(options, 'run', await mergeRequestBody(input, options), signal),
  );
}

async function stopRun(options: AgUiUrlOptions, turn: Turn): Promise<void> {
  const { threadId, open } = getContinuation(turn) ?? {};
  if (!open) return;
  const response = await callRuntime(options, 'stop', { runId: open.runId }, turn.signal, threadId);
  await response.text();
}

async function requestReplay(
  options: AgUiUrlOptions,
  thread: Thread,
  context: TransportContext,
): Promise<Replay> {
  const input = await mergeRequestBody({ ...buildBaseInput(thread), messages: [] }, options);
  try {
    return await readBacklog(
      readEventStream(await callRuntime(options, 'connect', input, context.signal), context),
    );
  } catch (thrown) {
    // Another kind of server may have a URL that looks like a runtime's.
    if (thrown instanceof HttpError && thrown.status === 404) return { backlog: [], liveEvents: [] };
    throw thrown;
  }
}

/** Buffers the stored runs, because a later run may discard an earlier one. */
async function readBacklog(events: AsyncGenerator<unknown>): Promise<Replay> {
  const backlog: AgUiEvent[] = [];
  let deadline = Infinity;
  for (;;) {
    const pending = events.next();
    const next = Date.now() < deadline ? await raceDeadline(pending, deadline) : undefined;
    if (!next || next.done) return { backlog, liveEvents: prependResult(pending, events) };
    if (!isEvent(next.value)) continue;
    backlog.push(next.value);
    if (next.value.type === 'RUN_STARTED') deadline = Date.now() + BACKLOG_TIMEOUT_MS;
  }
}

async function* prependResult<T>(
  first: Promise<IteratorResult<T>>,
  rest: AsyncIterable<T>,
): AsyncGenerator<T> {
  const result = await first;
  if (!result.done) yield result.value;
  yield* rest;
}

/** Reads the runs that the thread lacks, including the one that is still in progress. */
async function* readReplay(thread: Thread, { backlog, liveEvents }: Replay): AsyncGenerator<AgentEvent> {
  const { fields } = thread;
  const discardedRunIds = new Set(fields.discardedRunIds);
  for (const event of backlog) {
    const runIds = getAtPath(event, ['input', 'forwardedProps', 'discardedRunIds']);
    for (const runId of isArray(runIds) ? runIds : []) discardedRunIds.add(String(runId));
  }
  if (discardedRunIds.size > 0) fields.discardedRunIds = [...discardedRunIds];

  const shouldSkip = createReplayFilter(thread);
  for (const events of [backlog, liveEvents]) {
    for await (const event of events) {
      if (isEvent(event) && !shouldSkip(event)) thread.readEvent(event);
      yield* thread.takeEvents();
    }
  }
}

/** `started` means that the run has succeeded or is still in progress. */
function getRunStatus(backlog: readonly AgUiEvent[], runId: string): 'missing' | 'started' | 'failed' {
  const startIndex = backlog.findIndex((event) => event.type === 'RUN_STARTED' && event.runId === runId);
  if (startIndex < 0) return 'missing';
  const finalEvent = backlog.slice(startIndex).find(isFinalEvent);
  return finalEvent && (finalEvent.type === 'RUN_ERROR' || isCancellation(finalEvent)) ? 'failed' : 'started';
}

function callRuntime(
  options: AgUiUrlOptions,
  method: 'run' | 'connect' | 'stop',
  body: JsonObject,
  signal: AbortSignal,
  threadId?: string,
): Promise<Response> {
  const { url, copilotKitAgentId: agentId } = options;
  const route = threadId === undefined ? method : `${method}/${encodeURIComponent(threadId)}`;
  const json =
    agentId === undefined ? body : { method: `agent/${method}`, params: { agentId, threadId }, body };
  return postJson(method === 'run' ? url : url.replace(RUN_ROUTE, `$1${route}`), options, json, signal);
}
