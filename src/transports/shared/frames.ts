import { createParser } from 'eventsource-parser';
import type { Json } from '../../protocol/json';
import { assertWithinLimit, type Limits } from '../../protocol/limits';
import { AgentError, createPrematureCloseError } from './errors';
import { asObject } from './fields';
import { hashString } from './hash';

/** A server-sent event. `data` is empty for a heartbeat, a `retry:` field, and the bytes of an incomplete event. */
export interface SseFrame {
  data: string;
  event?: string;
  id?: string;
  /** The `retry:` field, in milliseconds. */
  retryDelay?: number;
  isHeartbeat?: boolean;
}

const DONE = '[DONE]';
const HEARTBEAT_PATTERN = /^(ping|pong|heart[-_]?beat|keep[-_]?alive)$/i;
const MAX_TRACKED_EVENT_IDS = 1000;

/** A response's media type, without its parameters. */
export function getMediaType(response: Response): string {
  return (response.headers.get('Content-Type') ?? '').split(';', 1)[0]!.trim().toLowerCase();
}

/** A single-page application answers a wrong URL with its own page and HTTP 200. */
export function assertNotHtml(response: Response): void {
  if (getMediaType(response) === 'text/html')
    throw new Error(
      'Unexpected Content-Type "text/html" (expected JSON or text/event-stream). Check the "url" option.',
    );
}

/** A proxy or a crashing server may write its error page into a response that has already started. */
export function assertNotHtmlLine(line: string): void {
  if (line.trimStart().startsWith('<'))
    throw new Error(
      'The response contains HTML (expected JSON or server-sent events), probably an error page.',
    );
}

/** Yields the body's text chunks, with no BOM and `\n` for every line ending. Returning closes the connection. */
export async function* readText(response: Response): AsyncGenerator<string> {
  if (!response.body) return;
  const reader = response.body.getReader();
  const decoder = new TextDecoder();
  let followsCarriageReturn = false;
  try {
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      const text = decoder.decode(chunk.value, { stream: true });
      if (!text) continue;
      yield text.slice(followsCarriageReturn && text.startsWith('\n') ? 1 : 0).replace(/\r\n?/g, '\n');
      followsCarriageReturn = text.endsWith('\r');
    }
  } catch (thrown) {
    throw (thrown as Error | undefined)?.name === 'AbortError' ? thrown : createPrematureCloseError(thrown);
  } finally {
    reader.cancel().catch(() => {});
  }
}

/** Yields undefined for each chunk of a JSON body, which resets the stall timer, and then the parsed body. */
export async function* readJsonBody(response: Response, limits: Limits): AsyncGenerator<Json | undefined> {
  let body = '';
  for await (const text of readText(response)) {
    assertWithinLimit(limits, 'maxMessageBytes', (body += text).length);
    yield undefined;
  }
  yield parseJson(body);
}

/** Parses a complete JSON body. */
export async function readJson(response: Response, limits: Limits): Promise<Json> {
  let value: Json | undefined;
  for await (value of readJsonBody(response, limits));
  return value!;
}

/**
 * Yields the lines that each chunk completes, which may be none. The last item has `isLast` and holds the text
 * after the last line ending.
 */
export async function* readLines(
  response: Response,
  limits: Limits,
): AsyncGenerator<{ lines: string[]; isLast: boolean }> {
  let partialLine = '';
  for await (const text of readText(response)) {
    const lines = text.split('\n');
    lines[0] = partialLine + lines[0];
    partialLine = lines.pop()!;
    for (const line of lines) assertWithinLimit(limits, 'maxMessageBytes', line.length);
    yield { lines, isLast: false };
    assertWithinLimit(limits, 'maxMessageBytes', partialLine.length);
  }
  yield { lines: [partialLine], isLast: true };
}

/**
 * Yields each server-sent event up to `[DONE]`, without duplicates. Throws for an event named `error`, for
 * Genkit's `error:` field, and for HTML.
 */
export async function* readSse(response: Response, limits: Limits): AsyncGenerator<SseFrame> {
  const isDuplicate = createDuplicateFilter();
  for await (const frame of parseSse(response, limits)) {
    const { event = '', data, id } = frame;
    if (data === DONE) return;
    if (event === 'error') {
      const error = tryParseJson(data) ?? data;
      throw new AgentError(asObject(error).error ?? error);
    }
    if (HEARTBEAT_PATTERN.test(event) || HEARTBEAT_PATTERN.test(data))
      yield { data: '', id, isHeartbeat: true };
    else yield isDuplicate(frame) ? { data: '' } : frame;
  }
}

/** Yields the JSON of each server-sent event, and undefined for a frame with no content. */
export async function* readJsonSse(response: Response, limits: Limits): AsyncGenerator<Json | undefined> {
  for await (const { data, event = 'message' } of readSse(response, limits)) {
    // Proxies and frameworks insert plain-text events under names of their own.
    const isContent = data && (event === 'message' || /^\s*[{[]/.test(data));
    yield isContent ? parseJson(data) : undefined;
  }
}

/** The parser gets complete lines, because it discards an unknown field (such as `error:`) that spans two chunks. */
async function* parseSse(response: Response, limits: Limits): AsyncGenerator<SseFrame> {
  const frames: SseFrame[] = [];
  let eventLength = 0;
  let endsWithInvalidLine = false;
  const parser = createParser({
    onEvent: (frame) => frames.push(frame),
    onComment: () => frames.push({ data: '', isHeartbeat: true }),
    onRetry: (retryDelay) => frames.push({ data: '', retryDelay }),
    onError({ type, field, value = '' }) {
      if (field === 'error') frames.push({ event: 'error', data: value });
      else endsWithInvalidLine ||= type === 'unknown-field';
    },
  });

  for await (const { lines, isLast } of readLines(response, limits)) {
    let hasYielded = false;
    for (const line of lines) {
      assertNotHtmlLine(line);
      if (!line) eventLength = 0;
      else if (line.startsWith('data:'))
        assertWithinLimit(limits, 'maxMessageBytes', (eventLength += line.length));
      // Servers and files often omit the last blank line.
      parser.feed(isLast ? `${line}\n\n` : `${line}\n`);
      for (const frame of frames.splice(0)) {
        const { data } = frame;
        if (isLast && line && data && data !== DONE && tryParseJson(data) === undefined)
          throw createPrematureCloseError();
        endsWithInvalidLine = false;
        hasYielded = true;
        yield frame;
      }
    }
    if (!hasYielded && !isLast) yield { data: '' };
  }
  if (endsWithInvalidLine) throw createPrematureCloseError();
}

/** Detects an event with the `id` and `data` of a recent one. */
function createDuplicateFilter(): (frame: SseFrame) => boolean {
  const hashById = new Map<string, number>();
  let areIdsUnique = true;
  return ({ id, data }) => {
    if (!id || !data || !areIdsUnique) return false;
    const hash = hashString(data);
    if (hashById.get(id) === hash) return true;
    // A server that gives different events one id may also send one token twice under it.
    areIdsUnique = !hashById.has(id);
    hashById.set(id, hash);
    if (hashById.size > MAX_TRACKED_EVENT_IDS) hashById.delete(hashById.keys().next().value!);
    return false;
  };
}

/** Returns undefined if `text` is not JSON. */
export function tryParseJson(text: string): Json | undefined {
  try {
    return JSON.parse(text) as Json;
  } catch {
    return undefined;
  }
}

/** The error does not quote `text`, which may contain a secret. */
function parseJson(text: string): Json {
  const value = tryParseJson(text);
  if (value === undefined) throw new Error('The response is not valid JSON. Check the "url" option.');
  return value;
}
