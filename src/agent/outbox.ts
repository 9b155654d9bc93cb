import type { Outbound } from '../store/runtime/outbound';
import type { TurnRequest } from './conversation';
import type { ConversationMessage } from './types';

/** The latest errors are kept. */
const MAX_PENDING_ERRORS = 20;

/** A turn that has not been sent. */
export interface QueuedTurn {
  /** `follow-up` carries only tool results. */
  readonly kind: 'message' | 'retry' | 'follow-up';
  request: TurnRequest;
  /** The user message to add to the transcript when the turn starts. */
  message?: ConversationMessage;
  /** Its files are still being read. */
  isPreparing?: boolean;
  /** The id of the user message that it replaces, together with everything after that. */
  readonly replacedMessageId?: string;
  /** Whether the conversation has changed since it was queued, so that it must not be sent. */
  isObsolete?(): boolean;
  resolve(): void;
}

/** An error, a function call or a function response. It is sent with the next turn. */
export interface PendingMessage {
  outbound: Outbound;
  onSettled?(error?: Error): void;
}

type OutboundFilter = (outbound: Outbound) => boolean;

/** Everything that is waiting to be sent. */
export class Outbox {
  readonly queue: QueuedTurn[] = [];
  #errors: PendingMessage[] = [];
  #calls: PendingMessage[] = [];

  /** `messages`, followed by the user messages that are queued. */
  appendQueuedMessages(messages: readonly ConversationMessage[]): readonly ConversationMessage[] {
    const queued = this.queue.flatMap(({ message }) => (message?.parts.length ? message : []));
    return queued.length ? [...messages, ...queued] : messages;
  }

  addPendingMessage(pending: PendingMessage): void {
    if (pending.outbound.kind !== 'error') this.#calls.push(pending);
    else if (this.#errors.push(pending) > MAX_PENDING_ERRORS) this.#errors.shift();
  }

  /** Adds a function call or response. Resolves when its turn has ended, and rejects if that of a call has failed. */
  addPendingCall(outbound: Outbound): Promise<void> {
    return new Promise((resolve, reject) => {
      const onSettled = (error?: Error): void =>
        error && outbound.kind === 'functionCall' ? reject(error) : resolve();
      this.addPendingMessage({ outbound, onSettled });
    });
  }

  /** Whether a function call or response needs a turn. Errors never start one. */
  hasPendingCalls(isIncluded: OutboundFilter): boolean {
    this.#calls = filterOrCancel(this.#calls, isIncluded);
    return this.#calls.length > 0;
  }

  takePendingMessages(isIncluded: OutboundFilter): PendingMessage[] {
    return filterOrCancel([...this.#errors.splice(0), ...this.#calls.splice(0)], isIncluded);
  }

  /** Returns `turn` if it was still queued. */
  removeTurn(turn: QueuedTurn): QueuedTurn[] {
    const index = this.queue.indexOf(turn);
    return index < 0 ? [] : this.queue.splice(index, 1);
  }

  /** Fails the pending calls, and returns the queued turns. */
  clear(): QueuedTurn[] {
    filterOrCancel(this.#calls.splice(0), () => false);
    return this.queue.splice(0);
  }
}

function filterOrCancel(messages: PendingMessage[], isIncluded: OutboundFilter): PendingMessage[] {
  return messages.filter(({ outbound, onSettled }) => {
    const isKept = !outbound.signal?.aborted && isIncluded(outbound);
    if (!isKept) onSettled?.(new Error('The function call was cancelled before the request was sent.'));
    return isKept;
  });
}
