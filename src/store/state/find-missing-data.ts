import type { Shape } from '../../catalog/prop';
import { quoteIdentifier, type A2uiError } from '../../protocol/errors';
import { isArray, isObject, type Json } from '../../protocol/json';
import { asExpression, isExpression } from '../../protocol/normalize-syntax';
import { formatPointer, getAtPath, isIndex, type Path } from '../../protocol/pointer';
import { splitV08Key } from '../../protocol/v0-8-path';
import { getCompiledComponent, type CompiledComponent } from '../compiler/component';
import type { Config } from '../compiler/config';
import { parseDataPath, resolveAbsolutePath, type DataPath } from '../compiler/data-path';
import type { CompiledSlot } from '../compiler/types';
import type { Surface } from './surface';

/** Stands for every item of a template in a path. */
const ANY_ITEM = '*';

/** Matches a string that is an absolute path or Express's `$/path`, and `${path}` or `{{path}}` in any string. */
const PATH_IN_LITERAL = /^\$?(\/[^\s/]\S*)$|\$\{([^\s{}]+)\}|\{\{ ?([^\s{}]+) ?\}\}/;

/** All the rows of one template, or the root of the data model. */
interface RowSet {
  readonly pattern: Path;
  readonly items: readonly Json[];
  readonly allowsItemPaths: boolean;
  readonly componentIds: Set<string>;
}

/** Whether an input or an action's response writes to `path`, or unless `isExact`, to its ancestor or inside it. */
type InputMatcher = (path: Path, isExact?: boolean) => boolean;

interface Instance {
  readonly compiled: CompiledComponent;
  readonly rows: RowSet;
  readonly depth: number;
}

/** Finds displayed bindings, templates and action contexts whose path has no data in any row, and no input. */
export function findMissingData(surface: Surface, config: Config): A2uiError[] {
  const instances = collectInstances(surface, config);
  const isInputPath = createInputMatcher(surface, config, instances);
  const errors = new Map<string, A2uiError>();

  for (const { compiled, rows } of instances) {
    const report = (severity: A2uiError['severity'], path: string, message: string): void => {
      const componentId = compiled.component.id;
      const error: A2uiError = {
        code: 'DATA_ERROR',
        severity,
        message,
        surfaceId: surface.id,
        componentId,
        path,
      };
      const key = JSON.stringify([componentId, message]);
      if (!errors.has(key)) errors.set(key, error);
    };
    const checkRead = (reference: DataPath, path: string, allowsMissingData: boolean): void => {
      if (hasData(reference, rows, surface.data)) return;
      const pointer = quoteIdentifier(formatPointer(reference.path).slice(reference.absolute ? 0 : 1));
      if (isItemPath(reference, rows, surface.data)) {
        const message = `The path ${pointer} was read from the template item. Omit the leading "/".`;
        if (surface.protocolVersion !== 'v0.8') report('warning', path, message);
      } else if (isDottedPath(reference, rows, surface.data)) {
        report('error', path, `The path ${pointer} has no data. Separate its keys with "/", as in "/a/b/0".`);
      } else if (!allowsMissingData && !isInputPath(resolveAbsolutePath(reference, rows.pattern))) {
        report(
          'error',
          path,
          `The path ${pointer} has no data. ${suggestFix(reference, rows, surface.data)}`,
        );
      }
    };

    for (const { reference, path, allowsMissingData } of compiled.reads)
      checkRead(reference, path, allowsMissingData);
    const shape = compiled.definition?.props ?? {};
    for (const [name, { type, modifiers }] of Object.entries(shape)) {
      const value = compiled.component[name];
      if (isUnboundPath(value, rows, surface.data, isInputPath)) {
        const message = `The prop "${name}" is a literal string that names a path in the data model. Use a binding or formatString.`;
        report('error', `/${name}`, message);
      }
      const context = type.kind === 'action' && getAtPath(value, ['event', 'context']);
      for (const [key, field] of Object.entries(isObject(context) ? context : {})) {
        if (!hasUnboundField(field, rows, surface.data, isInputPath)) continue;
        const binding = surface.protocolVersion === '1.0' ? '{ "@path" }' : '{ "path" }';
        const message = `The context field ${quoteIdentifier(key)} is a literal that names a data path, so the action sends the path and not its value. Use ${binding}.`;
        report('error', `/${name}/event/context${formatPointer([key])}`, message);
      }
      if (type.kind === 'array' && !modifiers.optional && isArray(value) && !value.length && isInput(shape))
        report(
          'warning',
          `/${name}`,
          `The prop "${name}" is an empty array, so the user has nothing to select.`,
        );
    }
    for (const slot of compiled.slots) {
      if (!slot.list) continue;
      checkRead(slot.list, slot.path, false);
      const value = getTemplateValues(slot, rows, surface.data).values.find(
        (item) => item != null && !isArray(item),
      );
      if (value === undefined || (isObject(value) && surface.protocolVersion === 'v0.8')) continue;
      const severity = isObject(value) && slot.overObject ? 'warning' : 'error';
      report(severity, slot.path, `Invalid template data: expected array, received ${typeof value}.`);
    }
  }
  return [...errors.values()];
}

