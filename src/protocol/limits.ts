import { ProtocolError } from './errors';
import { isArray, isObject, type JsonObject } from './json';

/** Limits on agent output. Input that exceeds one is rejected with an error that names the limit. */
export interface Limits {
  /** The size of one message or stream frame as JSON, in UTF-16 code units. */
  maxMessageBytes: number;
  /** The nesting depth of JSON in a message, and the number of segments in a path. */
  maxJsonDepth: number;
  /** The number of surfaces in one store. */
  maxSurfaces: number;
  /** The number of component definitions in one surface. */
  maxComponents: number;
  /** The nesting depth of components. */
  maxDepth: number;
  /** The number of components rendered in one surface, counting each row of a template. */
  maxNodes: number;
  /** The number of items that one template renders. */
  maxTemplateItems: number;
  /** The highest array index that a path may write to. */
  maxArrayIndex: number;
  /** The nesting depth of function calls and `${…}`. */
  maxExpressionDepth: number;
  /** The number of reads and calls in one update of a surface. Every 64 characters of text count as one. */
  maxEvaluationSteps: number;
  /** The number of characters in one string prop. */
  maxTextLength: number;
  /** The number of rounds of function calls between agent and renderer since the last user interaction. */
  maxUnattendedRounds: number;
  /** The timeout of an agent function or an async function, in milliseconds. `Infinity` disables it. */
  functionTimeout: number;
}

export const DEFAULT_LIMITS: Limits = {
  maxMessageBytes: 8_000_000,
  maxJsonDepth: 128,
  maxSurfaces: 5_000,
  maxComponents: 20_000,
  maxDepth: 64,
  maxNodes: 100_000,
  maxTemplateItems: 20_000,
  maxArrayIndex: 20_000,
  maxExpressionDepth: 32,
  maxEvaluationSteps: 1_000_000,
  maxTextLength: 200_000,
  maxUnattendedRounds: 25,
  functionTimeout: 30_000,
};

const QUANTITY_NAMES: Record<keyof Limits, string> = {
  maxMessageBytes: 'Message size',
  maxJsonDepth: 'JSON depth',
  maxSurfaces: 'Surface count',
  maxComponents: 'Component count',
  maxDepth: 'Component depth',
  maxNodes: 'Node count',
  maxTemplateItems: 'Template item count',
  maxArrayIndex: 'Array index',
  maxExpressionDepth: 'Expression depth',
  maxEvaluationSteps: 'Evaluation step count',
  maxTextLength: 'Text length',
  maxUnattendedRounds: 'Unattended round count',
  functionTimeout: 'Function duration',
};

/** The size that is counted for a container, and for any primitive but a string. */
const EMPTY_VALUE_SIZE = 2;

const formatCount = (count: number): string => count.toLocaleString('en-US');

/** `actual` is the count at which the input was rejected. Omit it only if the caller cannot know it. */
export function createLimitError(limits: Limits, name: keyof Limits, actual?: number): ProtocolError {
  const quantity = QUANTITY_NAMES[name] + (actual === undefined ? '' : ` ${formatCount(actual)}`);
  return new ProtocolError(
    name.endsWith('Depth') ? 'RECURSION_LIMIT_EXCEEDED' : 'LIMIT_EXCEEDED',
    `${quantity} exceeds limits.${name} (${formatCount(limits[name])}).`,
  );
}

export function isLimitError(thrown: unknown): thrown is ProtocolError {
  return thrown instanceof ProtocolError && thrown.code.endsWith('LIMIT_EXCEEDED');
}

export function assertWithinLimit(limits: Limits, name: keyof Limits, actual: number): void {
  if (actual > limits[name]) throw createLimitError(limits, name, actual);
}

/** Rejects a value that is too large or too deep, so that later stages can recurse safely. */
export function assertMessageSize(value: unknown, limits: Limits): void {
  measureJsonSize(value, limits, 1, 0);
}

/**
 * Returns `assertMessageSize` for successive versions of an immutable value. It skips the parts that a version shares
 * with the last accepted one, so a small patch to a large value costs little.
 */
export function createIncrementalSizeCheck(): (value: unknown, limits: Limits) => void {
  let previous: unknown;
  let previousSize = EMPTY_VALUE_SIZE;
  return (value, limits) => {
    const size = previousSize + measureSizeChange(previous, value, limits, 1);
    assertWithinLimit(limits, 'maxMessageBytes', size);
    [previous, previousSize] = [value, size];
  };
}

function measureSizeChange(before: unknown, after: unknown, limits: Limits, depth: number): number {
  const measureValue = (value: unknown): number => measureJsonSize(value, limits, depth, 0);
  let change = 0;
  if (isArray(before) && isArray(after)) {
    for (let index = 0; index < Math.max(before.length, after.length); index++)
      if (before[index] !== after[index])
        change += measureSizeChange(before[index], after[index], limits, depth + 1);
    return change + (after.length - before.length) * EMPTY_VALUE_SIZE;
  }
  if (!isObject(before) || !isObject(after)) return measureValue(after) - measureValue(before);
  const measureEntry = (object: JsonObject, key: string): number =>
    measureJsonSize(object[key], limits, depth + 1, key.length + 3);
  for (const key in before) if (!Object.hasOwn(after, key)) change -= measureEntry(before, key);
  for (const key in after) {
    if (!Object.hasOwn(before, key)) change += measureEntry(after, key);
    else if (before[key] !== after[key])
      change += measureSizeChange(before[key], after[key], limits, depth + 1);
  }
  return change;
}

/** Returns `initialSize` plus the size of `value`. Throws as soon as the total exceeds the limit. */
function measureJsonSize(value: unknown, limits: Limits, depth: number, initialSize: number): number {
  let size = initialSize + (typeof value === 'string' ? value.length + 3 : EMPTY_VALUE_SIZE);
  if (typeof value === 'object' && value !== null) {
    if (depth > limits.maxJsonDepth) throw createLimitError(limits, 'maxJsonDepth', depth);
    if (Array.isArray(value)) {
      for (let index = 0; index < value.length; index++)
        size = measureJsonSize(value[index], limits, depth + 1, size);
    } else {
      const object = value as Record<string, unknown>;
      for (const key in object) size = measureJsonSize(object[key], limits, depth + 1, size + key.length + 3);
    }
  }
  if (size > limits.maxMessageBytes) throw createLimitError(limits, 'maxMessageBytes', size);
  return size;
}
