import type { A2uiError } from '../protocol/errors';
import type { Json } from '../protocol/json';
import type { Message } from '../protocol/messages';

const MAX_ENTRIES = 500;
export const MAX_CHARACTERS = 8_000_000;

/** A message or an error that passed through the store. It is masked only when it is rendered. */
export interface LogEntry {
  readonly key: number;
  readonly type: 'received' | 'sent' | 'error';
  /** Undefined for an error from before the devtools were mounted. */
  readonly time?: Date;
  readonly error?: A2uiError;
  /** Undefined for a message that exceeds `MAX_CHARACTERS` or is not JSON. */
  readonly message?: Json;
  /** The parsed form of a received message. Undefined if parsing failed. */
  readonly parsedMessages?: readonly Message[];
  readonly characterCount: number;
}

/** The latest entries, limited by count and by total size. */
export class EventLog {
  /** Oldest first. The array is replaced on every change. */
  entries: readonly LogEntry[] = [];
  /** How many entries the limits have evicted since the last `clear`. */
  evictedCount = 0;
  #characterCount = 0;

  /** `onRemove` is called for each entry that is evicted or cleared. */
  constructor(private readonly onRemove?: (entry: LogEntry) => void) {}

  add(entry: LogEntry): void {
    const entries = [...this.entries, entry];
    this.#characterCount += entry.characterCount;
    while (entries.length > MAX_ENTRIES || this.#characterCount > MAX_CHARACTERS) {
      const oldest = entries.shift()!;
      this.onRemove?.(oldest);
      this.#characterCount -= oldest.characterCount;
      this.evictedCount++;
    }
    this.entries = entries;
  }

  clear(): void {
    for (const entry of this.entries) this.onRemove?.(entry);
    this.entries = [];
    this.evictedCount = this.#characterCount = 0;
  }
}
