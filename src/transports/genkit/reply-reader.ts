import type { AgentEvent } from '../../agent/transport';
import { readA2uiPart } from '../../protocol/data-part';
import { isArray, isObject, type Json, type JsonObject } from '../../protocol/json';
import { asObject, asObjects, asString } from '../shared/fields';
import { ToolCalls, type OpenCalls } from './tool-calls';
import { isAgentChunk, isAgentOutput } from './parse';

/** What the model's latest message has streamed. */
interface StreamedContent {
  index?: Json;
  text: string;
  hasReasoning: boolean;
  envelopeCount: number;
  /** The number of tool requests, media parts and other data parts. */
  otherPartCount: number;
}

const createStreamedContent = (index?: Json): StreamedContent => ({
  index,
  text: '',
  hasReasoning: false,
  envelopeCount: 0,
  otherPartCount: 0,
});

/** Converts one reply's chunks and result to events. The result repeats the last message, which is applied once. */
export class ReplyReader {
  #streamed = createStreamedContent();
  #messageCount = 0;
  readonly calls: ToolCalls;

  /**
   * `idPrefix` makes event ids unique in the conversation. `openCalls` are those that an interrupt left open. The
   * server's echo of the results of `frontendCallIds` is ignored.
   */
  constructor(
    private readonly idPrefix: string,
    openCalls?: OpenCalls,
    private readonly frontendCallIds: readonly (string | null)[] = [],
  ) {
    this.calls = new ToolCalls(idPrefix, openCalls);
  }

  *readChunk(chunk: Json): Generator<AgentEvent> {
    if (typeof chunk === 'string') return yield* this.#readPart({ text: chunk });
    const { modelChunk = chunk, artifact } = asObject(chunk);
    if (hasParts(modelChunk)) yield* this.readMessage(modelChunk);
    else if (!isAgentChunk(chunk)) yield* this.#readPart(asPart(chunk));
    if (isObject(artifact)) yield* this.#readArtifact(artifact);
  }

