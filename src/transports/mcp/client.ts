import { quoteIdentifier } from '../../protocol/errors';
import { getTypeName, isArray, type JsonObject } from '../../protocol/json';
import { asObject, asObjects, asString } from '../shared/fields';

/** The largest delay of `setTimeout`. It disables the SDK's 60 s timeout, so that the caller's `signal` decides. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
const MAX_TOOL_PAGES = 64;
const MAX_CACHED_RESOURCES = 100;

interface RequestOptions {
  signal?: AbortSignal;
  timeout?: number;
}

/** A connected `Client` from `@modelcontextprotocol/client` (v2) or `@modelcontextprotocol/sdk` (v1). */
export interface McpClient {
  readonly transport?: object;
  getServerVersion(): { name: string } | undefined;
  listTools(params?: { cursor?: string }, options?: RequestOptions): Promise<unknown>;
  readResource(params: { uri: string }, options?: RequestOptions): Promise<unknown>;
  /** The position of the request options depends on the version. */
  callTool(params: { name: string }, ...rest: unknown[]): Promise<unknown>;
}

/** A tool's name and input. */
export type McpToolCall = { name: string; arguments: JsonObject };

/** The options that the transport and the catalog share. */
export interface McpOptions {
  client: McpClient;
  /** The names of the tools that a surface may call. */
  allowedTools: readonly string[];
  /** Identifies the server. Data models go only to the id they came from. The default is the server's own name. */
  id?: string;
}

interface ConnectionCache {
  tools: ReadonlyMap<unknown, JsonObject>;
  readonly resources: Map<string, readonly JsonObject[]>;
}

/** By the client's transport, because a client that connects again may reach another server. */
const caches = new WeakMap<object, ConnectionCache>();

function getCache(client: McpClient): ConnectionCache {
  const key = client.transport ?? client;
  if (!caches.has(key)) caches.set(key, { tools: new Map(), resources: new Map() });
  return caches.get(key)!;
}

export function assertValidOptions({ client, allowedTools }: McpOptions): void {
  if (typeof client?.callTool !== 'function')
    throw new TypeError(`Invalid option "client": expected an MCP Client, received ${getTypeName(client)}.`);
  if (!isArray(allowedTools))
    throw new TypeError(
      `Invalid option "allowedTools": expected an array of tool names, received ${getTypeName(allowedTools)}.`,
    );
}

export const getServerId = ({ client, id }: McpOptions): string =>
  id ?? `mcp:${client.getServerVersion()?.name ?? ''}`;

/** Returns a tool's entry in `tools/list`. The list is requested again if it does not have `name`. */
export async function findTool(client: McpClient, name: string, signal?: AbortSignal): Promise<JsonObject> {
  const cache = getCache(client);
  if (!cache.tools.has(name)) cache.tools = await listTools(client, signal);
  return cache.tools.get(name) ?? { name };
}

async function listTools(client: McpClient, signal?: AbortSignal): Promise<Map<unknown, JsonObject>> {
  const tools = new Map<unknown, JsonObject>();
  let cursor: string | undefined;
  for (let pageCount = 0; pageCount < MAX_TOOL_PAGES; pageCount++) {
    const page = asObject(await client.listTools(cursor ? { cursor } : undefined, { signal }));
    for (const tool of asObjects(page.tools)) tools.set(tool.name, tool);
    cursor = asString(page.nextCursor);
    if (!cursor) return tools;
  }
  throw new Error(`The response to tools/list has more than ${MAX_TOOL_PAGES} pages.`);
}

/** Returns the contents of a resource that satisfy `predicate`. Only those are cached. */
export async function readCachedResource(
  client: McpClient,
  uri: string,
  predicate: (content: JsonObject) => boolean,
  signal?: AbortSignal,
): Promise<readonly JsonObject[]> {
  const { resources } = getCache(client);
  const contents =
    resources.get(uri) ??
    asObjects(asObject(await client.readResource({ uri }, { signal })).contents).filter(predicate);
  // The first key is the least recently used.
  resources.delete(uri);
  resources.set(uri, contents);
  if (resources.size > MAX_CACHED_RESOURCES) resources.delete(resources.keys().next().value!);
  return contents;
}

/** Sends one `tools/call` request. */
export async function callTool(
  client: McpClient,
  params: McpToolCall & { _meta: JsonObject },
  signal: AbortSignal,
): Promise<JsonObject> {
  signal.throwIfAborted();
  const options = { signal, timeout: MAX_TIMEOUT_MS };
  // In v1, the second parameter is a result schema. Only v2 has `getProtocolEra`.
  const rest = 'getProtocolEra' in client ? [options] : [undefined, options];
  return asObject(await client.callTool(params, ...rest));
}

/** Throws unless the application lets surfaces call the tool. */
export function assertToolAllowed(allowedTools: readonly string[], name: string): void {
  if (allowedTools.includes(name)) return;
  const names = allowedTools.map(quoteIdentifier).join(', ') || 'none';
  throw new Error(`The MCP tool ${quoteIdentifier(name)} is not in "allowedTools" (${names}).`);
}

/** Throws unless the server lets surfaces call the tool. */
export function assertToolVisible({ name, _meta }: JsonObject): void {
  const { visibility } = asObject(asObject(_meta).ui);
  if (isArray(visibility) && !visibility.includes('app'))
    throw new Error(
      `A surface cannot call the MCP tool ${quoteIdentifier(String(name))}: its _meta.ui.visibility omits "app".`,
    );
}