/** A component whose binding is optional, such as a table with its selection, also displays data. */
function isInput(shape: Shape): boolean {
  return Object.values(shape).some(({ type, modifiers }) => type.kind === 'binding' && !modifiers.optional);
}

function hasData({ absolute, path }: DataPath, rows: RowSet, data: Json): boolean {
  return (absolute ? [data] : rows.items).some((item) => getAtPath(item, path) !== undefined);
}

/** Whether `value` is a literal that was meant as a binding. Without data at its path, it is ordinary text. */
function isUnboundPath(
  value: Json | undefined,
  rows: RowSet,
  data: Json,
  isInputPath: InputMatcher,
): boolean {
  const match = typeof value === 'string' && !value.includes('`') && PATH_IN_LITERAL.exec(value);
  if (!match) return false;
  const [, barePath, dollarPath, bracePath] = match;
  const reference = parseDataPath((barePath ?? dollarPath ?? bracePath)!);
  if (
    isDottedPath(reference, rows, data) ||
    hasData(reference, rows, data) ||
    isItemPath(reference, rows, data)
  )
    return true;
  // A bare path may be a placeholder, such as "/path/to/file" in an input that is bound to "/path".
  return !barePath && isInputPath(resolveAbsolutePath(reference, rows.pattern));
}

/** Whether a field of an action's context contains a literal that was meant as a binding, at any depth. */
function hasUnboundField(
  value: Json | undefined,
  rows: RowSet,
  data: Json,
  isInputPath: InputMatcher,
): boolean {
  if (typeof value === 'string') {
    // A route such as "/settings" may also be a data path, so a bare path must be exactly that of an input.
    return value[0] === '/'
      ? isInputPath(parseDataPath(value).path, true)
      : isUnboundPath(value, rows, data, isInputPath);
  }
  if (typeof value !== 'object' || value === null || isExpression(value)) return false;
  // In 1.0, the binding syntax of v0.9 is a literal object.
  const pointer = isObject(value) && asExpression(value)?.['@path'];
  if (pointer) return isUnboundPath(`\${${pointer as string}}`, rows, data, isInputPath);
  return Object.values(value).some((member) => hasUnboundField(member, rows, data, isInputPath));
}

/** Whether `reference` has data when its keys are read in dot or bracket notation, as in `/user.name`. */
function isDottedPath(reference: DataPath, rows: RowSet, data: Json): boolean {
  return hasData({ ...reference, path: reference.path.flatMap(splitV08Key) }, rows, data);
}

/** Whether `reference` is an absolute path that only the template items have. */
function isItemPath(reference: DataPath, rows: RowSet, data: Json): boolean {
  if (!rows.allowsItemPaths || !reference.absolute || hasData(reference, rows, data)) return false;
  return hasData({ ...reference, absolute: false }, rows, data);
}

