import { isObject, stringifyValue, type Json, type JsonObject } from '../../protocol/json';

const MAX_MESSAGE_LENGTH = 2000;

/** The error for a stream that ended before its protocol's final event. */
export function createPrematureCloseError(cause?: unknown): Error {
  return new Error("The connection closed before the agent's reply was complete.", { cause });
}

/** A failure that the agent reported as `{ message, code }`, Genkit's `{ message, status }`, or a string. */
export class AgentError extends Error {
  override name = 'AgentError';
  /** The protocol's error code, such as `-32001` or `UNAVAILABLE`. */
  readonly code: Json | undefined;

  constructor(error: Json | undefined) {
    const { message, code, status } = isObject(error) ? error : ({ message: error } as JsonObject);
    super(stringifyValue(message).slice(0, MAX_MESSAGE_LENGTH) || 'The agent failed with no error message.');
    this.code = code ?? status;
  }
}
