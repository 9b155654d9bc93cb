import { quoteIdentifier, type A2uiError } from '../protocol/errors';

/** An error in the messages that a model wrote. */
export interface A2uiMessageError extends A2uiError {
  /** The specification's path, from the body of the message as the model wrote it: `/components/0/text`. */
  messagePath?: string;
}

/** Adds `messagePath` to an error about the component at `componentIndex` of a message. */
export function addMessagePath(error: A2uiError, componentIndex: number | undefined): A2uiMessageError {
  if (componentIndex === undefined) return error;
  return {
    ...error,
    messagePath: `/components/${componentIndex}${error.path === '/' ? '' : (error.path ?? '')}`,
  };
}

/** A longer list does not help a model or a log reader. */
const MAX_LISTED_ERRORS = 30;

/** Formats errors as a list for a model or a log, one per line. */
export function describeErrors(errors: readonly A2uiMessageError[]): string {
  const lines = errors
    .slice(0, MAX_LISTED_ERRORS)
    .map(({ surfaceId, componentId, path, messagePath = path, message }) => {
      const location = [
        surfaceId && `surface ${quoteIdentifier(surfaceId)}`,
        componentId && `component ${quoteIdentifier(componentId)}`,
        messagePath && `at ${quoteIdentifier(messagePath)}`,
      ].filter(Boolean);
      return `- ${location.length > 0 ? `${location.join(', ')}: ` : ''}${message}`;
    });
  if (errors.length > MAX_LISTED_ERRORS) lines.push(`- and ${errors.length - MAX_LISTED_ERRORS} more.`);
  return lines.join('\n');
}
