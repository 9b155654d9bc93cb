import type { UIMessageChunk } from 'ai';
import type { A2uiError } from '../../protocol/errors';
import { toA2uiPart } from '../../transports/ai-sdk/messages';
import {
  createReplyFactory,
  type OutputEvent,
  type RepairableReply,
  type ReplyOptions,
} from '../middleware/repairable-reply';

type TextChunk = Extract<UIMessageChunk, { type: `text-${string}` }>;
type TextEnd = Extract<UIMessageChunk, { type: 'text-end' }>;

/** Converts the A2UI blocks in the text of a UI message stream to data parts. Other chunks pass unchanged. */
export class ChunkRewriter {
  readonly #createReply: () => RepairableReply;
  #reply: RepairableReply;
  /** Every call of the parser. `reset-step` repeats those before the step on a new parser. */
  readonly #operations: ((reply: RepairableReply) => OutputEvent[])[] = [];
  #stepOperationIndex = 0;
  /** The model's text part that is being parsed, and the `text-end` that its last segment will get. */
  #source: { end: TextEnd; hasEnded: boolean } | undefined;
  /** The id of the open text part of the output. */
  #segmentId: string | undefined;
  #segmentCount = 0;
  #followsDataPart = false;

  constructor(options: ReplyOptions) {
    this.#createReply = createReplyFactory(options);
    this.#reply = this.#createReply();
  }

  get reply(): RepairableReply {
    return this.#reply;
  }

  *rewriteChunk(chunk: UIMessageChunk): Generator<UIMessageChunk> {
    const { type } = chunk;
    if (type === 'text-start' || type === 'text-delta' || type === 'text-end')
      return yield* this.#readText(chunk);
    if (type === 'reset-step') this.#resetStep();
    // A provider may split one block over several text parts, so the end of a text part does not end the parser.
    const isBoundary =
      /^(finish-step|error|abort)$/.test(type) || (type.startsWith('tool-input-') && this.#source?.hasEnded);
    if (isBoundary) yield* this.endText(false);
    if (type === 'start-step') this.#stepOperationIndex = this.#operations.length;
    yield chunk;
  }

  /** Yields what the parser has buffered. `checksSurfaces` is for the end of the reply. */
  *endText(checksSurfaces: boolean): Generator<UIMessageChunk> {
    yield* this.#runParser((reply) => reply.end(checksSurfaces));
    yield* this.#closeSource();
  }

  beginRepair(errors: readonly A2uiError[]): void {
    this.#operations.push((reply) => (reply.beginRepair(errors), []));
    this.#reply.beginRepair(errors);
  }

  *#readText(chunk: TextChunk): Generator<UIMessageChunk> {
    if (chunk.type === 'text-start' && (!this.#source || this.#source.hasEnded)) {
      yield* this.#closeSource();
      this.#source = { end: { type: 'text-end', id: chunk.id }, hasEnded: false };
    }
    const source = this.#source;
    // The text of a merged stream that overlaps this one would corrupt its blocks.
    if (source?.end.id !== chunk.id) return yield chunk;
    const { providerMetadata = source.end.providerMetadata } = chunk;
    source.hasEnded = chunk.type === 'text-end';
    source.end = { ...(chunk.type === 'text-end' ? chunk : source.end), providerMetadata };
    if (chunk.type === 'text-delta') yield* this.#runParser((reply) => reply.push(chunk.delta));
  }

  *#runParser(operation: (reply: RepairableReply) => OutputEvent[]): Generator<UIMessageChunk> {
    this.#operations.push(operation);
    for (const event of operation(this.#reply)) {
      if (event.type === 'message') {
        // Text that continued in the open part would be shown before this surface.
        yield* this.#closeSegment();
        this.#followsDataPart = true;
        yield toA2uiPart(event.message);
      } else if (!this.#followsDataPart || event.text.trim()) {
        const id = yield* this.#openSegment();
        yield { type: 'text-delta', id, delta: event.text };
      }
    }
  }

  *#openSegment(): Generator<UIMessageChunk, string> {
    this.#followsDataPart = false;
    if (this.#segmentId !== undefined) return this.#segmentId;
    const id = (this.#segmentId = `a2ui-text-${this.#segmentCount++}`);
    yield { type: 'text-start', id };
    return id;
  }

  *#closeSegment(end?: TextEnd): Generator<UIMessageChunk> {
    if (this.#segmentId !== undefined) yield { ...end, type: 'text-end', id: this.#segmentId };
    this.#segmentId = undefined;
  }

  /** A provider needs a text's metadata, such as a thought signature, exactly once on the next turn. */
  *#closeSource(): Generator<UIMessageChunk> {
    const end = this.#source?.end;
    if (end?.providerMetadata && !this.#reply.isRepairing) yield* this.#openSegment();
    yield* this.#closeSegment(end);
    // A `text-end` that follows its step must not reach the client, which never got its `text-start`.
    this.#source &&= { end: { type: 'text-end', id: this.#source.end.id }, hasEnded: true };
  }

  #resetStep(): void {
    this.#operations.length = this.#stepOperationIndex;
    this.#reply = this.#createReply();
    for (const operation of this.#operations) operation(this.#reply);
    this.#source = this.#segmentId = undefined;
  }
}
