import type { Json } from '../../protocol/json';
import { SURFACE_ID_PLACEHOLDER } from '../options';

const PLACEHOLDER = new RegExp(String.raw`^(\W*${SURFACE_ID_PLACEHOLDER}\W*)?$`);

const normalizeName = (rawName: Json | undefined): string => {
  const name = typeof rawName === 'string' || typeof rawName === 'number' ? String(rawName) : '';
  return PLACEHOLDER.test(name) ? SURFACE_ID_PLACEHOLDER : name;
};

/** Maps the names that a model gives to surfaces to the ids that are sent. */
export class SurfaceIds {
  /** The latest surface's id, if the model has only referred to it by the placeholder. */
  unnamedId: string | undefined;
  readonly #aliases = new Map<string, string>();
  /** During a repair: the surfaces that had errors, and those not yet matched to a name in the new reply. */
  #repair: { invalidIds: ReadonlySet<string>; unclaimedIds: string[] } | undefined;

  constructor(private readonly policy: string | (() => string) | undefined) {}

  /** Returns the id that an update refers to. The surface may not exist. */
  resolveId(rawName: Json | undefined): string {
    const name = normalizeName(rawName);
    return typeof this.policy === 'string' ? this.policy : (this.#aliases.get(name) ?? name);
  }

  /** Returns the id for a surface that the model creates. */
  assignId(rawName: Json | undefined): string {
    const name = normalizeName(rawName);
    return this.bindName(name, this.#claimRepairedId(name) ?? this.#createId(name));
  }

  bindName(rawName: Json | undefined, id: string): string {
    const name = normalizeName(rawName);
    this.unnamedId = name === SURFACE_ID_PLACEHOLDER ? id : undefined;
    // An update with no surface id refers to the latest surface.
    this.#aliases.set(name, id).set(SURFACE_ID_PLACEHOLDER, id);
    return id;
  }

  get isFixed(): boolean {
    return typeof this.policy === 'string';
  }

  get isRepairing(): boolean {
    return this.#repair !== undefined;
  }

  isPlaceholder(rawName: Json | undefined): boolean {
    return !this.#repair && normalizeName(rawName) === SURFACE_ID_PLACEHOLDER;
  }

  beginRepair(invalidIds: ReadonlySet<string>): void {
    this.#repair = { invalidIds, unclaimedIds: [...invalidIds] };
    const [first] = invalidIds;
    if (first) this.#aliases.set(SURFACE_ID_PLACEHOLDER, first);
  }

  #createId(name: string): string {
    if (this.policy !== undefined) return typeof this.policy === 'string' ? this.policy : this.policy();
    return name === SURFACE_ID_PLACEHOLDER ? crypto.randomUUID() : name;
  }

  #claimRepairedId(name: string): string | undefined {
    if (!this.#repair) return undefined;
    const { invalidIds, unclaimedIds } = this.#repair;
    const aliasedId = this.#aliases.get(name);
    const isKnown = name !== SURFACE_ID_PLACEHOLDER && (aliasedId !== undefined || invalidIds.has(name));
    const id = isKnown ? (aliasedId ?? name) : unclaimedIds[0];
    this.#repair.unclaimedIds = unclaimedIds.filter((other) => other !== id);
    return id;
  }
}
