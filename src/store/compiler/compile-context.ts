import { ProtocolError } from '../../protocol/errors';
import type { CompileContext, ComponentMetadata, EvaluationContext, Resolver } from './types';

export function createMetadata(): ComponentMetadata {
  return {
    slots: [],
    bindings: [],
    actions: [],
    secrets: [],
    reads: [],
    hasMedia: false,
    hasTemplate: false,
    dynamic: false,
  };
}

/** Creates the context for code that is compiled during evaluation: a bound template, or a function's expression. */
export function createRuntimeCompileContext(
  context: CompileContext,
  evaluation: EvaluationContext,
): CompileContext {
  return {
    ...context,
    metadata: createMetadata(),
    report: (thrown, path) => evaluation.report(thrown, path),
  };
}

export function createValidationError(message: string): ProtocolError {
  return new ProtocolError('VALIDATION_FAILED', message);
}

export function createWarning(message: string): ProtocolError {
  return new ProtocolError('VALIDATION_FAILED', message, { severity: 'warning' });
}

/** Guards input that is unambiguous, but that the specification does not allow. */
export function throwIfStrict(context: CompileContext, message: string): void {
  if (context.config.strict) throw createValidationError(message);
}

export const createConstantResolver =
  (value: unknown): Resolver =>
  () =>
    value;
