import type { SurfaceAccess } from '../catalog/define';
import { toA2uiError, type A2uiError } from '../protocol/errors';
import type { Json } from '../protocol/json';
import type { ProtocolVersion } from '../protocol/messages';
import type { Path } from '../protocol/pointer';
import { serializeError } from '../protocol/serialize';
import { Batcher } from './batcher';
import type { CompiledComponent } from './compiler/component';
import { createConfig, type Config } from './compiler/config';
import type { StoreEvent, StoreInspector, SurfaceSource } from './internals';
import { CallManager } from './runtime/call-manager';
import { isThenable, type Runtime } from './runtime/evaluation';
import { resolveMedia } from './runtime/media';
import type { Outbound } from './runtime/outbound';
import { SecretRegistry } from './secrets/registry';
import { PersistentMap } from './state/persistent-map';
import type { Snapshot } from './state/snapshots';
import { createEmptyState, setSurface, type Surface } from './state/surface';
import { applyUserWrite } from './state/user-write';
import { SurfaceView, type TreeHost } from './tree/surface-view';
import { TurnLog } from './turn-log';
import type { A2uiStoreOptions } from './types';

const MAX_RECENT_ERRORS = 100;

/** One function for all calls, as those with the same predicate in a batch share one pass. */
const hasMedia = (compiled: CompiledComponent): boolean => compiled.hasMedia;

/**
 * Handles a message for the agent. An action is pending until the returned promise settles, and a rejection is
 * reported. For a function call, a rejection fails the call.
 */
export type OutboundHandler = (outbound: Outbound) => unknown;

/** The part of `SurfaceAccess` that depends on whether the store belongs to a conversation. */
export type ResponseHandler = Pick<SurfaceAccess, 'getMetadata' | 'process'>;

/** A store's state, the view of each surface, and their listeners. */
export class StoreCore implements TreeHost, SurfaceSource, StoreInspector {
  state = createEmptyState();
  snapshots = new PersistentMap<Snapshot>();
  /** The version for an error about a surface that does not exist. */
  lastProtocolVersion: ProtocolVersion = 'v0.9';
  /** Set by `createPublicStore`, and replaced by an agent. */
  responseHandler!: ResponseHandler;
  readonly config: Config;
  readonly runtime: Runtime & { locale: string; timeZone: string | undefined };
  readonly batcher = new Batcher(() => this.#flush());
  readonly views = new Map<string, SurfaceView>();
  readonly busySurfaceIds = new Set<string>();
  /** The media URLs that the user has allowed. */
  readonly allowedMediaUrls = new Set<string>();
  readonly secrets = new SecretRegistry();
  readonly turnLog = new TurnLog();
  readonly recentErrors: A2uiError[] = [];
  /** The copies of data that the current batch has made. They may be mutated until it ends. */
  readonly drafts = new Set<Json>();
  readonly #listeners = new Set<() => void>();
  readonly #surfaceListeners = new Map<string, Set<() => void>>();
  readonly #observers = new Set<(event: StoreEvent) => void>();
  #scheduledSurfaceIds: string[] = [];
  #notifiedState = this.state;

  constructor(
    public options: A2uiStoreOptions,
    public handleOutbound: OutboundHandler,
  ) {
    this.config = createConfig(options);
    this.runtime = {
      config: this.config,
      locale: 'en-US',
      timeZone: undefined,
      remainingSteps: 0,
      calls: new CallManager({
        limits: this.config.limits,
        batch: (update) => this.batch(update),
        send: (outbound, onFailure) => this.queueOutbound(outbound, onFailure),
      }),
      surfaceAccess: {
        hasSurface: (surfaceId) => this.state.surfaces.get(surfaceId)?.created === true,
        getMetadata: (agentId) => this.responseHandler.getMetadata(agentId),
        process: (messages, agentId) => this.responseHandler.process(messages, agentId),
        reportError: (error) => this.dispatchError(error, false),
      },
      media: (url) =>
        resolveMedia(url, this.options.mediaOrigins ?? [], this.allowedMediaUrls.has(url), () => {
          this.allowedMediaUrls.add(url);
          this.invalidateWhere(hasMedia);
        }),
    };
  }

  batch<T>(update: () => T): T {
    return this.batcher.run(update);
  }

  readonly queueCallback = (callback: () => void): void => this.batcher.queueCallback(callback);

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  subscribeSurface(surfaceId: string, listener: () => void): () => void {
    const listeners = this.#surfaceListeners.get(surfaceId) ?? new Set();
    this.#surfaceListeners.set(surfaceId, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && !listeners.size) this.#surfaceListeners.delete(surfaceId);
    };
  }

