import { readA2uiPart, writeGenkitPart } from '../../protocol/data-part';
import type { JsonObject } from '../../protocol/json';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import { sendRequest, type HttpOptions } from '../shared/request';
import { ReplyReader } from './reply-reader';
import { readFrames, STREAM_HEADERS } from './parse';

/** A user's action on a surface. */
export interface A2uiClientAction {
  name: string;
  surfaceId: string;
  sourceComponentId: string;
  timestamp: string;
  context: Record<string, unknown>;
}

/** An A2UI message from a Genkit agent. */
export type A2uiEnvelope = { version: 'v0.9' | 'v0.9.1' } & (
  | { createSurface: { surfaceId: string; catalogId: string; theme?: unknown; sendDataModel?: boolean } }
  | {
      updateComponents: {
        surfaceId: string;
        components: { component: string; id?: string; [prop: string]: unknown }[];
      };
    }
  | { updateDataModel: { surfaceId: string; path?: string; value?: unknown } }
  | { deleteSurface: { surfaceId: string } }
);

/** A Genkit user message. */
export type GenkitMessage = {
  role: 'user';
  content: (
    | { text: string }
    | { data: unknown; metadata?: Record<string, unknown> }
    | { media: { url: string; contentType?: string }; metadata?: Record<string, unknown> }
  )[];
  metadata?: Record<string, unknown>;
};

/** What `streamA2uiAgent` yields. */
export type A2uiStreamEvent =
  { type: 'text'; text: string } | { type: 'envelopes'; envelopes: A2uiEnvelope[] };

/** One turn for `streamA2uiAgent`. */
export interface StreamA2uiAgentOptions extends HttpOptions {
  /** The agent's URL. */
  url: string;
  /** Text, or a Genkit message such as the result of `actionToMessage`. */
  message: string | Record<string, unknown>;
  /** The session to continue, for an agent with a store. */
  sessionId?: string;
  /** Ends the stream without an error. */
  abortSignal?: AbortSignal;
}

/** The A2UI messages in the `content` of a Genkit message or chunk, in order. */
export function a2uiEnvelopesFromParts(parts: readonly unknown[] | null | undefined): A2uiEnvelope[] {
  return Array.isArray(parts) ? (parts.flatMap((part) => readA2uiPart(part) ?? []) as A2uiEnvelope[]) : [];
}

/** Builds the user message for an action: a sentence for the model, and the action itself as an A2UI part. */
export function actionToMessage(action: A2uiClientAction): GenkitMessage {
  if (!action)
    throw new TypeError(`Invalid argument "action": expected an object, received ${typeof action}.`);
  return { role: 'user', content: [{ text: describeAction(action) }, writeGenkitPart([{ action }])] };
}

export function describeAction({ name, surfaceId, context }: A2uiClientAction): string {
  const details =
    context && Object.keys(context).length > 0 ? ` with context ${JSON.stringify(context)}` : '';
  return `The user chose action ${JSON.stringify(name)} on surface ${JSON.stringify(surfaceId)}${details}.`;
}

/** Runs one turn of a Genkit agent, and yields its text and its A2UI messages in order. A failure throws. */
export async function* streamA2uiAgent(
  options: StreamA2uiAgentOptions,
): AsyncGenerator<A2uiStreamEvent, void> {
  const { url, message, sessionId, abortSignal: signal } = options;
  const data = {
    message: typeof message === 'string' ? { role: 'user', content: [{ text: message }] } : message,
  };
  const json = { data, init: { sessionId: sessionId || undefined } } as JsonObject;
  const reader = new ReplyReader('');
  try {
    const response = await sendRequest(url, options, { json, signal, headers: STREAM_HEADERS });
    for await (const { chunk, result = null } of readFrames(response, DEFAULT_LIMITS)) {
      for (const event of chunk === undefined ? reader.readResult(result) : reader.readChunk(chunk)) {
        signal?.throwIfAborted();
        if (event.type === 'text') yield { type: 'text', text: event.text };
        else if (event.type === 'a2ui')
          yield { type: 'envelopes', envelopes: event.messages as A2uiEnvelope[] };
      }
    }
  } catch (thrown) {
    if (!signal?.aborted) throw thrown;
  }
}
