import type { A2uiError } from '../../protocol/errors';
import { shallowEqualArrays, type Json } from '../../protocol/json';
import type { Component } from '../../protocol/messages';
import { getAtPath, parsePointer } from '../../protocol/pointer';
import type { Surface } from '../state/surface';
import { EMPTY_LIST } from './node-snapshot';

interface ErrorEntry {
  readonly error: A2uiError;
  /** The version of the component that had the error. A newer version may have fixed it. */
  component: Component | undefined;
  /** For a rejected data write: the value that it failed to replace. */
  targetValue: Json | undefined;
  /** An error in a message. It applies until `component` or `targetValue` changes. */
  isMessageError: boolean;
  /** How many sources have the error now. */
  sourceCount: number;
}

const isWriteError = ({ code, componentId, path }: A2uiError): boolean =>
  code === 'DATA_ERROR' && componentId === undefined && path !== undefined;

const getTargetValue = (error: A2uiError, surface: Surface): Json | undefined =>
  isWriteError(error) ? getAtPath(surface.agentData, parsePointer(error.path!)) : undefined;

/** Errors with the same key are one error. The count in a limit error may grow with every update, so it is ignored. */
function getErrorKey({ code, message, componentId, path }: A2uiError): string {
  const text = code.endsWith('LIMIT_EXCEEDED') ? message.replace(/[\d,]+/g, '') : message;
  return JSON.stringify([code, text, componentId, path]);
}

/** The errors of one surface, deduplicated across rows and updates. */
export class ErrorLog {
  /** Includes errors that no longer apply, so that one that recurs on every keystroke is dispatched only once. */
  readonly #entries = new Map<string, ErrorEntry>();
  readonly #entriesBySource = new Map<object, ErrorEntry[]>();
  #activeErrors: readonly A2uiError[] = EMPTY_LIST;
  #isDirty = false;
  #hasWriteErrors = false;
  #previousSurface: Surface | undefined;

  constructor(private readonly maxEntries: number) {}

  /** Records an error in a message. Returns it if it should be dispatched: it is new, or belongs to no component. */
  addMessageError(error: A2uiError, surface: Surface): A2uiError | undefined {
    const [entry, isNew] = this.#upsertEntry(error, surface);
    this.#isDirty ||= !entry.isMessageError;
    entry.isMessageError = true;
    return isNew || !entry.component ? entry.error : undefined;
  }

  /**
   * Replaces the errors of `source`, such as a node. Returns those that should be dispatched: the new ones and,
   * with `includeRecurring`, those that had been resolved.
   */
  setSourceErrors(
    source: object,
    errors: readonly A2uiError[],
    surface: Surface,
    includeRecurring = false,
  ): A2uiError[] {
    const previousEntries = this.#entriesBySource.get(source) ?? [];
    const errorsToDispatch: A2uiError[] = [];
    const entries = errors.map((error) => {
      const [entry, isNew] = this.#upsertEntry(error, surface);
      const wasResolved = !entry.sourceCount++ && !entry.isMessageError;
      this.#isDirty ||= wasResolved;
      if (isNew || (includeRecurring && wasResolved)) errorsToDispatch.push(entry.error);
      return entry;
    });
    for (const entry of previousEntries) if (!--entry.sourceCount) this.#isDirty = true;
    if (entries.length) this.#entriesBySource.set(source, entries);
    else this.#entriesBySource.delete(source);
    return errorsToDispatch;
  }

  hasErrorsFrom(source: object): boolean {
    return this.#entriesBySource.has(source);
  }

  /** Forgets every error of a component, as after a change of catalog. */
  clearMessageErrors(): void {
    for (const entry of this.#entries.values()) entry.isMessageError = false;
    this.#isDirty = true;
  }

  #upsertEntry(error: A2uiError, surface: Surface): [entry: ErrorEntry, isNew: boolean] {
    const key = getErrorKey(error);
    const component = error.componentId === undefined ? undefined : surface.components.get(error.componentId);
    const targetValue = getTargetValue(error, surface);
    const existing = this.#entries.get(key);
    if (existing) {
      if (existing.component !== component || existing.targetValue !== targetValue) {
        Object.assign(existing, { component, targetValue, isMessageError: false });
        this.#isDirty = true;
      }
      return [existing, false];
    }
    const entry = {
      error: { ...error, surfaceId: surface.id },
      component,
      targetValue,
      isMessageError: false,
      sourceCount: 0,
    };
    this.#hasWriteErrors ||= isWriteError(error);
    this.#entries.set(key, entry);
    if (this.#entries.size > this.maxEntries) this.#entries.delete(this.#entries.keys().next().value!);
    return [entry, true];
  }

  /** Returns the errors that apply to `surface`. The array keeps its identity until they change. */
  getActiveErrors(surface: Surface): readonly A2uiError[] {
    const previous = this.#previousSurface;
    this.#previousSurface = surface;
    const hasDataChanged = this.#hasWriteErrors && surface.agentData !== previous?.agentData;
    if (!this.#isDirty && !hasDataChanged && surface.components === previous?.components)
      return this.#activeErrors;
    this.#isDirty = false;
    const errors = [...this.#entries.values()]
      .filter(
        ({ error, component, targetValue, isMessageError, sourceCount }) =>
          (isMessageError || sourceCount > 0) &&
          (!component || component === surface.components.get(component.id)) &&
          targetValue === getTargetValue(error, surface),
      )
      .map(({ error }) => error);
    if (!shallowEqualArrays(errors, this.#activeErrors)) this.#activeErrors = errors;
    return this.#activeErrors;
  }
}
