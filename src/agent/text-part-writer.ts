import type { MutableMessage, Transcript } from './transcript';
import type { MessagePart } from './types';

type TextPart = Extract<MessagePart, { type: 'text' }>;

/**
 * Splits the streamed text of one message into parts. Text that continues after a surface, a status or a tool call
 * is a new segment, listed after it. Data and other texts may arrive in the middle of a word, so they split nothing.
 */
export class TextPartWriter {
  /** The agent's id for the last part, if that part is text. */
  lastTextId: string | undefined;
  #boundaryCount = 0;
  /** For each segment's part id, the number of boundaries before it. */
  readonly #boundariesBefore = new Map<string, number>();
  /** For each of the agent's ids, the index of the segment that was written last. */
  readonly #segmentIndexes = new Map<string, number>();

  constructor(
    private readonly transcript: Transcript,
    message?: MutableMessage,
  ) {
    message?.parts.forEach((part) => this.registerPart(part));
  }

  /** Call it for each part that is added to the message. */
  registerPart({ id, type }: MessagePart): void {
    this.lastTextId = type === 'text' ? id.slice(id.indexOf(':') + 1) : undefined;
    if (type === 'text') this.#boundariesBefore.set(id, this.#boundaryCount);
    else if (type !== 'data') this.#boundaryCount++;
  }

  /** Returns the part to set in the transcript, or undefined if nothing changes. */
  writeText(id: string, text: string, replace?: boolean): TextPart | undefined {
    const getPartId = (index: number): string => `text${index || ''}:${id}`;
    const getSegment = (index: number): TextPart | undefined =>
      this.transcript.getPart(getPartId(index)) as TextPart;
    let index = (!replace && this.#segmentIndexes.get(id)) || 0;
    let segment = getSegment(index);
    while (
      segment?.text &&
      (getSegment(index + 1) || this.#boundariesBefore.get(segment.id)! < this.#boundaryCount)
    ) {
      if (replace && !text.startsWith(segment.text)) {
        // A rewritten segment takes the rest of the text, and the deltas that follow.
        for (let later = index + 1; getSegment(later); later++) this.transcript.removePart(getPartId(later));
        this.#boundariesBefore.set(segment.id, this.#boundaryCount);
        break;
      }
      if (replace) text = text.slice(segment.text.length);
      segment = getSegment(++index);
    }
    this.#segmentIndexes.set(id, index);
    const previousText = segment?.text ?? '';
    if (replace ? text === previousText : !text) return undefined;
    return { id: getPartId(index), type: 'text', text: replace ? text : previousText + text };
  }
}
