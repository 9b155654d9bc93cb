import { readFilePart } from '../agent/files';
import { Outbox } from '../agent/outbox';
import type { FileReference } from '../agent/transport';
import { quoteIdentifier } from '../protocol/errors';
import { createAgentStore, type AgentStore } from '../store/agent-store';
import type { Outbound } from '../store/runtime/outbound';
import type { A2uiStoreOptions } from '../store/types';
import { toA2uiPart } from '../transports/ai-sdk/messages';
import { MessageSync } from './message-sync';
import { isResponding, type ChatHelpers } from './types';

/** The first argument of the AI SDK's `sendMessage`. */
interface UserMessage {
  text?: string;
  files?: Iterable<File | FileReference>;
  parts?: readonly object[];
  metadata?: object;
}

/** Connects one chat of the AI SDK to a store: its messages go to the store, and the store's go to the chat. */
export class ChatController {
  readonly store: AgentStore;
  readonly #sync: MessageSync;
  readonly #outbox = new Outbox();
  readonly #actionQueue: { outbound: Outbound; resolve(result?: Promise<void>): void }[] = [];
  /** The requests that this controller has started. The rendered `status` lags behind them. */
  #requestCount = 0;
  /** Whether a request has started since the chat was last seen idle. */
  #expectsResponse = false;
  #isMounted = false;

  /** It runs during a render, so that a server renders the surfaces. It calls none of the options' callbacks. */
  constructor(
    private chat: ChatHelpers,
    private options: A2uiStoreOptions,
  ) {
    this.store = createAgentStore({ ...options, onError() {} });
    this.store.setCallsPaused(true);
    this.#sync = new MessageSync(this.store);
    this.store.setOutboundHandler((outbound) => this.#handleOutbound(outbound));
    this.#sync.applyMessages(chat.messages, isResponding(chat));
  }

  get chatId(): string {
    return this.chat.id;
  }

  setMounted(isMounted: boolean): void {
    this.#isMounted = isMounted;
    this.store.setCallsPaused(!isMounted);
    this.#sendNext();
  }

  /** Call it after each render. */
  update(chat: ChatHelpers, options: A2uiStoreOptions): void {
    const isLive = this.#expectsResponse || isResponding(chat);
    this.chat = chat;
    this.store.api.configure((this.options = options));
    this.#sync.applyMessages(chat.messages, isLive);
    this.#expectsResponse = isResponding(chat) || this.#requestCount > 0;
    if (!isResponding(chat)) this.#sync.endResponse(chat.status === 'ready');
    this.#sendNext();
  }

  /** The chat's `sendMessage`, which also sends the pending errors, the capabilities and the data models. */
  readonly sendMessage = async (message?: UserMessage, requestOptions?: object): Promise<void> => {
    if (!message) return this.chat.sendMessage(undefined, requestOptions as never);
    const { text, files, parts = [], ...fields } = message;
    const readFile = (file: File | FileReference): object =>
      'url' in file ? file : readFilePart(file, Infinity);
    const fileParts = files ? await Promise.all(Array.from(files, readFile)) : [];
    const textParts = text === undefined ? [] : [{ type: 'text', text }];
    this.store.resetRoundCount();
    return this.#sendRequest(
      { ...fields, parts: [...parts, ...fileParts, ...textParts] },
      [],
      requestOptions,
    );
  };

  #handleOutbound(outbound: Outbound): unknown {
    const { kind, action } = outbound;
    if (kind === 'error') return this.#sync.isReplaying || this.#outbox.addPendingMessage({ outbound });
    // Deferred, so that calls are sent together, and none during a render.
    queueMicrotask(() => this.#sendNext());
    if (!action) return this.#outbox.addPendingCall(outbound);
    this.options.onAction?.(action);
    return new Promise<void>((resolve) => this.#actionQueue.push({ outbound, resolve }));
  }

  /** The chat would run a second request in parallel with the first. */
  #sendNext(): void {
    if (!this.#isMounted || this.#requestCount > 0 || isResponding(this.chat)) return;
    const queued = this.#actionQueue.shift();
    if (queued?.outbound.signal?.aborted) {
      const { name, surfaceId } = queued.outbound.action!;
      const message = `The action ${quoteIdentifier(name)} was cancelled before it was sent.`;
      this.store.reportError({ code: 'CANCELLED', message, severity: 'warning', surfaceId });
      queued.resolve();
      this.#sendNext();
    } else if (queued) queued.resolve(this.#sendRequest({}, [queued.outbound]));
    else if (this.#outbox.hasPendingCalls(() => true))
      // The calls report the failure.
      this.#sendRequest({}, []).catch(() => {});
  }

  async #sendRequest(message: UserMessage, actions: Outbound[], requestOptions?: object): Promise<void> {
    const pendingMessages = this.#outbox.takePendingMessages(() => true);
    const outbounds = [...pendingMessages.map(({ outbound }) => outbound), ...actions];
    const request = this.store.createRequest(outbounds, this.store.api.getState().surfaceIds);
    const parts = [...(message.parts ?? []), ...request.messages.map(toA2uiPart)];
    const metadata = { ...request.getMetadata(), ...message.metadata };
    let error: Error | undefined;
    this.#requestCount++;
    this.#expectsResponse = true;
    try {
      for (const item of request.messages) this.options.onSend?.(item);
      await this.chat.sendMessage({ ...message, parts, metadata } as never, requestOptions as never);
    } catch (thrown) {
      request.rollBack();
      throw (error = thrown as Error);
    } finally {
      this.#requestCount--;
      for (const { onSettled } of pendingMessages) onSettled?.(error);
      this.#sendNext();
    }
  }
}
