import { quoteIdentifier, type A2uiError } from '../../protocol/errors';
import { DUPLICATE_ID_WARNING } from '../../protocol/fields';
import type { Component } from '../../protocol/messages';
import type { Config } from '../../store/compiler/config';
import { addMessagePath } from '../describe-errors';
import { findMessageErrors, getErrorKey } from '../validate';
import type { WriteOptions } from './message-sink';
import type { SurfaceTracker } from './surface-tracker';

interface SurfaceLog {
  /** The components that this reply wrote. */
  readonly writtenIds: Set<string>;
  /** The components that were lost to an error that has been reported. */
  readonly lostIds: Set<string>;
  readonly locations: Map<string, WriteOptions>;
}

/** Reports each error of a reply once, and runs the end-of-turn check on the surfaces that the reply wrote. */
export class ErrorReporter {
  readonly #logs = new Map<string, SurfaceLog>();
  readonly #reportedKeys = new Set<string>();
  /** The component ids so far of the JSON message that is being read, and the index of the last one. */
  #currentMessage = { ids: new Set<string>(), lastIndex: -1 };

  constructor(
    private readonly config: Config,
    private readonly tracker: SurfaceTracker,
    private readonly onError: (error: A2uiError) => void,
  ) {}

  /** `line` and `componentIndex` locate where the model wrote the error's component. */
  report(error: A2uiError, { line, componentIndex }: WriteOptions = {}): void {
    const key = getErrorKey(error);
    if (this.#reportedKeys.has(key)) return;
    this.#reportedKeys.add(key);
    this.onError(
      addMessagePath(line ? { ...error, message: `Line ${line}: ${error.message}` } : error, componentIndex),
    );
  }

  addWrittenComponents(
    surfaceId: string,
    components: readonly Component[],
    location: WriteOptions = {},
  ): void {
    const { writtenIds, locations } = this.#getLog(surfaceId);
    for (const { id } of components) {
      writtenIds.add(id);
      locations.set(id, location);
    }
    if (components[0]) this.#checkUniqueId(surfaceId, components[0].id, location);
  }

  addLostComponent(surfaceId: string | undefined, componentId: string): void {
    if (surfaceId !== undefined) this.#getLog(surfaceId).lostIds.add(componentId);
  }

  /** A model may spread one surface over several blocks, so this waits for the end of the reply. */
  checkSurfaces(): void {
    // Each of the surface's messages was within the size limit, but their sum may not be.
    const config = { ...this.config, limits: { ...this.config.limits, maxMessageBytes: Infinity } };
    for (const [surfaceId, { writtenIds, lostIds, locations }] of this.#logs) {
      const surface = this.tracker.get(surfaceId);
      if (!surface) continue;
      const { sendDataModel, data: dataModel } = surface;
      const createSurface = {
        surfaceId,
        sendDataModel,
        components: [...surface.components.values()],
        dataModel,
      };
      const lostNames = new Set(
        lostIds
          .values()
          .filter((id) => !surface.components.has(id))
          .map(quoteIdentifier),
      );
      // The children of a lost component are unreachable only because of the error that lost it.
      const checkedIds = lostNames.size > 0 ? new Set<string>() : writtenIds;
      for (const error of findMessageErrors({ version: '1.0', createSurface }, config, checkedIds)) {
        const isAboutLostComponent =
          error.code === 'INTEGRITY_ERROR' && lostNames.has(/"[^]*?"/.exec(error.message)?.[0] ?? '');
        const isFromEarlierTurn =
          error.severity === 'warning' && error.componentId && !writtenIds.has(error.componentId);
        if (!isAboutLostComponent && !isFromEarlierTurn)
          this.report(error, locations.get(error.componentId ?? ''));
      }
    }
  }

  /** Forgets what was reported, so that an error that the next attempt does not fix is reported again. */
  reset(): void {
    this.#reportedKeys.clear();
    for (const { lostIds } of this.#logs.values()) lostIds.clear();
  }

  /** A repair may replace valid components, which become unreachable, so only those with errors stay checked. */
  beginRepair(errors: readonly A2uiError[]): void {
    for (const { writtenIds } of this.#logs.values()) writtenIds.clear();
    for (const { surfaceId = '', componentId = '' } of errors)
      this.#logs.get(surfaceId)?.writtenIds.add(componentId);
  }

  /** Components are emitted one by one, so the renderer cannot detect a duplicate id in the model's message. */
  #checkUniqueId(surfaceId: string, componentId: string, location: WriteOptions): void {
    const { componentIndex } = location;
    if (componentIndex === undefined) return;
    const { lastIndex, ids: previousIds } = this.#currentMessage;
    const ids = componentIndex > lastIndex ? previousIds : new Set<string>();
    const message = DUPLICATE_ID_WARNING;
    if (ids.has(componentId))
      this.report(
        { code: 'VALIDATION_FAILED', severity: 'warning', message, surfaceId, componentId },
        location,
      );
    this.#currentMessage = { ids: ids.add(componentId), lastIndex: componentIndex };
  }

  #getLog(surfaceId: string): SurfaceLog {
    const log = this.#logs.get(surfaceId) ?? {
      writtenIds: new Set(),
      lostIds: new Set(),
      locations: new Map(),
    };
    this.#logs.set(surfaceId, log);
    return log;
  }
}
