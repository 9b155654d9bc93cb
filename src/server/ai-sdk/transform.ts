import type { UIMessage, UIMessageChunk } from 'ai';
import { getErrorMessage } from '../../protocol/errors';
import type { A2uiMessageError } from '../describe-errors';
import { formatReplyErrors, repairErrors, type ReplyOptions } from '../middleware/repairable-reply';
import { assertOption, type A2uiFormat } from '../options';
import { ChunkRewriter } from './chunk-rewriter';
import { getAgentMessages } from './history';

/** The options of `createA2uiTransform`. */
export interface A2uiTransformOptions extends Omit<ReplyOptions, 'history' | 'repair'> {
  /** The request's messages, so that the model can update their surfaces. */
  originalMessages?: readonly UIMessage[];
  /** Called with the errors that remain at the end of a reply. The default logs them with `console.warn`. */
  onValidationErrors?: (errors: readonly A2uiMessageError[]) => void;
}

/** How a transform asks the model to fix its errors. */
export interface RepairOptions {
  repair?: number;
  format?: A2uiFormat;
  requestRepair?: (prompt: string) => Promise<ReadableStream<UIMessageChunk>>;
}

type ChunkTransform = TransformStream<UIMessageChunk, UIMessageChunk>;

/** Creates a transform for one UI message stream. It converts the model's A2UI blocks to `data-a2ui` parts. */
export function createA2uiTransform(options: A2uiTransformOptions = {}): ChunkTransform {
  return createRepairingTransform(options, {});
}

export function createRepairingTransform(
  { originalMessages = [], onValidationErrors, ...options }: A2uiTransformOptions,
  { repair, format, requestRepair }: RepairOptions,
): ChunkTransform {
  const { validate = 'warn' } = options;
  assertOption('validate', validate, ['warn', 'strict', 'off']);
  const rewriter = new ChunkRewriter({ ...options, repair, history: getAgentMessages(originalMessages) });
  let finishChunk: UIMessageChunk | undefined;
  let hasFailed = false;

  /** Sends only the A2UI of the attempt, in a step of its own. */
  async function attemptRepair(
    prompt: string,
    errors: readonly A2uiMessageError[],
    enqueue: (chunks: Iterable<UIMessageChunk>) => void,
  ): Promise<readonly A2uiMessageError[] | undefined> {
    rewriter.beginRepair(errors);
    try {
      for await (const chunk of await requestRepair!(prompt)) {
        if (/^(error|abort)$/.test(chunk.type)) return undefined;
        if (/^text-|-step$/.test(chunk.type)) enqueue(rewriter.rewriteChunk(chunk));
      }
    } catch (thrown) {
      console.warn('%s', `[use-a2ui] The call to repair the UI failed. ${getErrorMessage(thrown)}`);
      return undefined;
    }
    enqueue(rewriter.endText(true));
    return rewriter.reply.getRemainingErrors(errors);
  }

  return new TransformStream({
    transform(chunk, controller) {
      hasFailed ||= chunk.type === 'error' || chunk.type === 'abort';
      // Repairs must precede it.
      if (chunk.type === 'finish') finishChunk = chunk;
      else for (const output of rewriter.rewriteChunk(chunk)) controller.enqueue(output);
    },
    async flush(controller) {
      const enqueue = (chunks: Iterable<UIMessageChunk>): void => {
        for (const chunk of chunks) controller.enqueue(chunk);
      };
      enqueue(rewriter.endText(!hasFailed));
      // The errors of a truncated reply are only symptoms.
      const errors = await repairErrors(
        hasFailed ? [] : rewriter.reply.errors,
        { repair, format },
        (prompt, errors) => attemptRepair(prompt, errors, enqueue),
      );
      if (errors.length > 0 && validate !== 'off') {
        if (onValidationErrors) onValidationErrors(errors);
        else console.warn('%s', `[use-a2ui] ${formatReplyErrors(errors)}`);
        if (validate === 'strict')
          controller.enqueue({ type: 'error', errorText: formatReplyErrors(errors) });
      }
      if (finishChunk) controller.enqueue(finishChunk);
    },
  });
}
