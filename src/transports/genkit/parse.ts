import { isObject, type Json, type JsonObject } from '../../protocol/json';
import type { Limits } from '../../protocol/limits';
import { AgentError, createPrematureCloseError } from '../shared/errors';
import { asObject } from '../shared/fields';
import { assertNotHtml, getMediaType, readJsonBody, readJsonSse } from '../shared/frames';

/** One frame of a Genkit response. It is empty for a heartbeat, and for JSON that is not Genkit's. */
export interface Frame {
  chunk?: Json;
  /** Set on the last frame. */
  result?: Json;
}

export const STREAM_HEADERS = { Accept: 'text/event-stream' };

/** Yields frames up to the result, and throws for both forms of failure. Genkit labels its streams `text/plain`. */
export async function* readFrames(response: Response, limits: Limits): AsyncGenerator<Frame> {
  assertNotHtml(response);
  const isJson = getMediaType(response) === 'application/json';
  // A flow that returns nothing ends with `{}`, which is also a common keep-alive.
  let endsWithEmptyObject = false;
  let mayReturnNothing = true;
  for await (const value of (isJson ? readJsonBody : readJsonSse)(response, limits)) {
    const frame = parseFrame(value);
    yield frame;
    if ('result' in frame) return;
    if (value === undefined) continue;
    if (endsWithEmptyObject || isAgentChunk(frame.chunk)) mayReturnNothing = false;
    endsWithEmptyObject = isObject(value) && Object.keys(value).length === 0;
  }
  if (endsWithEmptyObject && mayReturnNothing) return yield { result: null };
  if (isJson)
    throw new Error('The response has no "result" (expected a Genkit response). Check the "url" option.');
  throw createPrematureCloseError();
}

function parseFrame(frame: Json | undefined): Frame {
  if (!isObject(frame)) return {};
  if (frame.error) throw new AgentError(frame.error);
  if ('message' in frame) return { chunk: frame.message };
  const { finishReason, error } = asObject(frame.result);
  if (finishReason === 'failed' || (finishReason === 'aborted' && error)) throw new AgentError(error);
  return 'result' in frame ? { result: frame.result } : {};
}

/** Whether `chunk` is an agent's, not a flow's. */
export function isAgentChunk(chunk: Json | undefined): boolean {
  const { modelChunk, customPatch, artifact, turnEnd } = asObject(chunk);
  return !!(modelChunk || customPatch || artifact || turnEnd);
}

/** Whether `result` is an agent's, which says where the next turn starts, not a flow's. */
export function isAgentOutput(result: Json | undefined): result is JsonObject {
  if (!isObject(result) || typeof result.sessionId !== 'string') return false;
  return typeof result.snapshotId === 'string' || isObject(result.state);
}
