import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { ProtocolError } from '../../protocol/errors';
import { isArray, type Json } from '../../protocol/json';
import { getAtPath, type Path } from '../../protocol/pointer';
import { createValidationError } from './compile-context';
import { quotePropName } from './prop-errors';

type Issues = readonly StandardSchemaV1.Issue[];

/** The values tried, in order, instead of an invalid cell. A number is never invented. */
const EMPTY_CELLS = [undefined, null, ''];
/** Removing an item can invalidate the item around it. */
const MAX_REMOVAL_ROUNDS = 3;
const MAX_ISSUES_IN_MESSAGE = 3;

export function runSchema(schema: StandardSchemaV1, value: unknown): StandardSchemaV1.Result<unknown> {
  const result = schema['~standard'].validate(value);
  if (result instanceof Promise) throw createValidationError('prop.schema requires a synchronous schema.');
  return result;
}

/**
 * Returns the schema's output, or throws. An invalid value inside an array is reported and emptied. If the schema
 * accepts no empty value there, its array item is removed.
 */
export function validateSchema(
  schema: StandardSchemaV1,
  value: unknown,
  path: string,
  report: (error: ProtocolError) => void,
): unknown {
  let result = runSchema(schema, value);
  if (!result.issues) return result.value;
  const error = createSchemaError(result.issues, path);
  const copy = JSON.parse(JSON.stringify(value)) as Json;
  for (let round = 0; result.issues; round++) {
    const cellPaths = result.issues.map(getIssuePath);
    if (round === EMPTY_CELLS.length + MAX_REMOVAL_ROUNDS) throw error;
    if (cellPaths.some((cellPath) => findItemDepth(copy, cellPath) < 0)) throw error;
    if (round < EMPTY_CELLS.length)
      for (const cellPath of cellPaths) setCell(copy, cellPath, EMPTY_CELLS[round]);
    else removeItems(copy, cellPaths);
    result = runSchema(schema, copy);
  }
  report(error);
  return result.value;
}

const getIssuePath = ({ path = [] }: StandardSchemaV1.Issue): Path =>
  path.map((segment) => String(typeof segment === 'object' ? segment.key : segment));

function createSchemaError(issues: Issues, path: string): ProtocolError {
  const descriptions = issues
    .slice(0, MAX_ISSUES_IN_MESSAGE)
    .map((issue) => [getIssuePath(issue).join('/'), issue.message].filter(Boolean).join(': '));
  return createValidationError(
    `Invalid prop ${quotePropName(path)}: the value does not match its schema (${descriptions.join('; ')}).`,
  );
}

/** Returns the position in `cellPath` of the innermost array index, or -1. In an array of arrays it is the row's. */
function findItemDepth(root: Json, cellPath: Path): number {
  const isArrayAt = (depth: number): boolean => isArray(getAtPath(root, cellPath.slice(0, depth)));
  const depth = cellPath.findLastIndex((_, index) => isArrayAt(index));
  // Removing one cell of a row would shift the cells after it into other columns.
  return depth > 0 && depth === cellPath.length - 1 && isArrayAt(depth - 1) ? depth - 1 : depth;
}

function setCell(root: Json, cellPath: Path, value: Json | undefined): void {
  const parent = getAtPath(root, cellPath.slice(0, -1));
  if (typeof parent !== 'object' || parent === null) return;
  if (value === undefined) Reflect.deleteProperty(parent, cellPath.at(-1)!);
  else if (cellPath.at(-1) !== '__proto__') Reflect.set(parent, cellPath.at(-1)!, value);
}

function removeItems(root: Json, cellPaths: readonly Path[]): void {
  const indexesByArray = new Map<Json[], Set<number>>();
  for (const cellPath of cellPaths) {
    const depth = findItemDepth(root, cellPath);
    const array = getAtPath(root, cellPath.slice(0, depth)) as Json[];
    indexesByArray.set(array, (indexesByArray.get(array) ?? new Set<number>()).add(Number(cellPath[depth])));
  }
  for (const [array, indexes] of indexesByArray) {
    let length = 0;
    for (const [index, item] of array.entries()) if (!indexes.has(index)) array[length++] = item;
    array.length = length;
  }
}
