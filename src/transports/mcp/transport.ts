import type { AgentEvent, InputPart, Transport, Turn } from '../../agent/transport';
import type { JsonObject } from '../../protocol/json';
import type { A2uiAction } from '../../protocol/messages';
import { AgentError } from '../shared/errors';
import { asObject, asString } from '../shared/fields';
import {
  assertToolAllowed,
  assertToolVisible,
  assertValidOptions,
  callTool,
  findTool,
  getServerId,
  type McpOptions,
  type McpToolCall,
} from './client';
import { createRequestMeta } from './meta';
import { getContentItems, joinText, readMcpResult } from './read-result';

const TOOL_CALL_MEDIA_TYPE = 'application/vnd.use-a2ui.mcp-tool-call+json';
/** The conventional names of a tool that receives every action. */
const ACTION_TOOLS = ['a2ui_action', 'action'];

/** A part for `send` that calls a tool. */
export type McpToolCallPart = { type: 'data'; data: McpToolCall; mediaType: string };

export interface McpTransportOptions extends McpOptions {
  /** The tool that receives every action. The default is `a2ui_action` or `action`, if it is in `allowedTools`. */
  actionTool?: string;
  /** Maps the text of `send` to a `createMcpToolCall`, as MCP has no method for chat. A retry has the same `messageId`. */
  resolveToolCall?(
    text: string,
    options: { messageId: string; signal: AbortSignal },
  ): McpToolCallPart | Promise<McpToolCallPart>;
}

/** Creates a part for `send` that calls a tool. It is the application's own call, so `allowedTools` does not apply. */
export function createMcpToolCall(name: string, args: JsonObject = {}): McpToolCallPart {
  return { type: 'data', data: { name, arguments: args }, mediaType: TOOL_CALL_MEDIA_TYPE };
}

/** Connects a conversation to an MCP server. Each turn is one tool call. */
export function createMcpTransport(options: McpTransportOptions): Transport {
  assertValidOptions(options);
  return {
    // The server's name is known only once the client has connected.
    get id() {
      return getServerId(options);
    },
    // MCP has no history, so there is none to restore.
    capabilities: { edit: true },
    async *send(turn) {
      if (turn.action || turn.parts.length) yield* sendToolCall(options, turn);
      yield* rejectFunctionCalls(turn);
    },
  };
}

async function* sendToolCall(options: McpTransportOptions, turn: Turn): AsyncIterable<AgentEvent> {
  const { client } = options;
  const { action, signal, hasSurface } = turn;
  const call = action ? getActionCall(options, action) : await getApplicationCall(options, turn);
  const tool = await findTool(client, call.name, signal);
  if (action) assertToolVisible(tool);

  const pendingErrors = turn.messages.filter(({ error }) => error);
  const meta = createRequestMeta(turn.a2uiMetadata, {
    surfaceId: action?.surfaceId,
    messages: pendingErrors.length ? pendingErrors : undefined,
  });
  const result = await callTool(client, { ...call, _meta: { ...turn.metadata, ...meta } }, signal);
  const items = getContentItems(result, 'user');
  if (result.isError) throw new AgentError(joinText(items));

  const { messages, errors } = await readMcpResult(result, {
    client,
    tool: { ...tool, name: call.name },
    hasSurface,
    signal,
  });
  // Text without an audience is the fallback for a host that cannot render the A2UI.
  const needsFallback = !messages.length || errors.some(({ severity }) => severity === 'error');
  const text = joinText(items.filter(({ annotations }) => needsFallback || asObject(annotations).audience));
  if (text) yield { type: 'text', text };
  for (const { type, data, mimeType } of items) {
    const mediaType = asString(mimeType);
    if ((type === 'image' || type === 'audio') && mediaType)
      yield { type: 'file', url: `data:${mediaType};base64,${asString(data) ?? ''}`, mediaType };
  }
  if (messages.length) yield { type: 'a2ui', messages };
  for (const error of errors) yield { type: 'error', error };
}

function getActionCall({ allowedTools, actionTool }: McpTransportOptions, action: A2uiAction): McpToolCall {
  const name = actionTool ?? ACTION_TOOLS.find((candidate) => allowedTools.includes(candidate));
  const { userMessage: _userMessage, ...fields } = action;
  if (name) return { name, arguments: fields };
  assertToolAllowed(allowedTools, action.name);
  return { name: action.name, arguments: action.context };
}

async function getApplicationCall(
  { resolveToolCall }: McpTransportOptions,
  { id: messageId, parts, signal }: Turn,
): Promise<McpToolCall> {
  const calls = parts.filter(isToolCallPart);
  // With several calls in a turn, `retry()` would repeat those that had succeeded.
  if (calls.length > 1) throw new Error(`Expected one MCP tool call in a message, received ${calls.length}.`);
  const call =
    calls[0] ?? (await resolveToolCall?.(joinText(parts as readonly JsonObject[]), { messageId, signal }));
  if (call && isToolCallPart(call)) return call.data;
  throw new Error(
    'An MCP server takes tool calls, not text. Pass createMcpToolCall(name, arguments) to send(), or return it from the "resolveToolCall" option.',
  );
}

const isToolCallPart = (part: InputPart): part is McpToolCallPart =>
  part.type === 'data' && part.mediaType === TOOL_CALL_MEDIA_TYPE;

/** A binding can call an agent function without a gesture, so none becomes a tool call. */
function* rejectFunctionCalls({ messages }: Turn): Iterable<AgentEvent> {
  const error = { code: 'UNKNOWN_FUNCTION', message: 'the MCP transport does not call agent functions.' };
  for (const { version, callAgentFunction } of messages) {
    const { functionCallId } = asObject(callAgentFunction);
    if (functionCallId)
      yield { type: 'a2ui', messages: { version, agentFunctionResponse: { functionCallId, error } } };
  }
}
