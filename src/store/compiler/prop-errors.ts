import type { PropType, Shape } from '../../catalog/prop';
import { quoteIdentifier, type ProtocolError } from '../../protocol/errors';
import { getTypeName } from '../../protocol/json';
import { createValidationError, createWarning } from './compile-context';

/** Formats a pointer into a component for a message: `/options/0/label` becomes `"options.0.label"`. */
export const quotePropName = (path: string): string => quoteIdentifier(path.slice(1).replaceAll('/', '.'));

function describeType(type: PropType): string {
  if (type.kind === 'enum') return `one of ${type.values.join(', ')}`;
  if (type.kind === 'object') return `an object with ${Object.keys(type.shape).join(', ')}`;
  if (type.kind === 'media') return 'a URL string';
  return type.kind === 'template' ? 'string' : type.kind;
}

/** Names the type of `value` and never the value itself, which may be secret. */
export function createPropError(path: string, expected: string, value: unknown): ProtocolError {
  return createValidationError(
    `Invalid prop ${quotePropName(path)}: expected ${expected}, received ${getTypeName(value)}.`,
  );
}

export function createTypeError(type: PropType, value: unknown, path: string): ProtocolError {
  if (type.kind !== 'enum' || typeof value !== 'string')
    return createPropError(path, describeType(type), value);
  return createValidationError(
    `Unknown value for prop ${quotePropName(path)}: expected ${describeType(type)}.`,
  );
}

export function createUnknownKeyWarning(key: string, shape: Shape): ProtocolError {
  const knownKeys = Object.keys(shape).join(', ');
  return createWarning(
    `Unknown prop ${quoteIdentifier(key)} was ignored. Expected ${knownKeys ? `one of: ${knownKeys}` : 'none'}.`,
  );
}
