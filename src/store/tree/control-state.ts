import { deepEqual, isArray } from '../../protocol/json';

const isEmptyValue = (value: unknown): boolean => (isArray(value) ? !value.length : !value);

/** What the user has done with one component in one row. It outlives the node, which reparenting replaces. */
export class ControlState {
  /** Whether failed checks are displayed. */
  showsChecks = false;
  /** Set while the text in the input is not a valid value. */
  inputError: string | undefined;
  /** The keys of the actions that are in flight. */
  readonly pendingActions = new Set<string>();
  /** The values of `useA2uiState`, by key. */
  readonly uiState = new Map<string, unknown>();
  /** The last value that the user entered, by prop path. */
  readonly #userValues = new Map<string, unknown>();
  /** For a binding with no data path: the agent's literal, by prop path. */
  readonly #literals = new Map<string, unknown>();

  constructor(readonly componentType: string | undefined) {}

  setUserValue(propPath: string, value: unknown): void {
    this.#userValues.set(propPath, value);
  }

  /** Returns the value of a binding with no data path: the user's, until the agent sends a different `literal`. */
  resolveLocalValue(propPath: string, literal: unknown): unknown {
    if (!this.#literals.has(propPath) || !deepEqual(this.#literals.get(propPath), literal)) {
      this.#literals.set(propPath, literal);
      this.#userValues.delete(propPath);
    }
    return this.getLocalValue(propPath);
  }

  getLocalValue(propPath: string): unknown {
    return (this.#userValues.has(propPath) ? this.#userValues : this.#literals).get(propPath);
  }

  /**
   * Updates `showsChecks` for a bound `value` that the user did not enter here. An invalid one shows its error at
   * once. An empty one that replaces the user's is a form reset, which hides errors again.
   */
  observeValue(propPath: string, value: unknown, hasFailedChecks: boolean): void {
    if (this.#userValues.has(propPath) && deepEqual(this.#userValues.get(propPath), value)) return;
    const wasEdited = this.#userValues.delete(propPath);
    if (!isEmptyValue(value)) this.showsChecks ||= hasFailedChecks;
    else if (wasEdited) this.showsChecks = false;
  }
}
