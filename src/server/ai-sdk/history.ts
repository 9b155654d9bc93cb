import { convertToModelMessages, type ModelMessage, type TextUIPart, type UIMessage } from 'ai';
import { isObject, type JsonObject } from '../../protocol/json';
import { unwrapMessages } from '../../protocol/unwrap';
import { A2UI_PART_TYPE, INPUT_DATA_PART_TYPE } from '../../transports/ai-sdk/messages';
import {
  formatDataModels,
  formatMessages,
  isAgentMessage,
  type HistoryOptions,
} from '../middleware/format-history';
import { mergeMessages } from '../middleware/merge-messages';

type Part = UIMessage['parts'][number];

/** The options of the AI SDK's `convertToModelMessages`. */
export type ConversionOptions = NonNullable<Parameters<typeof convertToModelMessages>[1]>;

const getPartMessages = (part: Part): JsonObject[] =>
  part.type === A2UI_PART_TYPE ? unwrapMessages(part.data).filter(isObject) : [];

/** Returns the A2UI messages that the agent has sent so far. */
export function getAgentMessages(messages: readonly UIMessage[]): JsonObject[] {
  return messages
    .flatMap(({ role, parts }) => (role === 'assistant' ? parts : []))
    .flatMap(getPartMessages)
    .filter(isAgentMessage);
}

/** Converts each run of A2UI parts to text. It rejoins the text around it, which the transform has split. */
function toPlainParts(parts: readonly Part[], options: HistoryOptions): Part[] {
  const result: Part[] = [];
  const appendText = (part: TextUIPart): void => {
    const last = result.at(-1);
    // The transform leaves a text's provider metadata on its last segment.
    if (last?.type === 'text' && !last.providerMetadata)
      result[result.length - 1] = { ...part, text: last.text + part.text };
    else if (part.text || part.providerMetadata) result.push(part);
  };
  let run: JsonObject[] = [];
  for (const [index, part] of parts.entries()) {
    if (part.type === A2UI_PART_TYPE) {
      for (const message of getPartMessages(part)) run.push(message);
      if (parts[index + 1]?.type === A2UI_PART_TYPE) continue;
      appendText({ type: 'text', text: formatMessages(mergeMessages(run), options) });
      run = [];
    } else if (part.type === INPUT_DATA_PART_TYPE) {
      appendText({ type: 'text', text: `\n[Data ${JSON.stringify(part.data)}]\n` });
    } else if (part.type === 'text' && parts[index - 1]?.type === A2UI_PART_TYPE) appendText(part);
    else result.push(part);
  }
  return result;
}

/** Converts the history for a model, with all A2UI as text. Only the last user message includes its data models. */
export async function toModelMessages(
  messages: readonly UIMessage[],
  options: HistoryOptions,
  conversionOptions: ConversionOptions,
): Promise<ModelMessage[]> {
  const lastUserMessage = messages.findLast(({ role }) => role === 'user');
  const plainMessages = messages.map((message) => {
    const { parts, metadata } = message;
    const dataModels = message === lastUserMessage && isObject(metadata) ? formatDataModels(metadata) : [];
    const dataParts = dataModels.map((text): Part => ({ type: 'text', text }));
    return { ...message, parts: [...toPlainParts(parts, options), ...dataParts] };
  });
  // A call that the client never answered would fail this request and every later one.
  const converted = await convertToModelMessages(plainMessages, {
    ...conversionOptions,
    ignoreIncompleteToolCalls: true,
  });
  return converted.filter(({ content }) => content.length > 0);
}

/** Removes the tool calls that have no result, as they cannot precede a user message. */
export function removeOpenToolCalls(messages: readonly ModelMessage[]): ModelMessage[] {
  const resultIds = new Set<string>();
  for (const { content } of messages)
    for (const part of typeof content === 'string' ? [] : content)
      if (part.type === 'tool-result') resultIds.add(part.toolCallId);
  return messages
    .map((message) => {
      if (message.role !== 'assistant' || typeof message.content === 'string') return message;
      const content = message.content.filter(
        (part) => !('toolCallId' in part) || resultIds.has(part.toolCallId),
      );
      return { ...message, content };
    })
    .filter(({ content }) => content.length > 0);
}
