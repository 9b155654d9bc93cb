import { isObject, type Json, type JsonObject } from '../../protocol/json';
import { getChild } from '../../protocol/pointer';
import { toExpress, type ToExpressOptions } from '../express/to-express';
import type { A2uiFormat } from '../options';
import { MESSAGE_KINDS } from '../parser/detect-format';

export interface HistoryOptions extends ToExpressOptions {
  format?: A2uiFormat;
}

const DATA_MODEL_KEYS = ['a2uiClientDataModel', 'a2uiRendererDataModel'];

/** Whether `message` is one that the parser writes, as opposed to an action or an error from the client. */
export const isAgentMessage = (message: JsonObject): boolean =>
  'callRendererFunction' in message || MESSAGE_KINDS.some((kind) => kind in message);

function formatClientMessage({ version, ...message }: JsonObject): string {
  const action = message.action ?? message.userAction;
  if (isObject(action)) {
    const { name, surfaceId, context = {} } = action;
    return `[UI action ${JSON.stringify(name)} on surface ${surfaceId} context=${JSON.stringify(context)}]`;
  }
  return `[UI ${message.error ? 'error' : 'message'} ${JSON.stringify(message.error ?? message)}]`;
}

function formatBlock(messages: readonly JsonObject[], { format, ...options }: HistoryOptions): string {
  if (format === 'express') return toExpress(messages, options);
  const lines = messages.map(({ version, ...message }) => JSON.stringify(message));
  return `\`\`\`a2ui\n[${lines.join(',\n')}]\n\`\`\``;
}

/** Formats A2UI messages as text. Surfaces use the format that the model is taught, because it imitates its history. */
export function formatMessages(messages: readonly JsonObject[], options: HistoryOptions): string {
  const agentMessages = messages.filter(isAgentMessage);
  const lines = messages.filter((message) => !isAgentMessage(message)).map(formatClientMessage);
  if (agentMessages.length > 0) lines.unshift(formatBlock(agentMessages, options));
  return lines.length > 0 ? `\n${lines.join('\n')}\n` : '';
}

/** Formats each data model in the metadata of a user message as a line of text. */
export function formatDataModels(metadata: Readonly<Record<string, unknown>> | undefined): string[] {
  return DATA_MODEL_KEYS.flatMap((key) =>
    Object.entries(getChild(metadata?.[key] as Json, 'surfaces') ?? {}),
  ).map(([surfaceId, data]) => `\n[UI data of surface ${surfaceId}: ${JSON.stringify(data)}]\n`);
}
