import type { A2uiError } from '../../protocol/errors';
import { describeErrors } from '../describe-errors';
import type { A2uiFormat } from '../options';
import { StreamParser, type A2uiParserEvent, type A2uiParserOptions } from '../parser/parser';

export interface ReplyOptions extends Omit<A2uiParserOptions, 'validate'> {
  validate?: 'warn' | 'strict' | 'off';
  /** The maximum number of repair attempts. */
  repair?: number;
}

/** What is sent to the client. */
export type OutputEvent = Exclude<A2uiParserEvent, { type: 'error' }>;

/** Parses one reply of a model and its repair attempts, and collects the errors of each attempt. */
export class RepairableReply {
  /** The errors of the latest attempt. */
  errors: A2uiError[] = [];
  /** Whether the latest attempt produced any A2UI message. */
  hasMessages = false;
  isRepairing = false;
  readonly #parser: StreamParser;
  readonly #stopsOnError: boolean;

  constructor({ validate, repair, portable = validate === 'strict', ...options }: ReplyOptions) {
    this.#parser = new StreamParser({ ...options, portable, validate: validate !== 'off' });
    this.#stopsOnError = validate === 'strict' && !repair;
  }

  push(text: string): OutputEvent[] {
    return this.#filterEvents(this.#parser.push(text));
  }

  /** A caller that does not read `errors` can skip the checks of complete surfaces. */
  end(checksSurfaces = true): OutputEvent[] {
    return this.#filterEvents(this.#parser.end(checksSurfaces));
  }

  /** Starts a repair attempt. Only its A2UI is returned, because the user did not ask for its text. */
  beginRepair(errors: readonly A2uiError[]): void {
    this.#parser.beginRepair(errors);
    this.errors = [];
    this.hasMessages = false;
    this.isRepairing = true;
  }

  /** The errors after an attempt to fix `previousErrors`. A reply with no A2UI fixes none. */
  getRemainingErrors(previousErrors: readonly A2uiError[]): readonly A2uiError[] {
    return this.hasMessages ? this.errors : previousErrors;
  }

  #filterEvents(events: readonly A2uiParserEvent[]): OutputEvent[] {
    return events.filter((event): event is OutputEvent => {
      if (event.type === 'error') this.errors.push(event.error);
      if (event.type === 'error' || (this.#stopsOnError && this.errors.length > 0)) return false;
      this.hasMessages ||= event.type === 'message';
      return event.type === 'message' || !this.isRepairing;
    });
  }
}

/** Returns a factory of parsers that assign the same surface ids in the same order, to read one reply several times. */
export function createReplyFactory(options: ReplyOptions): () => RepairableReply {
  const { surfaceId = (): string => crypto.randomUUID() } = options;
  if (typeof surfaceId === 'string') return () => new RepairableReply(options);
  const ids: string[] = [];
  return () => {
    let index = 0;
    return new RepairableReply({ ...options, surfaceId: () => (ids[index++] ??= surfaceId()) });
  };
}

/**
 * Calls `attemptRepair` with a prompt until no error remains, at most `repair` times, and returns the remaining errors.
 * An attempt resolves to the errors that it left, or to undefined if the model call failed.
 */
export async function repairErrors(
  errors: readonly A2uiError[],
  { repair = 0, format }: { repair?: number; format?: A2uiFormat },
  attemptRepair: (prompt: string, errors: readonly A2uiError[]) => Promise<readonly A2uiError[] | undefined>,
): Promise<readonly A2uiError[]> {
  for (let attempt = 0; attempt < repair && errors.length > 0; attempt++) {
    const remainingErrors = await attemptRepair(renderRepairPrompt(errors, format), errors);
    if (!remainingErrors) break;
    errors = remainingErrors;
  }
  return errors;
}

export const formatReplyErrors = (errors: readonly A2uiError[]): string =>
  `The model's A2UI has errors:\n${describeErrors(errors)}`;

/** Returns the user message that asks a model to fix `errors`. */
function renderRepairPrompt(errors: readonly A2uiError[], format: A2uiFormat = 'json'): string {
  const instruction =
    format === 'express'
      ? 'Answer with one <a2ui> block and nothing else. Start it with surface("<id>", update=true), and assign only the component ids and data paths that must change.'
      : 'Answer with one a2ui block and nothing else. Send only what must change, to the same surface.';
  return `[UI errors] The user sees your UI without the parts that have these errors:\n${describeErrors(errors)}\n${instruction}`;
}
