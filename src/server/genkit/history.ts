import type { MessageData, Part } from 'genkit/model';
import { readA2uiPart } from '../../protocol/data-part';
import { isObject, type JsonObject } from '../../protocol/json';
import {
  formatDataModels,
  formatMessages,
  isAgentMessage,
  type HistoryOptions,
} from '../middleware/format-history';

const getPartMessages = (part: Part): JsonObject[] | undefined => readA2uiPart(part)?.filter(isObject);

/** Returns the A2UI messages that the agent has sent so far. */
export function getAgentMessages(messages: readonly MessageData[]): JsonObject[] {
  return messages
    .flatMap(({ role, content }) => (role === 'user' ? [] : content))
    .flatMap((part) => getPartMessages(part)?.filter(isAgentMessage) ?? []);
}

function toTextParts(part: Part, options: HistoryOptions): Part[] {
  const messages = getPartMessages(part);
  if (!messages) return [part];
  const text = formatMessages(messages, options);
  const { mimeType, ...metadata } = part.metadata ?? {};
  return text ? [{ text, ...(Object.keys(metadata).length > 0 && { metadata }) }] : [];
}

/** Converts all A2UI to text, which any model accepts. Only the last user message includes its data models. */
export function toPlainMessages(messages: readonly MessageData[], options: HistoryOptions): MessageData[] {
  const lastUserMessage = messages.findLast(({ role }) => role === 'user');
  return messages
    .map((message) => ({
      ...message,
      content: [
        ...message.content.flatMap((part) => toTextParts(part, options)),
        ...(message === lastUserMessage ? formatDataModels(message.metadata).map((text) => ({ text })) : []),
      ],
    }))
    .filter(({ content }) => content.length > 0);
}

export function appendInstructions(messages: readonly MessageData[], text: string): MessageData[] {
  const system = messages.find(({ role }) => role === 'system');
  if (!system) return [{ role: 'system', content: [{ text }] }, ...messages];
  const extended = { ...system, content: [...system.content, { text: `\n\n${text}` }] };
  return messages.map((message) => (message === system ? extended : message));
}
