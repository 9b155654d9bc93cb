import { quoteIdentifier, type A2uiError } from '../protocol/errors';
import { isArray, isObject, type Json } from '../protocol/json';
import { formatPointer, parsePointer, getAtPath, type Path } from '../protocol/pointer';
import type { Config } from '../store/compiler/config';
import { asExpression } from '../protocol/normalize-syntax';
import { parseTemplate } from '../store/compiler/parse-template';
import { getCompiledComponent, type CompiledComponent } from '../store/compiler/component';
import { resolveAbsolutePath, parseDataPath } from '../store/compiler/data-path';
import type { Surface } from '../store/state/surface';

/** A path segment that matches every index of an array. */
const ANY_INDEX = '*';

interface ReachableComponent {
  readonly compiled: CompiledComponent;
  /** The data path of the enclosing template's item. */
  readonly scope: Path;
  /** An ancestor has both children and an event, so it may be a form that sends the values of its inputs itself. */
  readonly isInForm: boolean;
}

function findReachableComponents(surface: Surface, config: Config): ReachableComponent[] {
  const queue = new Map([[surface.root, { scope: [] as Path, isInForm: false }]]);
  const reachable: ReachableComponent[] = [];
  for (const [id, { scope, isInForm }] of queue) {
    const component = surface.components.get(id);
    if (!component) continue;
    const compiled = getCompiledComponent(component, surface, config);
    reachable.push({ compiled, scope, isInForm });
    for (const { ids, list, single } of compiled.slots) {
      const context = {
        scope: list ? [...resolveAbsolutePath(list, scope), ANY_INDEX] : scope,
        isInForm: isInForm || (!single && compiled.actions.some(({ name }) => name)),
      };
      for (const childId of ids) if (!queue.has(childId)) queue.set(childId, context);
    }
  }
  return reachable;
}

/** Returns the JSON Pointers that `value` reads, at any depth. */
function findPointers(value: Json | undefined, config: Config): string[] {
  if (isArray(value)) return value.flatMap((item) => findPointers(item, config));
  if (isObject(value)) {
    const pointer = asExpression(value)?.['@path'];
    return typeof pointer === 'string' ? [pointer] : findPointers(Object.values(value) as Json[], config);
  }
  if (typeof value !== 'string' || !value.includes('${')) return [];
  try {
    return findPointers(parseTemplate(value, config.limits).filter(isObject), config);
  } catch {
    // The store reports the syntax error if the string is used as a template.
    return [];
  }
}

/** Returns a warning for each input whose value no action sends to the agent. */
export function findUnsentInputs(surface: Surface, config: Config): A2uiError[] {
  const components = findReachableComponents(surface, config);
  const [sentPaths, displayedPaths] = [new Set<string>(), new Set<string>()];
  let hasEvents = false;
  for (const { compiled, scope } of components) {
    const addPaths = (paths: Set<string>, value: Json | undefined): void => {
      for (const pointer of findPointers(value, config))
        paths.add(formatPointer(resolveAbsolutePath(parseDataPath(pointer), scope)));
    };
    for (const { path } of compiled.actions)
      addPaths(sentPaths, getAtPath(compiled.component, parsePointer(path)));
    hasEvents ||= compiled.actions.some(({ name }) => name);
    if (compiled.bindings.length === 0 && compiled.actions.length === 0)
      addPaths(displayedPaths, compiled.component);
  }
  const containsPath = (paths: Set<string>, path: Path): boolean =>
    paths.has('/') || path.some((_, index) => paths.has(formatPointer(path.slice(0, index + 1))));

  return components
    .filter(({ isInForm }) => !isInForm)
    .flatMap(({ compiled, scope }) =>
      compiled.bindings.flatMap(({ path, reference }): A2uiError | [] => {
        // A component is not an input just because it has an optional binding, such as a table's selection.
        if (path !== '/value' && getAtPath(compiled.component, parsePointer(path)) === undefined) return [];
        const target = reference && resolveAbsolutePath(reference, scope);
        // On a surface with no events, an input may only drive another component, such as a preview.
        if (
          target &&
          (containsPath(sentPaths, target) ||
            (hasEvents ? surface.sendDataModel : containsPath(displayedPaths, target)))
        )
          return [];
        const pointer =
          target &&
          quoteIdentifier(
            formatPointer(target.includes(ANY_INDEX) ? target.slice(0, target.indexOf(ANY_INDEX)) : target),
          );
        const message = pointer
          ? `No action sends this input's value. Add a binding to ${pointer} to the context of ${hasEvents ? "the form's button" : 'a new button'}.`
          : "This input is not bound, so no action can send its value. Bind it to a path, and add that binding to a button's context.";
        return {
          code: 'INTEGRITY_ERROR',
          severity: 'warning',
          message,
          surfaceId: surface.id,
          componentId: compiled.component.id,
          path,
        };
      }),
    );
}
