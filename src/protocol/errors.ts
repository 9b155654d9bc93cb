/** The kind of error. Codes that the protocol defines are used where they apply. */
export type ErrorCode =
  | 'VALIDATION_FAILED'
  | 'UNALLOWED_PARENT'
  | 'UNALLOWED_CHILD'
  | 'INTEGRITY_ERROR'
  | 'CATALOG_NOT_FOUND'
  | 'UNKNOWN_COMPONENT_TYPE'
  | 'CYCLIC_REFERENCE'
  | 'DATA_ERROR'
  | 'EXPRESSION_ERROR'
  | 'INVALID_RESERVED_KEY'
  | 'INVALID_ACTION'
  | 'INVALID_FUNCTION_CALL'
  | 'EXECUTION_ERROR'
  | 'RENDER_ERROR'
  | 'TIMEOUT'
  | 'CANCELLED'
  | 'LIMIT_EXCEEDED'
  | 'RECURSION_LIMIT_EXCEEDED'
  | 'INTERNAL_ERROR'
  | 'ACTION_FAILED'
  | 'STORAGE_ERROR'
  | 'TRANSPORT_ERROR';

/** An error or a warning, as passed to `onError`. */
export interface A2uiError {
  code: ErrorCode;
  /** The problem and how to fix it. It never quotes the data model. */
  message: string;
  /** An error means that something the agent intended was not rendered or done. A warning does not. */
  severity: 'error' | 'warning';
  surfaceId?: string;
  componentId?: string;
  /** A JSON Pointer into the component, or else into the message or the data model. */
  path?: string;
}

/** The thrown form of an `A2uiError`. The code that catches it adds the location. */
export class ProtocolError implements Error {
  readonly name = 'A2uiFault';

  constructor(
    readonly code: ErrorCode,
    readonly message: string,
    readonly details: Partial<A2uiError> = {},
  ) {}
}
// It extends Error without capturing a stack trace, because one input can cause 100,000 errors.
Object.setPrototypeOf(ProtocolError.prototype, Error.prototype);

/** Further errors in one component are not reported. */
export const MAX_ERRORS_PER_COMPONENT = 20;

export function getErrorMessage(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : String(thrown);
}

export function toError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown), { cause: thrown });
}

export function toA2uiError(
  thrown: unknown,
  location: Partial<A2uiError>,
  code: ErrorCode = 'INTERNAL_ERROR',
): A2uiError {
  const details = thrown instanceof ProtocolError ? { code: thrown.code, ...thrown.details } : undefined;
  return { code, message: getErrorMessage(thrown), severity: 'error', ...location, ...details };
}

/** Quotes a name from the agent, truncated to fit a log line. */
export function quoteIdentifier(name: string): string {
  return JSON.stringify(name.length > 100 ? `${name.slice(0, 100)}…` : name);
}