function suggestFix(reference: DataPath, rows: RowSet, data: Json): string {
  if (reference.absolute || !rows.pattern.length) return 'Send it with updateDataModel, or correct the path.';
  if (hasData({ ...reference, absolute: true }, rows, data))
    return 'The root has it: start the path with "/".';
  return `It is relative to the items of ${quoteIdentifier(formatPointer(rows.pattern.slice(0, -1)))}, and no item has it.`;
}

function getTemplateValues(
  { list }: CompiledSlot,
  rows: RowSet,
  data: Json,
): { pattern: Path; values: (Json | undefined)[] } {
  const reference = isItemPath(list!, rows, data) ? { ...list!, absolute: false } : list!;
  const values = (reference.absolute ? [data] : rows.items).map((item) => getAtPath(item, reference.path));
  return { pattern: [...resolveAbsolutePath(reference, rows.pattern), ANY_ITEM], values };
}

/** Lists each rendered component once for each template that it is in. Stops where the tree would exceed a limit. */
function collectInstances(surface: Surface, config: Config): Instance[] {
  const { maxDepth, maxNodes } = config.limits;
  const instances: Instance[] = [];
  let nodeCount = 0;
  const addInstance = (id: string, rows: RowSet, depth: number): void => {
    const component = surface.components.get(id);
    if (
      !component ||
      rows.componentIds.has(id) ||
      depth > maxDepth ||
      (nodeCount += rows.items.length) > maxNodes
    )
      return;
    rows.componentIds.add(id);
    instances.push({ compiled: getCompiledComponent(component, surface, config), rows, depth });
  };

  const rootRows = {
    pattern: [],
    items: [surface.data],
    allowsItemPaths: false,
    componentIds: new Set<string>(),
  };
  addInstance(surface.root, rootRows, 1);
  for (const { compiled, rows, depth } of instances) {
    for (const slot of compiled.slots) {
      let childRows = rows;
      if (slot.list) {
        if (nodeCount > maxNodes) continue;
        const { pattern, values } = getTemplateValues(slot, rows, surface.data);
        const items = values.flatMap((value) =>
          isArray(value) || (slot.overObject && isObject(value)) ? (Object.values(value) as Json[]) : [],
        );
        childRows = { pattern, items, allowsItemPaths: slot.overObject === true, componentIds: new Set() };
      }
      if (childRows.items.length) for (const id of slot.ids) addInstance(id, childRows, depth + 1);
    }
  }
  return instances;
}

function createInputMatcher(surface: Surface, config: Config, instances: readonly Instance[]): InputMatcher {
  const toKeys = (path: Path): string[] => {
    let key = '';
    return [key, ...path.map((segment) => (key += `/${isIndex(segment) ? ANY_ITEM : segment}`))];
  };
  const [inputKeys, ancestorKeys] = [new Set<string>(), new Set<string>()];
  const addInputs = ({ bindings, actions }: CompiledComponent, pattern: Path | undefined): void => {
    for (const reference of [
      ...bindings.map((binding) => binding.reference),
      ...actions.map((action) => action.responsePath),
    ]) {
      if (!reference || !(pattern ?? reference.absolute)) continue;
      const keys = toKeys(resolveAbsolutePath(reference, pattern ?? []));
      inputKeys.add(keys.at(-1)!);
      for (const key of keys) ancestorKeys.add(key);
    }
  };
  for (const { compiled, rows } of instances) addInputs(compiled, rows.pattern);
  // An input in a template that has no rows yet can still write to an absolute path.
  for (const component of surface.components.values())
    addInputs(getCompiledComponent(component, surface, config), undefined);
  return (path, isExact) => {
    const keys = toKeys(path);
    if (isExact) return inputKeys.has(keys.at(-1)!);
    return ancestorKeys.has(keys.at(-1)!) || keys.some((key) => inputKeys.has(key));
  };
}
