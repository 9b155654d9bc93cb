import type { AgentEvent, TransportContext } from '../../agent/transport';
import { assertNotHtml, getMediaType, readSse } from '../shared/frames';
import { hashString } from '../shared/hash';
import { sendRequest, type HttpOptions } from '../shared/request';
import { asContinuation } from './continuation';
import { ACCEPT_HEADERS, readFrame, readReply } from './reply';

const MAX_RECENT_EVENTS = 64;

/** Reads one connection to a stream of server pushes. */
export async function* readPushStream(
  url: string,
  options: HttpOptions,
  context: TransportContext,
): AsyncGenerator<AgentEvent> {
  const { threadId, signal, limits } = context;
  const { lastEventId } = asContinuation(context.continuation);
  const query = threadId ? `${url.includes('?') ? '&' : '?'}threadId=${encodeURIComponent(threadId)}` : '';
  const headers = { ...ACCEPT_HEADERS, ...(lastEventId && { 'Last-Event-ID': encodeHeader(lastEventId) }) };
  const response = await sendRequest(url + query, options, { headers, signal });
  // As with EventSource, 204 tells the client not to reconnect.
  if (response.status === 204) return yield { type: 'close' };
  assertNotHtml(response);
  yield { type: 'open' };
  yield* getMediaType(response) === 'text/event-stream'
    ? readPushedEvents(response, context)
    : readReply(response, limits);
}

/** A server may honor `Last-Event-ID`, repeat the last few events, or ignore the header and start over. */
async function* readPushedEvents(response: Response, context: TransportContext): AsyncGenerator<AgentEvent> {
  let { lastEventId, firstEventHash, recentEventHashes = [] } = asContinuation(context.continuation);
  const canResume = !!lastEventId;
  const getPositionEvent = (): AgentEvent => ({
    type: 'continuation',
    continuation: { ...asContinuation(context.continuation), lastEventId, firstEventHash, recentEventHashes },
  });
  let isFirstEvent = true;
  let repeatableHashes: readonly number[] = [];
  try {
    for await (const frame of readSse(response, context.limits)) {
      const { data, id } = frame;
      const dataHash = hashString(data);
      const eventHash = hashString(id ?? '', dataHash);
      if (data && isFirstEvent) {
        isFirstEvent = false;
        if (canResume && dataHash !== firstEventHash) {
          repeatableHashes = recentEventHashes;
          yield { type: 'resumed' };
        } else firstEventHash = dataHash;
      }
      if (id && repeatableHashes.includes(eventHash)) continue;
      if (id && data) repeatableHashes = [];
      yield* readFrame(frame);
      if (id === undefined) continue;
      lastEventId = id;
      if (data) recentEventHashes = [...recentEventHashes.slice(1 - MAX_RECENT_EVENTS), eventHash];
      yield getPositionEvent();
    }
  } finally {
    // A concurrent turn may have written back the position from when it started.
    if (!context.signal.aborted && lastEventId !== asContinuation(context.continuation).lastEventId)
      yield getPositionEvent();
  }
}

/** A header value holds bytes, and the SSE standard encodes the id as UTF-8. */
const encodeHeader = (id: string): string =>
  Array.from(new TextEncoder().encode(id), (byte) => String.fromCharCode(byte)).join('');
