import { GenkitError, type GenerateMiddlewareDef } from 'genkit';
import { logger } from 'genkit/logging';
import type { GenerateResponseData, GenerationUsage, MessageData, Part } from 'genkit/model';
import { getErrorMessage } from '../../protocol/errors';
import {
  createReplyFactory,
  formatReplyErrors,
  repairErrors,
  type ReplyOptions,
} from '../middleware/repairable-reply';
import type { A2uiFormat } from '../options';
import { mergeParts, rewriteParts, toParts } from './parts';

type Hook = Parameters<NonNullable<GenerateMiddlewareDef['model']>>;

interface CallOptions extends ReplyOptions {
  format?: A2uiFormat;
}

const getText = (parts: readonly Part[]): string => parts.map((part) => part.text ?? '').join('');
const getResponseMessage = (response: GenerateResponseData): MessageData | undefined =>
  response.message ?? response.candidates?.[0]?.message;

function addUsage(
  total: GenerationUsage | undefined,
  usage: GenerationUsage = {},
): GenerationUsage | undefined {
  const sums = Object.entries(usage)
    .filter((entry): entry is [string, number] => typeof entry[1] === 'number')
    .map(([key, count]) => [key, count + ((total as Record<string, number> | undefined)?.[key] ?? 0)]);
  return sums.length > 0 ? { ...total, ...Object.fromEntries(sums) } : total;
}

/** Calls the model, and again for each repair attempt. All state is local, so concurrent calls share none. */
export async function callModel(
  request: Hook[0],
  context: Hook[1],
  next: Hook[2],
  { format, ...options }: CallOptions,
): Promise<GenerateResponseData> {
  const { validate = 'warn', repair = 0 } = options;
  const createReply = createReplyFactory(options);
  // The final message is parsed separately, because it may differ from the chunks and has parts that they lack.
  const [streamedReply, finalReply] = [createReply(), createReply()];
  const content: Part[] = [];

  async function generate(messages: MessageData[]): Promise<GenerateResponseData> {
    const { onChunk } = context;
    const sendParts = (parts: Part[], chunk?: object): void => {
      if (parts.length > 0) onChunk?.({ ...chunk, content: parts });
    };
    let streamedText = '';
    const response = await next(
      { ...request, messages },
      {
        ...context,
        onChunk:
          onChunk &&
          ((chunk) => {
            streamedText += getText(chunk.content);
            if (chunk.content.length === 0) onChunk(chunk);
            else sendParts(rewriteParts(streamedReply, chunk.content), chunk);
          }),
      },
    );
    const parts = getResponseMessage(response)?.content ?? [];
    if (onChunk) {
      const text = getText(parts);
      // A client that reads only chunks also needs the text that the model did not stream.
      sendParts([
        ...rewriteParts(streamedReply, [
          { text: text.startsWith(streamedText) ? text.slice(streamedText.length) : '' },
        ]),
        ...toParts(streamedReply.end(false)),
      ]);
    }
    // Text that the parser buffered goes before the tool requests.
    const textEndIndex = parts.findLastIndex((part) => part.text !== undefined) + 1;
    for (const part of [
      ...rewriteParts(finalReply, parts.slice(0, textEndIndex)),
      ...toParts(finalReply.end()),
      ...rewriteParts(finalReply, parts.slice(textEndIndex)),
    ]) {
      content.push(part);
    }
    return response;
  }

  const response = await generate(request.messages);
  let { usage } = response;
  let { messages } = request;
  let latest = response;
  const errors = await repairErrors(finalReply.errors, { repair, format }, async (prompt, errors) => {
    // A tool request is invalid in the history without its response, so only text is kept.
    const replyParts = getResponseMessage(latest)?.content.filter((part) => part.text) ?? [];
    messages = [
      ...messages,
      { role: 'model', content: replyParts.length > 0 ? replyParts : [{ text: '(no answer)' }] },
      { role: 'user', content: [{ text: prompt }] },
    ];
    for (const reply of [streamedReply, finalReply]) reply.beginRepair(errors);
    try {
      latest = await generate(messages);
    } catch (thrown) {
      if (context.abortSignal?.aborted) throw thrown;
      logger.warn(`a2ui: the call to repair the UI failed. ${getErrorMessage(thrown)}`);
      return undefined;
    }
    usage = addUsage(usage, latest.usage);
    return finalReply.getRemainingErrors(errors);
  });

  if (errors.length > 0 && validate !== 'off') {
    const message = formatReplyErrors(errors);
    if (validate === 'strict') throw new GenkitError({ status: 'INTERNAL', message, detail: { errors } });
    logger.warn(`a2ui: ${message}`);
  }

  const primaryMessage = getResponseMessage(response);
  const rewriteMessage = (message: MessageData): MessageData => {
    if (message === primaryMessage) return { ...message, content: mergeParts(content) };
    const alternative = createReply();
    return {
      ...message,
      content: mergeParts([...rewriteParts(alternative, message.content), ...toParts(alternative.end())]),
    };
  };
  return {
    ...response,
    ...(usage && { usage }),
    ...(response.message && { message: rewriteMessage(response.message) }),
    ...(response.candidates && {
      candidates: response.candidates.map((candidate) => ({
        ...candidate,
        message: rewriteMessage(candidate.message),
      })),
    }),
  };
}
