import type { CatalogDefinition } from '../../catalog/define';
import type { PropType } from '../../catalog/prop';
import { quoteIdentifier } from '../../protocol/errors';
import type { A2uiVersion } from '../options';
import { getParameters, type Parameter } from './parameters';
import type { ContainerNode, ExpressNode } from './syntax-tree';

export interface BoundArguments {
  readonly values: Map<string, ExpressNode>;
  /** The arguments that are checks or lists of checks, which have no position. */
  readonly checks: ExpressNode[];
  readonly errors: { node: ExpressNode; message: string }[];
}

/** Follows a variable to its value, if it has one yet. */
type Resolve = (node: ExpressNode) => ExpressNode;

/** The number of arguments read beyond a signature's length. The bound keeps repeated binding linear. */
const MAX_EXTRA_ARGUMENTS = 32;

function isPlaceholder(node: ExpressNode): boolean {
  if (node.type === 'variable') return node.name === '_';
  return node.type === 'invalid' || (node.type === 'literal' && node.value === null);
}

function isCheckArgument(node: ExpressNode, resolve: Resolve): boolean {
  return (node.type === 'list' && node.items[0] ? resolve(node.items[0]) : node).type === 'check';
}

function getKind([, { type }]: Parameter): PropType['kind'] {
  return type.kind === 'binding' ? type.value.type.kind : type.kind;
}

/** An optional enum is skipped if `node` cannot be its value and can only be meant for one later parameter. */
function findParameterIndex(
  parameters: readonly Parameter[],
  index: number,
  node: ExpressNode,
  isLast: boolean,
): number {
  const isOptionalEnum = (parameter?: Parameter): boolean =>
    parameter?.[1].type.kind === 'enum' && parameter[1].modifiers.optional === true;
  let next = index;
  while (isOptionalEnum(parameters[next])) next++;
  const kinds = parameters.slice(next).map(getKind);
  if (node.type === 'call') return kinds[0] === 'action' ? next : index;
  if (node.type === 'list' || node.type === 'path') return kinds[0] === 'array' ? next : index;
  const isNumber = node.type === 'literal' && typeof node.value === 'number';
  // `weight` competes only if the component has no other numeric parameter.
  const numberCount = parameters
    .slice(next)
    .filter(([name]) => name !== 'weight')
    .map(getKind)
    .filter((kind) => kind === 'number').length;
  return isNumber && isLast && kinds[0] === 'number' && numberCount <= 1 ? next : index;
}

/** Matches the arguments of `call` to `parameters`, and does not check keyword names. */
export function bindArguments(
  call: ContainerNode,
  parameters: readonly Parameter[],
  resolve: Resolve,
  extractsChecks = false,
): BoundArguments {
  const bound: BoundArguments = { values: new Map(), checks: [], errors: [] };
  const items = call.items.slice(0, parameters.length + MAX_EXTRA_ARGUMENTS).filter((item) => {
    const isCheck = extractsChecks && item.key === undefined && isCheckArgument(resolve(item), resolve);
    if (isCheck) bound.checks.push(item);
    return !isCheck;
  });
  const lastPositional = items.findLast(({ key }) => key === undefined);
  let surplus = call.items[parameters.length + MAX_EXTRA_ARGUMENTS];
  let index = 0;
  for (const item of items) {
    let name = item.key;
    if (name === undefined) {
      index = findParameterIndex(parameters, index, resolve(item), item === lastPositional);
      name = parameters[index++]?.[0];
    }
    if (isPlaceholder(item)) continue;
    if (name === undefined) surplus ??= item;
    else if (!bound.values.has(name)) bound.values.set(name, item);
    else bound.errors.push({ node: item, message: `${call.name} received ${quoteIdentifier(name)} twice` });
  }
  if (surplus) {
    const signature = `${call.name}(${parameters.map(([name]) => name).join(', ')})`;
    bound.errors.push({ node: surplus, message: `too many positional arguments for ${signature}` });
  }
  return bound;
}

/** Whether each positional string at an enum parameter is one of the enum's values. */
function matchesEnums({ values }: BoundArguments, parameters: readonly Parameter[]): boolean {
  return parameters.every(([name, { type }]) => {
    const node = values.get(name);
    if (type.kind !== 'enum' || node?.type !== 'literal' || node.key !== undefined) return true;
    return type.values.includes(String(node.value)) || String(node.value) in (type.aliases ?? {});
  });
}

/** Binds a component's arguments. A model that learned another version's signature is read in that one. */
export function bindComponentArguments(
  call: ContainerNode,
  catalog: CatalogDefinition,
  version: A2uiVersion,
  resolve: Resolve,
): BoundArguments {
  const parameters = getParameters(catalog, call.name, version);
  const bound = bindArguments(call, parameters, resolve, true);
  if (matchesEnums(bound, parameters)) return bound;
  const otherParameters = getParameters(catalog, call.name, version === '1.0' ? 'v0.9' : '1.0');
  const other = bindArguments(call, otherParameters, resolve, true);
  return other.errors.length === 0 && matchesEnums(other, otherParameters) ? other : bound;
}
