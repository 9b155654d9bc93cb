import type { ActiveTurn } from './active-turn';
import { MAX_TIMEOUT_MS, readEventStream } from './event-stream';
import { ResendFilter } from './resend-filter';
import { isContentEvent, ResponseWriter } from './response-writer';
import { createTransportContext, getStallTimeout, type Session } from './session';
import type { AgentEvent } from './transport';
import type { TurnScheduler } from './turn-scheduler';
import type { ConnectionStatus } from './types';

const INITIAL_BACKOFF_MS = 500;
const MAX_BACKOFF_MS = 30_000;
/** A connection that lasts this long counts as a success, even with no content. */
const STABLE_CONNECTION_MS = 5_000;
/** How long turns wait for a new connection, which may replay the thread or carry their responses. */
const CONNECT_WAIT_MS = 2_000;

/** Keeps a transport's `connect` open, and applies what it pushes. */
export class Connection {
  status: ConnectionStatus = 'connecting';
  error: Error | undefined;
  /** Defined while turns should wait for the first event. */
  #startTimer: ReturnType<typeof setTimeout> | undefined;
  #failureCount = 0;
  /** The delay that the server has asked for. */
  #retryDelay: number | undefined;
  #closeAttempt: (appliesReceived: boolean) => void = () => {};
  readonly resendFilter: ResendFilter;

  constructor(
    private readonly session: Session,
    private readonly scheduler: TurnScheduler,
  ) {
    this.resendFilter = new ResendFilter(session);
    this.#startTimer = setTimeout(() => session.update(() => this.#endStart()), CONNECT_WAIT_MS);
    this.#open();
  }

  get isStarting(): boolean {
    return this.#startTimer !== undefined;
  }

  /** With `appliesReceived`, the events that have already arrived are applied first. */
  close(appliesReceived: boolean): void {
    this.#endStart();
    this.#closeAttempt(appliesReceived);
  }

  #endStart(): void {
    clearTimeout(this.#startTimer);
    this.#startTimer = undefined;
  }

  #open(): void {
    const { session, scheduler, resendFilter } = this;
    const { transport } = session.options;
    const startTime = Date.now();
    const pushWriter = new ResponseWriter(session, transport);
    let turn: ActiveTurn | undefined;
    let retryTimer: ReturnType<typeof setTimeout> | undefined;
    let expectsHeartbeats = false;
    let isClosedByServer = false;
    resendFilter.start();

    const applyEvent = (event: AgentEvent): void => {
      this.#endStart();
      this.status = 'open';
      this.error = undefined;
      if (isContentEvent(event)) this.#failureCount = 0;
      if (event.type === 'open') {
        this.#retryDelay = event.retryDelay ?? this.#retryDelay;
        expectsHeartbeats = event.expectsHeartbeats ?? expectsHeartbeats;
      } else if (event.type === 'close') {
        isClosedByServer = true;
        this.status = 'closed';
      } else if (event.type === 'turn-start' || event.type === 'turn-end') {
        const error = event.type === 'turn-end' ? event.error : undefined;
        turn?.finish(!error, error);
        turn = event.type === 'turn-start' ? scheduler.followExternalTurn(transport) : undefined;
      } else if (turn?.isActive) turn.writer.applyEvent(event);
      // The rest of a turn that was stopped is not shown.
      else if (!turn || event.type === 'continuation') resendFilter.applyEvent(event, pushWriter);
    };

    const onEnd = (error?: Error): void => {
      this.#endStart();
      this.status = isClosedByServer ? 'closed' : 'reconnecting';
      this.error = error;
      // A server that sets a delay may end each connection at once if it has nothing to send.
      const isPolling = !error && this.#retryDelay !== undefined;
      if (isPolling || Date.now() - startTime > STABLE_CONNECTION_MS) this.#failureCount = 0;
      if (!isClosedByServer) retryTimer = setTimeout(() => this.#open(), this.#getBackoff(error));
      pushWriter.finish(false);
      turn?.finish(
        false,
        error ?? new Error("The connection closed before the agent's response was complete."),
      );
    };

    const closeStream = readEventStream({
      open: (signal) => transport.connect!(createTransportContext(session, transport, signal)),
      previewEvent: (event) => pushWriter.previewEvent(event),
      applyEvent,
      onEnd,
      batch: session.update,
      getIdleTimeoutMs: () => (turn?.isActive || expectsHeartbeats ? getStallTimeout(session) : Infinity),
    });
    this.#closeAttempt = (appliesReceived) => {
      clearTimeout(retryTimer);
      closeStream(appliesReceived);
      pushWriter.finish(false);
      turn?.finish(false);
    };
  }

  #getBackoff(error: (Error & { retryAfter?: number }) | undefined): number {
    const failureCount = this.#failureCount++;
    // The jitter keeps the clients of a restarted server from reconnecting all at once.
    const backoff =
      Math.min(INITIAL_BACKOFF_MS * 2 ** failureCount, MAX_BACKOFF_MS) * (1 - Math.random() / 4);
    const delay = failureCount ? Math.max(backoff, this.#retryDelay ?? 0) : (this.#retryDelay ?? backoff);
    return Math.min(Math.max(delay, error?.retryAfter ?? 0), MAX_TIMEOUT_MS);
  }
}
