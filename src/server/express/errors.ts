import { ProtocolError, type A2uiError } from '../../protocol/errors';
import { formatPosition, type Position } from '../parser/line-counter';

type Severity = A2uiError['severity'];

function createError(
  label: string,
  position: Position,
  cause: string,
  severity: Severity = 'error',
): ProtocolError {
  return new ProtocolError('VALIDATION_FAILED', `${label} at ${formatPosition(position)}: ${cause}.`, {
    severity,
  });
}

export const createSyntaxError = (position: Position, cause: string, severity?: Severity): ProtocolError =>
  createError('Express syntax error', position, cause, severity);

/** Creates an error about a node that is well formed, but has no valid meaning. */
export const createSemanticError = (
  node: { position: Position },
  cause: string,
  severity?: Severity,
): ProtocolError => createError('Express error', node.position, cause, severity);