  *readMessage({ role, index = this.#streamed.index, content }: JsonObject): Generator<AgentEvent> {
    const parts = asObjects(content);
    if (role === 'user' || role === 'system') return;
    // An agent repeats interrupted requests with the role `tool`. The result has them too.
    if (role === 'tool' && parts.every((part) => part.toolRequest)) return;
    if (index !== this.#streamed.index) this.#startMessage(index);
    for (const part of parts) yield* this.#readPart(part);
    if (role === 'tool') this.#startMessage();
  }

  *readResult(result: Json): Generator<AgentEvent> {
    const { message = result } = asObject(result);
    if (hasParts(message)) {
      if ((message.role ?? 'model') === 'model') yield* this.#readUnstreamedParts(asObjects(message.content));
    } else if (typeof result === 'string') yield* this.#readUnstreamedParts([{ text: result }]);
    else if (isArray(result) && result.some(readA2uiPart))
      yield* this.#readUnstreamedParts(asObjects(result));
    else if (result !== null && !isAgentOutput(result)) yield { type: 'data', name: 'result', data: result };
  }

  /** Skips as much of the final message as was streamed, counted in A2UI messages, characters and other parts. */
  *#readUnstreamedParts(parts: readonly JsonObject[]): Generator<AgentEvent> {
    const { hasReasoning } = this.#streamed;
    let { envelopeCount, otherPartCount } = this.#streamed;
    let nonWhitespaceCount = countStreamedCharacters(
      parts.map((part) => asString(part.text) ?? '').join(''),
      this.#streamed,
    );
    for (const part of joinTextParts(parts)) {
      const messages = readA2uiPart(part);
      if (messages) {
        if (messages.length > envelopeCount) yield { type: 'a2ui', messages: messages.slice(envelopeCount) };
        envelopeCount = Math.max(0, envelopeCount - messages.length);
      } else if (typeof part.text === 'string') {
        let start = 0;
        for (; nonWhitespaceCount > 0 && start < part.text.length; start++)
          if (/\S/.test(part.text[start]!)) nonWhitespaceCount--;
        const rest = part.text.slice(start);
        const followsWhitespace = start > 0 && /\s/.test(this.#streamed.text.slice(-1));
        if (rest.trim()) yield { type: 'text', text: followsWhitespace ? rest.trimStart() : rest };
      } else if (part.reasoning !== undefined) {
        if (!hasReasoning) yield* this.#readPart(part);
      } else if (otherPartCount > 0) otherPartCount--;
      else yield* this.#readPart(part);
    }
  }

  *#readPart(part: JsonObject): Generator<AgentEvent> {
    const streamed = this.#streamed;
    const { text, reasoning, toolRequest, toolResponse, media, data } = part;
    const messages = readA2uiPart(part);
    if (messages) {
      streamed.envelopeCount += messages.length;
      yield { type: 'a2ui', messages };
    } else if (typeof text === 'string') {
      streamed.text += text;
      if (text) yield { type: 'text', text };
    } else if (typeof reasoning === 'string') {
      // A part may hold only a provider's signature.
      if (!reasoning) return;
      streamed.hasReasoning = true;
      yield { type: 'reasoning', id: `${this.idPrefix}:reasoning:${this.#messageCount}`, text: reasoning };
    } else {
      if (!asObject(toolRequest).partial) streamed.otherPartCount++;
      if (isObject(toolRequest)) yield this.calls.readRequest(toolRequest);
      else if (isObject(toolResponse)) {
        const event = this.calls.readResponse(toolResponse);
        if (!this.frontendCallIds.includes(event.id)) yield event;
      } else if (asString(asObject(media).url)) yield toFileEvent(part);
      else if (data !== undefined) yield { type: 'data', data };
    }
  }

  /** An artifact is sent in full each time that it changes. */
  *#readArtifact(artifact: JsonObject): Generator<AgentEvent> {
    const id = asString(artifact.name) && `artifact:${String(artifact.name)}`;
    const parts = asObjects(artifact.parts);
    const messages = parts.flatMap((part) => readA2uiPart(part) ?? []);
    const otherParts = parts.filter((part) => !readA2uiPart(part));
    if (messages.length > 0) yield id ? { type: 'snapshot', id, messages } : { type: 'a2ui', messages };
    if (otherParts.length > 0)
      yield { type: 'data', id, name: 'artifact', data: { ...artifact, parts: otherParts } };
  }

  #startMessage(index?: Json): void {
    this.#streamed = createStreamedContent(index);
    this.#messageCount++;
  }
}

const hasParts = (value: Json | undefined): value is JsonObject => isObject(value) && isArray(value.content);

function toFileEvent({ media, metadata }: JsonObject): AgentEvent {
  const { url, contentType } = asObject(media) as { url: string; contentType?: Json };
  const mediaType = asString(contentType) ?? /^data:([^;,]+)/i.exec(url)?.[1] ?? 'application/octet-stream';
  return { type: 'file', url, mediaType, filename: asString(asObject(metadata).filename) };
}

/** A flow may stream a bare A2UI part, or any other JSON. */
const asPart = (chunk: Json): JsonObject => (readA2uiPart(chunk) ? asObject(chunk) : { data: chunk });

function joinTextParts(parts: readonly JsonObject[]): JsonObject[] {
  const joined: JsonObject[] = [];
  for (const part of parts) {
    const previousText = joined.at(-1)?.text;
    if (typeof previousText === 'string' && typeof part.text === 'string')
      joined[joined.length - 1] = { text: previousText + part.text };
    else joined.push(part);
  }
  return joined;
}

/** How many characters of `finalText` were streamed. Whitespace is not counted, because middleware trims it. */
function countStreamedCharacters(finalText: string, { text, envelopeCount }: StreamedContent): number {
  const final = finalText.replace(/\s+/g, '');
  const streamed = text.replace(/\s+/g, '');
  // Some releases of @genkit-ai/a2ui leave the blocks that they streamed as UI in the final text.
  if (streamed.includes(final) || (envelopeCount > 0 && final.includes('```a2ui'))) return Infinity;
  return final.startsWith(streamed) ? streamed.length : 0;
}
