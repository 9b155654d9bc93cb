import type { AgentEvent } from '../../agent/transport';
import { ProtocolError } from '../../protocol/errors';
import { describeJsonSyntaxError } from '../../protocol/json-syntax-error';
import { assertWithinLimit, type Limits } from '../../protocol/limits';
import { unwrapMessages } from '../../protocol/unwrap';
import { createPrematureCloseError } from '../shared/errors';
import {
  assertNotHtml,
  assertNotHtmlLine,
  getMediaType,
  readLines,
  readSse,
  tryParseJson,
  type SseFrame,
} from '../shared/frames';
import { createValidationEvent, readValue } from './values';

export const ACCEPT_HEADERS = { Accept: 'text/event-stream, application/jsonl, application/json' };

/** Yields the events in a response of server-sent events, JSON Lines or JSON. */
export async function* readReply(response: Response, limits: Limits): AsyncGenerator<AgentEvent> {
  assertNotHtml(response);
  if (getMediaType(response) !== 'text/event-stream') return yield* readJsonValues(response, limits);
  for await (const frame of readSse(response, limits)) yield* readFrame(frame);
}

export function* readFrame({ data, retryDelay, isHeartbeat }: SseFrame): Generator<AgentEvent> {
  if (data) yield* readValue(tryParseJson(data), data);
  else yield { type: 'open', retryDelay, expectsHeartbeats: isHeartbeat };
}

/** JSON Lines has many media types, so it is detected by content: its first line is a complete JSON value. */
async function* readJsonValues(response: Response, limits: Limits): AsyncGenerator<AgentEvent> {
  let isJsonLines = false;
  let document = '';
  let lineNumber = 0;
  let invalidLine = '';
  for await (const { lines, isLast } of readLines(response, limits)) {
    if (!isLast && (document || lines.length === 0)) yield { type: 'open' };
    for (const line of lines) {
      // An invalid line is reported once it has a line ending. Without one, it was truncated.
      if (invalidLine) yield createValidationEvent(describeJsonSyntaxError(invalidLine, lineNumber));
      invalidLine = '';
      lineNumber++;
      assertNotHtmlLine(line);
      if (document) assertWithinLimit(limits, 'maxMessageBytes', (document += `\n${line}`).length);
      else if (!line.trim()) yield { type: 'open' };
      else {
        const value = tryParseJson(line);
        isJsonLines ||= value !== undefined;
        if (!isJsonLines) document = line;
        else if (value === undefined) invalidLine = line;
        else yield* readValue(value, line);
      }
    }
  }
  if (invalidLine) throw createPrematureCloseError();
  if (!document) return;
  const value = tryParseJson(document);
  const items = value === undefined ? unwrapMessages(document) : [];
  if (items.length === 1 && items[0] instanceof ProtocolError) throw items[0];
  yield* readValue(value, document);
}