  getSubscribedSurfaceIds(): string[] {
    return [...this.#surfaceListeners.keys()];
  }

  observe(observer: (event: StoreEvent) => void): () => void {
    this.#observers.add(observer);
    return () => void this.#observers.delete(observer);
  }

  emitEvent(event: StoreEvent): void {
    for (const observer of this.#observers) this.queueCallback(() => observer(event));
  }

  getView(surfaceId: string): SurfaceView | undefined {
    return this.views.get(surfaceId);
  }

  /** A new view is empty until the batch ends. */
  getOrCreateView(surfaceId: string): SurfaceView | undefined {
    let view = this.views.get(surfaceId);
    const surface = this.state.surfaces.get(surfaceId);
    if (!view && surface) {
      this.views.set(surfaceId, (view = new SurfaceView(this, surface)));
      view.busy = this.busySurfaceIds.has(surfaceId);
    }
    return view;
  }

  disposeView(surfaceId: string): void {
    const view = this.views.get(surfaceId);
    this.views.delete(surfaceId);
    view?.dispose();
    this.scheduleUpdate(surfaceId);
  }

  scheduleUpdate(surfaceId: string): void {
    if (!this.batcher.isActive) this.batch(() => this.scheduleUpdate(surfaceId));
    else if (this.#scheduledSurfaceIds.at(-1) !== surfaceId) this.#scheduledSurfaceIds.push(surfaceId);
  }

  invalidateWhere(predicate: (compiled: CompiledComponent) => boolean): void {
    this.batch(() => this.views.forEach((view) => view.invalidateWhere(predicate)));
  }

  /** Brings the scheduled views up to date, and queues the listeners of what changed. */
  #flush(): void {
    if (this.drafts.size) this.drafts.clear();
    while (this.#scheduledSurfaceIds.length) {
      const surfaceIds = this.#scheduledSurfaceIds;
      this.#scheduledSurfaceIds = [];
      for (const surfaceId of surfaceIds) {
        const surface = this.state.surfaces.get(surfaceId);
        if (surface) this.getOrCreateView(surfaceId)!.update(surface);
        this.#surfaceListeners.get(surfaceId)?.forEach(this.queueCallback);
      }
    }
    if (this.#notifiedState !== this.state) this.#listeners.forEach(this.queueCallback);
    this.#notifiedState = this.state;
  }

  updateSurface(surfaceId: string, update: (surface: Surface) => Surface): void {
    const surface = this.state.surfaces.get(surfaceId);
    if (!surface) return;
    try {
      const next = update(surface);
      this.state = setSurface(this.state, surfaceId, next);
      this.registerAgentSecrets(next, surface);
      if (next !== surface) this.scheduleUpdate(surfaceId);
    } catch (thrown) {
      this.dispatchError(toA2uiError(thrown, { surfaceId }), false);
    }
  }

  /** A value that the agent wrote at a secret path may have copies in its other output. */
  registerAgentSecrets({ agentData, secrets }: Surface, previous: Surface | undefined): void {
    this.secrets.registerPaths(
      agentData,
      secrets,
      previous?.secrets === secrets ? previous.agentData : undefined,
    );
  }

  writeUserData(surfaceId: string, path: Path, value: Json | undefined): void {
    this.runtime.calls.resetRoundCount();
    this.updateSurface(surfaceId, (surface) => applyUserWrite(surface, path, value, this.config.limits));
  }

  /** Reports an error in a message, through its surface's view if there is one, which removes duplicates. */
  reportSurfaceError(error: A2uiError): void {
    const view = this.getOrCreateView(error.surfaceId ?? '');
    if (view) view.report(error, true, this.state.surfaces.get(view.surface.id));
    else this.dispatchError(error, true);
  }

  dispatchError(error: A2uiError, isForAgent: boolean): void {
    const { surfaceId, severity, message } = error;
    const maskedMessage = this.secrets.matcher?.maskText(message) ?? message;
    const masked = maskedMessage === message ? error : { ...error, message: maskedMessage };
    if (this.recentErrors.push(masked) > MAX_RECENT_ERRORS) this.recentErrors.shift();
    this.emitEvent({ type: 'error', error: masked });
    this.queueCallback(() => (this.options.onError ?? logInDevelopment)(masked));
    if (!isForAgent || severity !== 'error' || surfaceId === undefined) return;
    const protocolVersion = this.state.surfaces.get(surfaceId)?.protocolVersion ?? this.lastProtocolVersion;
    const index = this.turnLog.getComponentIndex(surfaceId, error.componentId);
    this.queueOutbound({
      kind: 'error',
      protocolVersion,
      surfaceId,
      message: serializeError(protocolVersion, error, index),
    });
  }

  sendNow(outbound: Outbound): unknown {
    return this.handleOutbound(outbound);
  }

  /** Sends `outbound` when the batch has ended. */
  queueOutbound(
    outbound: Outbound,
    onFailure = (thrown: unknown): void =>
      this.dispatchError(toA2uiError(thrown, {}, 'TRANSPORT_ERROR'), false),
  ): void {
    this.queueCallback(() => {
      try {
        const result = outbound.signal?.aborted ? undefined : this.sendNow(outbound);
        if (isThenable(result)) result.then(undefined, onFailure);
      } catch (thrown) {
        onFailure(thrown);
      }
    });
  }
}

function logInDevelopment({ code, message, severity, surfaceId, componentId, path }: A2uiError): void {
  if (process.env.NODE_ENV === 'production') return;
  const location = [surfaceId, componentId, path].filter(Boolean).join(' > ');
  console[severity === 'error' ? 'error' : 'warn'](
    '%s',
    `[use-a2ui] ${code}${location && ` in ${location}`}: ${message}`,
  );
}
