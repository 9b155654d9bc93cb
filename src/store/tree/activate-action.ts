import type { JsonObject } from '../../protocol/json';
import { formatPointer } from '../../protocol/pointer';
import type { CompiledAction } from '../compiler/types';
import { createConstantResolver } from '../compiler/compile-context';
import { dispatchAction } from '../runtime/dispatch-action';
import { findFieldsByPaths, findFieldsToValidate, getBoundPaths, isField, isInvalid } from './fields';
import type { ViewNode } from './node';
import { isError } from './node-snapshot';
import { flattenTree } from './traverse';

type ContextEntries = CompiledAction['context'];

/** Handles a call of an action prop. `payload` is added to the action's context. */
export function activateAction(node: ViewNode, action: CompiledAction, payload: JsonObject = {}): void {
  const entries = Object.entries(payload).map(
    ([key, value]) => [key, createConstantResolver(value)] as const,
  );
  // Each payload is a separate request, so that a click on one table row does not block the other rows.
  const pendingKey = entries.length ? action.path + JSON.stringify(payload) : action.path;
  validateAndDispatch(node, action, { entries, pendingKey, formFields: [] });
}

/** Validates the fields under `node`, and dispatches `action` with their bound values added to its context. */
export function submitDescendants(node: ViewNode, action: CompiledAction): void {
  const formFields = getDescendantFields(node);
  // Values are read by path, like the agent's own bindings, so that secrets are redacted and edits count as sent.
  const entries: ContextEntries = formFields
    .flatMap(getBoundPaths)
    .map((path) => [formatPointer(path).slice(1), (evaluation) => evaluation.read({ absolute: true, path })]);
  validateAndDispatch(node, action, { entries, pendingKey: action.path, formFields });
}

export const getDescendantFields = (node: ViewNode): ViewNode[] => flattenTree(node).slice(1).filter(isField);

function validateAndDispatch(
  node: ViewNode,
  action: CompiledAction,
  {
    entries,
    pendingKey,
    formFields,
  }: { entries: ContextEntries; pendingKey: string; formFields: ViewNode[] },
): void {
  const { view } = node;
  if (node.disposed || view.busy) return;
  const state = node.getControlState();
  if (state.pendingActions.has(pendingKey)) return;
  view.focusedNode = node;
  view.setBlockedButton(undefined);

  const fields = [...formFields, ...findFieldsToValidate(node, action)];
  if (isInvalid(node)) return showErrors(node, [...findFieldsByPaths(view.root, node.reads), ...fields]);
  if (fields.some(isInvalid)) return showErrors(node, fields);
  // A button's checks fail again when the agent clears the form, which is not an error to display.
  if (!isField(node)) state.showsChecks = false;

  state.pendingActions.add(pendingKey);
  const clearPending = (): void => {
    state.pendingActions.delete(pendingKey);
    view.invalidateComponentInstances(node);
  };
  const promise = dispatchAction(node, { ...action, context: [...entries, ...action.context] });
  if (!promise) return clearPending();
  view.invalidateComponentInstances(node);
  void promise.then(clearPending);
}

/**
 * Displays the failed checks of `node` and `fields`, and focuses the first invalid field that is mounted. If none is
 * mounted, `node` displays their errors.
 */
function showErrors(node: ViewNode, fields: readonly ViewNode[]): void {
  const { host, root } = node.view;
  const invalidFields = new Set(fields.filter(isInvalid));
  host.batch(() => {
    for (const control of [node, ...fields]) control.showChecks();
    host.queueCallback(() => {
      if (flattenTree(root).some((field) => invalidFields.has(field) && field.control?.focus())) return;
      const checks = [...invalidFields].flatMap((field) => field.getSnapshot().checks.filter(isError));
      // The rows of a table repeat the same message.
      const checksByMessage = new Map(checks.map((check) => [check.message, check]));
      if (checks.length > 0) node.view.setBlockedButton({ node, checks: [...checksByMessage.values()] });
    });
  });
}
