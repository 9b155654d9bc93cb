import { defineCatalog, type CatalogDefinition, type FunctionContext } from '../../catalog/define';
import { prop, type Values } from '../../catalog/prop';
import { getErrorMessage, ProtocolError } from '../../protocol/errors';
import { getTypeName, isObject, type JsonObject } from '../../protocol/json';
import { AgentError } from '../shared/errors';
import { asObjects } from '../shared/fields';
import { tryParseJson } from '../shared/frames';
import {
  assertToolAllowed,
  assertToolVisible,
  assertValidOptions,
  callTool,
  findTool,
  getServerId,
  type McpClient,
  type McpOptions,
  type McpToolCall,
} from './client';
import { createRequestMeta } from './meta';
import { getContentItems, joinText, readMcpResult } from './read-result';

const CATALOG_ID = 'https://a2ui.org/specification/v1_0/catalogs/mcp/catalog.json';

const CALL_ARGS = {
  name: prop.string().describe('The name of the tool.'),
  arguments: prop
    .json({ type: 'object' })
    .optional()
    .describe('The input of the tool. Its values may be bindings.'),
  targetDataPath: prop
    .string()
    .literal()
    .optional()
    .describe('The data path that receives { structuredContent, json, text }.'),
};

export interface McpCatalogOptions extends McpOptions {
  /** Called before each call that `allowedTools` permits. The tool is called only if it returns true. */
  approveToolCall?(
    call: McpToolCall & { surfaceId: string },
    options: { signal: AbortSignal },
  ): boolean | Promise<boolean>;
}

/** A catalog without components, which hooks and stores take without `implementCatalog`. */
export interface McpCatalog extends CatalogDefinition {
  readonly implementations: Record<string, never>;
  readonly weigh: undefined;
  readonly hasUncheckedHookless: false;
}

const clientIds = new WeakMap<McpClient, symbol>();

/** Creates the catalog with `callMcpTool`, with which a surface from any transport calls a tool on a user's gesture. */
export function createMcpCatalog(options: McpCatalogOptions): McpCatalog {
  assertValidOptions(options);
  const { client, ...comparableOptions } = options;
  if (!clientIds.has(client)) clientIds.set(client, Symbol('client'));
  const definition = defineCatalog({
    id: CATALOG_ID,
    functions: {
      callMcpTool: {
        description: `Calls an MCP tool, and applies the A2UI in its result. Use it only as an action's functionCall. The tools are: ${options.allowedTools.join(', ') || 'none'}.`,
        args: CALL_ARGS,
        returns: 'any',
        requiresUserActivation: true,
        resultPathArg: 'targetDataPath',
        run: (args, context) => callMcpTool(options, args, context),
      },
    },
  });
  // Hooks compare inline catalogs by structure, so a change of the options must be visible outside the closure.
  const identity = { options: comparableOptions, clientId: clientIds.get(client) };
  return { ...definition, ...identity, implementations: {}, weigh: undefined, hasUncheckedHookless: false };
}

async function callMcpTool(
  options: McpCatalogOptions,
  { name, arguments: input }: Values<typeof CALL_ARGS>,
  { action, signal }: FunctionContext,
): Promise<JsonObject | undefined> {
  const { client, allowedTools, approveToolCall } = options;
  const { surfaceId, hasSurface, getMetadata, process, reportError } = action!;
  assertToolAllowed(allowedTools, name);
  if (input != null && !isObject(input))
    throw new Error(`Invalid argument "arguments": expected object, received ${getTypeName(input)}.`);
  const call = { name, arguments: input ?? {} };
  const tool = await findTool(client, name, signal).catch(throwActionFailure);
  assertToolVisible(tool);
  if (approveToolCall && (await approveToolCall({ ...call, surfaceId }, { signal })) !== true)
    return undefined;

  const serverId = getServerId(options);
  const _meta = createRequestMeta(getMetadata(serverId), { surfaceId });
  const result = await callTool(client, { ...call, _meta }, signal).catch(throwActionFailure);
  if (result.isError) throwActionFailure(new AgentError(joinText(getContentItems(result, 'user'))));
  const { messages, errors } = await readMcpResult(result, {
    client,
    tool: { ...tool, name },
    hasSurface,
    signal,
  });
  signal.throwIfAborted();
  if (messages.length) process(messages, serverId);
  for (const error of errors) reportError(error);

  const text = joinText(asObjects(result.content));
  const { structuredContent } = result;
  return {
    structuredContent,
    json: tryParseJson(text),
    text,
    toolName: name,
    toolInput: call.arguments,
    toolResult: result,
  };
}

/** With this code, the application gets every failure, and the agent that wrote the surface gets none. */
function throwActionFailure(thrown: unknown): never {
  throw new ProtocolError('ACTION_FAILED', getErrorMessage(thrown));
}
