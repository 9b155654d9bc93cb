import type { A2uiError } from '../protocol/errors';
import type { Json } from '../protocol/json';
import type { Message } from '../protocol/messages';
import { parseMessage } from '../protocol/parse';
import { getStoreInspector, type StoreEvent } from '../store/internals';
import type { SecretMatcher } from '../store/secrets/matcher';
import type { A2uiStore } from '../store/types';
import { EventLog, MAX_CHARACTERS, type LogEntry } from './event-log';
import { RetainedSecrets } from './retained-secrets';

/** Logs the events of a store. They are stored unmasked, because a later component can make a value secret. */
export class Recorder {
  secrets: RetainedSecrets;
  /** A removed message's secrets are retained, because a later message may repeat them. */
  readonly timeline = new EventLog((entry) => this.#addSecrets(entry));
  readonly sent = new EventLog();
  readonly errors = new EventLog();
  /** The surfaces that existed before the first logged event. */
  preexistingSurfaceIds: readonly string[] = [];
  #lastKey = 0;

  constructor(readonly store: A2uiStore) {
    this.secrets = new RetainedSecrets(store);
  }

  /** Records until the returned function is called. */
  start(): () => void {
    const inspector = getStoreInspector(this.store);
    this.#resetLogs();
    for (const error of inspector.recentErrors) this.#addError(error);
    const unsubscribe = this.store.subscribe(() => this.secrets.syncWithStore());
    const stopObserving = inspector.observe((event) => this.#recordEvent(event));
    return () => {
      unsubscribe();
      stopObserving();
    };
  }

  clearTimeline(): void {
    this.timeline.clear();
    this.preexistingSurfaceIds = [];
  }

  /** Returns a matcher for every secret in the store and in the timeline. */
  getSecretMatcher(): SecretMatcher | undefined {
    this.secrets.syncWithStore();
    for (const entry of this.timeline.entries) this.#addSecrets(entry);
    return this.secrets.getMatcher();
  }

  #resetLogs(): void {
    for (const log of [this.timeline, this.sent, this.errors]) log.clear();
    this.preexistingSurfaceIds = this.store.getState().surfaceIds;
    this.secrets = new RetainedSecrets(this.store);
    this.secrets.syncWithStore();
  }

  #recordEvent(event: StoreEvent): void {
    if (event.type === 'reset') return this.#resetLogs();
    const time = new Date();
    if (event.type === 'error') return this.#addError(event.error, time);
    // A copy, because the application may mutate its message afterwards.
    const json =
      tryOrUndefined(() => (event.message instanceof Error ? '' : JSON.stringify(event.message))) ?? '';
    const message: Json | undefined = json && json.length <= MAX_CHARACTERS ? JSON.parse(json) : undefined;
    const entry: LogEntry = {
      key: ++this.#lastKey,
      type: event.type,
      time,
      message,
      parsedMessages: event.type === 'received' ? this.#parseReceived(message) : undefined,
      characterCount: message === undefined ? 0 : json.length,
    };
    this.timeline.add(entry);
    if (event.type === 'sent') this.sent.add(entry);
  }

  #addError(error: A2uiError, time?: Date): void {
    const entry: LogEntry = {
      key: ++this.#lastKey,
      type: 'error',
      time,
      error,
      characterCount: error.message.length,
    };
    this.timeline.add(entry);
    this.errors.add(entry);
  }

  #parseReceived(raw: Json | undefined): Message[] | undefined {
    const { store } = this;
    const parsedMessages = tryOrUndefined(() =>
      parseMessage(raw, getStoreInspector(store).config.limits, {
        getSurfaceVersion: (id) => store.getState().surfaces.get(id)?.protocolVersion,
      }),
    );
    for (const message of parsedMessages ?? [])
      if ('components' in message) this.secrets.addComponents(message.surfaceId, message.components ?? []);
    return parsedMessages;
  }

  #addSecrets({ parsedMessages = [] }: LogEntry): void {
    for (const message of parsedMessages) this.secrets.addMessageData(message);
  }
}

/** Ignores the exception, since the store itself reports an invalid message. */
function tryOrUndefined<T>(run: () => T): T | undefined {
  try {
    return run();
  } catch {
    return undefined;
  }
}
