import type { AgentEvent, Transport, TransportContext } from '../../agent/transport';
import type { JsonObject } from '../../protocol/json';
import { getMediaType, readJsonSse } from '../shared/frames';
import { mergeRequestBody, sendRequest, type HttpOptions } from '../shared/request';
import type { AgUiUrlOptions } from './options';
import { prepareRun } from './request';
import { readRun } from './run';
import { Thread } from './thread';

export function createHttpAdapter(options: AgUiUrlOptions): Transport {
  return {
    id: options.url,
    send(turn) {
      const thread = new Thread(turn);
      const input = prepareRun(thread, turn);
      return requestRun(thread, turn, async (signal) =>
        postJson(options.url, options, await mergeRequestBody(input, options), signal),
      );
    },
  };
}

/** Calls `post` for the thread's open run, and reads the response. */
export async function* requestRun(
  thread: Thread,
  context: TransportContext,
  post: (signal: AbortSignal) => Promise<Response>,
): AsyncGenerator<AgentEvent> {
  yield* thread.takeEvents();
  const controller = new AbortController();
  const response = await post(AbortSignal.any([context.signal, controller.signal]));
  yield* readRun(thread, readEventStream(response, context), () => controller.abort());
}

/** Posts `json` as it is. The `body` option belongs in the run's input, which `json` may wrap. */
export function postJson(
  url: string,
  options: HttpOptions,
  json: JsonObject,
  signal: AbortSignal,
): Promise<Response> {
  const headers = { Accept: 'text/event-stream' };
  return sendRequest(url, { ...options, body: undefined }, { json, headers, signal });
}

export function readEventStream(response: Response, { limits }: TransportContext): AsyncGenerator<unknown> {
  const mediaType = getMediaType(response);
  if (/html|json/.test(mediaType))
    throw new Error(
      `Unexpected Content-Type "${mediaType}": the response is not an AG-UI event stream. Check the "url" option.`,
    );
  return readJsonSse(response, limits);
}
