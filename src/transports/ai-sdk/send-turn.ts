import type { AgentEvent, InputPart, Turn } from '../../agent/transport';
import type { JsonObject } from '../../protocol/json';
import { createPrematureCloseError } from '../shared/errors';
import { asObject } from '../shared/fields';
import { getMediaType, readJsonSse } from '../shared/frames';
import { sendRequest, type HttpOptions } from '../shared/request';
import { asContinuation, removeFailedAttempt, type Continuation } from './continuation';
import { INPUT_DATA_PART_TYPE, toA2uiPart, type UiMessage } from './messages';
import { ReplyReader } from './reply-reader';
import { answerToolCalls, isApprovedCall } from './tool-parts';

/** The options of `createAiSdkTransport`. */
export interface AiSdkTransportOptions extends HttpOptions {
  /** The chat route, which responds with a UI message stream. */
  url: string;
  /** Set it if the server replays a running response at `GET {url}/{id}/stream`. `retry()` then asks there first. */
  resume?: boolean;
}

/** A continuation copies the reply's parts, so a reply with more parts than this yields one less often. */
const MAX_COPIED_PARTS_PER_CHUNK = 256;

export async function* sendTurn(options: AiSdkTransportOptions, turn: Turn): AsyncGenerator<AgentEvent> {
  const previous = removeFailedAttempt(asContinuation(turn.continuation), turn);
  const { chatId = turn.id, heldErrors = [] } = previous;
  const messages = yield* answerToolCalls(previous.messages, turn);
  // A retry may have the errors of its failed attempt again.
  const a2uiMessages = [...heldErrors, ...(turn.messages as readonly JsonObject[])];
  const uniqueMessages = [...new Map(a2uiMessages.map((item) => [JSON.stringify(item), item])).values()];
  let continuation: Continuation = { ...previous, chatId, messages };

  // The server executes an approved call only if no user message follows it.
  if (messages.at(-1)?.parts.some(isApprovedCall)) {
    const errors = uniqueMessages.filter(({ error }) => error);
    continuation = yield* requestReply(options, turn, { ...continuation, heldErrors: errors });
    if (turn.parts.length === 0 && errors.length === uniqueMessages.length) return;
  }
  const parts = [...turn.parts.map(toUiPart), ...uniqueMessages.map(toA2uiPart)];
  const userMessages: UiMessage[] = parts.length > 0 ? [{ id: turn.id, role: 'user', parts }] : [];
  yield* requestReply(options, turn, {
    ...continuation,
    messages: [...continuation.messages, ...userMessages],
    heldErrors: undefined,
  });
}

const toUiPart = (part: InputPart): JsonObject =>
  part.type === 'data' ? { type: INPUT_DATA_PART_TYPE, data: part.data } : { ...part };

/** Sends the history of `continuation`, and returns the continuation that includes the reply. */
async function* requestReply(
  options: AiSdkTransportOptions,
  turn: Turn,
  continuation: Continuation,
): AsyncGenerator<AgentEvent, Continuation> {
  const { messages } = continuation;
  const request = {
    id: turn.id,
    messageCount: messages.length,
    partCount: messages.at(-1)?.parts.length ?? 0,
  };
  const reader = new ReplyReader(messages, turn);
  const getContinuation = (): Continuation => ({ ...continuation, request, messages: reader.getMessages() });
  yield { type: 'continuation', continuation: getContinuation() };

  const response = await openResponse(options, turn, continuation);
  yield { type: 'checkpoint' };
  let unsavedChunkCount = 0;
  for await (const chunk of readJsonSse(response, turn.limits)) {
    const events = [...reader.readChunk(asObject(chunk))];
    if (chunk && ++unsavedChunkCount * MAX_COPIED_PARTS_PER_CHUNK >= reader.partCount) {
      unsavedChunkCount = 0;
      events.push({ type: 'continuation', continuation: getContinuation() });
    }
    yield* events.length > 0 ? events : [{ type: 'open' } as const];
  }
  // The AI SDK's own client takes a truncated response for a complete one.
  if (!reader.isFinished) throw createPrematureCloseError();
  const result = { ...getContinuation(), discardedMessageId: undefined };
  yield { type: 'continuation', continuation: result };
  yield* reader.readOpenCalls();
  return result;
}

async function openResponse(
  options: AiSdkTransportOptions,
  turn: Turn,
  continuation: Continuation,
): Promise<Response> {
  const id = turn.threadId ?? continuation.chatId!;
  const init = { signal: turn.signal, headers: { Accept: 'text/event-stream' } };
  const streamUrl = options.url.replace(/\/?(?=\?|$)/, () => `/${encodeURIComponent(id)}/stream`);
  let response = options.resume && turn.retry ? await sendRequest(streamUrl, options, init) : undefined;
  if (!response || response.status === 204)
    response = await sendRequest(options.url, options, { ...init, json: buildBody(id, turn, continuation) });
  const mediaType = getMediaType(response);
  if (mediaType === 'text/event-stream') return response;
  void response.body?.cancel();
  throw new Error(
    `Unexpected Content-Type "${mediaType}" (expected text/event-stream). Check that the "url" option names a route that responds with a UI message stream.`,
  );
}

function buildBody(id: string, turn: Turn, { messages, discardedMessageId }: Continuation): JsonObject {
  const last = messages.at(-1);
  // The metadata may have credentials and holds every data model, so only the request has it, and only once.
  const userIndex = messages.findLastIndex(({ role }) => role === 'user');
  const metadata = { ...turn.a2uiMetadata, ...turn.metadata };
  const tools = turn.tools.map(({ name, ...declaration }) => [name, declaration]);
  return {
    id,
    messages: messages.map((message, index) => (index === userIndex ? { ...message, metadata } : message)),
    trigger: discardedMessageId ? 'regenerate-message' : 'submit-message',
    messageId: discardedMessageId ?? (last?.role === 'assistant' ? last.id : undefined),
    tools: tools.length > 0 ? Object.fromEntries(tools) : undefined,
    sharedState: turn.sharedState,
  };
}
