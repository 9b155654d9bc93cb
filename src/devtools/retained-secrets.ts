import type { Component, Message } from '../protocol/messages';
import type { Path } from '../protocol/pointer';
import { getCompiledComponent } from '../store/compiler/component';
import { getStoreInspector } from '../store/internals';
import type { SecretMatcher } from '../store/secrets/matcher';
import { ANY_ITEM, mergeSecretPaths } from '../store/secrets/paths';
import { SecretRegistry } from '../store/secrets/registry';
import { createEmptyState } from '../store/state/surface';
import type { A2uiStore } from '../store/types';

/** The template scopes that a relative path may be in, for a component whose position in the tree is unknown. */
const POSSIBLE_SCOPES = Array.from({ length: 7 }, (_, length) => Array<string>(length).fill(ANY_ITEM));
const NO_PATHS: readonly Path[] = [];

/**
 * Extends the store's secret registry to what only the log still has: overwritten values, deleted surfaces, and
 * surfaces with an unknown catalog. The store's compiler decides what is secret.
 */
export class RetainedSecrets {
  readonly #registry = new SecretRegistry();
  readonly #pathsBySurfaceId = new Map<string, readonly Path[]>();
  /** The secret paths with which each message was last searched. */
  readonly #searchedPaths = new WeakMap<Message, readonly Path[]>();
  #previousSurfaces = createEmptyState().surfaces;

  constructor(private readonly store: A2uiStore) {}

  getPaths(surfaceId: string): readonly Path[] {
    return this.#pathsBySurfaceId.get(surfaceId) ?? NO_PATHS;
  }

  getMatcher(): SecretMatcher | undefined {
    this.#registry.registerAll(getStoreInspector(this.store).secrets);
    return this.#registry.matcher;
  }

  /** Adds the secrets of the surfaces that changed since the last call. */
  syncWithStore(): void {
    const { surfaces } = this.store.getState();
    for (const { id, components, secrets, agentData } of surfaces.getChangedSince(this.#previousSurfaces)) {
      const previous = this.#previousSurfaces.get(id);
      const previousPaths = this.getPaths(id);
      if (secrets !== previous?.secrets) this.#addPaths(id, secrets);
      this.addComponents(
        id,
        previous ? components.getChangedSince(previous.components) : components.values(),
      );
      // Data that arrives after its field is found by `addMessageData`.
      if (!previous || previousPaths !== this.getPaths(id))
        this.#registry.registerPaths(agentData, this.getPaths(id));
    }
    this.#previousSurfaces = surfaces;
  }

  /** Adds the secret paths and literals that any of the store's catalogs declares for `components`. */
  addComponents(surfaceId: string, components: readonly Component[]): void {
    const { config } = getStoreInspector(this.store);
    for (const component of components) {
      for (const { id: catalogId } of config.catalogs) {
        // A copy, because the result is cached by the component's identity.
        const { secrets, secretLiterals } = getCompiledComponent({ ...component }, { catalogId }, config);
        this.#registry.registerValue(secretLiterals, undefined, 'value');
        for (const { absolute, path } of secrets)
          this.#addPaths(surfaceId, absolute ? [path] : POSSIBLE_SCOPES.map((scope) => scope.concat(path)));
      }
    }
  }

  /** Adds the values that `message` writes to the secret paths known so far. */
  addMessageData(message: Message): void {
    const paths = this.getPaths(message.surfaceId ?? '');
    if (!paths.length || this.#searchedPaths.get(message) === paths) return;
    this.#searchedPaths.set(message, paths);
    if (message.type === 'createSurface') this.#registry.registerPaths(message.dataModel, paths);
    if (message.type === 'updateDataModel') {
      const data = message.path.reduceRight((value, key) => ({ [key]: value }), message.value);
      this.#registry.registerPaths(data, paths);
    }
  }

  #addPaths(surfaceId: string, paths: readonly Path[]): void {
    this.#pathsBySurfaceId.set(surfaceId, mergeSecretPaths(this.getPaths(surfaceId), paths));
  }
}
