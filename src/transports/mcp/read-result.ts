import { isA2uiType } from '../../protocol/data-part';
import {
  getErrorMessage,
  ProtocolError,
  quoteIdentifier,
  toA2uiError,
  type A2uiError,
} from '../../protocol/errors';
import { createFieldError } from '../../protocol/fields';
import { isArray, isObject, type Json, type JsonObject } from '../../protocol/json';
import { getChild, isIndex, parsePointer, type Path } from '../../protocol/pointer';
import { findSurfaceIds, unwrapMessages } from '../../protocol/unwrap';
import { asObject, asObjects, asString } from '../shared/fields';
import { findTool, readCachedResource, type McpClient } from './client';
import { META_KEY } from './meta';

export interface ReadMcpResultOptions {
  /** Reads the templates that the result or its tool links to. */
  client: McpClient;
  /** The name of the tool that was called, or its entry in `tools/list`. */
  tool?: string | { name: string; _meta?: object };
  /** Whether the renderer has a surface. If so, its template is omitted, which keeps the user's input. */
  hasSurface?(surfaceId: string): boolean;
  signal?: AbortSignal;
}

/** The content of a tool's result. */
export interface McpResultContent {
  /** The A2UI messages for the renderer, templates first. It is empty if the result has `isError`. */
  messages: JsonObject[];
  /** The text for a model. */
  text: string;
  /** What was omitted from `messages`, such as invalid JSON or a template that could not be read. */
  errors: A2uiError[];
}

const isA2uiResource = ({ mimeType }: JsonObject): boolean => isA2uiType(mimeType);

/** The items of a result's `content`, except those whose audience excludes `role`. */
export function getContentItems({ content }: JsonObject, role: 'user' | 'assistant'): JsonObject[] {
  return asObjects(content).filter(({ annotations }) => {
    const { audience } = asObject(annotations);
    return !isArray(audience) || !audience.length || audience.includes(role);
  });
}

export function joinText(items: readonly JsonObject[]): string {
  return items.flatMap(({ type, text }) => (type === 'text' && asString(text)) || []).join('\n\n');
}

/** Reads the A2UI and the text of a `tools/call` result. */
export async function readMcpResult(
  result: unknown,
  options: ReadMcpResultOptions,
): Promise<McpResultContent> {
  const fields = asObject(result);
  const text = joinText(getContentItems(fields, 'assistant'));
  const errors: A2uiError[] = [];
  if (fields.isError) return { messages: [], text, errors };

  const templates = filterMessages(await readTemplates(fields, options, errors), errors);
  const embedded = getContentItems(fields, 'user').flatMap(({ type, resource }) =>
    type === 'resource' && isA2uiResource(asObject(resource)) ? parseResource(asObject(resource)) : [],
  );
  const hidden = unwrapMessages(asObject(asObject(fields._meta)[META_KEY]).messages ?? []);
  const own = filterMessages([...embedded, ...hidden], errors);
  const layout = templates.filter(
    (message) => !findSurfaceIds([message]).some((id) => options.hasSurface?.(id)),
  );
  const updates = own.length ? own : bindStructuredContent(templates, fields.structuredContent);
  return { messages: [...layout, ...updates], text, errors };
}

/** The tool has already run, so a failure is added to `errors`: throwing would invite a second call. */
async function readTemplates(
  result: JsonObject,
  { client, tool, signal }: ReadMcpResultOptions,
  errors: A2uiError[],
): Promise<unknown[]> {
  const reportFailure =
    (subject: string) =>
    (thrown: unknown): undefined => {
      signal?.throwIfAborted();
      errors.push(
        toA2uiError(`Could not read ${subject}: ${getErrorMessage(thrown)}`, {}, 'TRANSPORT_ERROR'),
      );
    };
  const uris =
    getTemplateUris(result) ??
    getTemplateUris(
      typeof tool === 'string'
        ? await findTool(client, tool, signal).catch(reportFailure('tools/list'))
        : tool,
    );
  const templates: (readonly unknown[])[] = [];
  for (const uri of new Set(uris)) {
    // `_meta.ui.resourceUri` may be the HTML of an MCP App, so the media type decides.
    const contents = await readCachedResource(client, uri, isA2uiResource, signal).catch(
      reportFailure(`the template ${quoteIdentifier(uri)}`),
    );
    templates.push(contents?.flatMap(parseResource) ?? []);
  }
  return templates.flat();
}

function getTemplateUris(source: unknown): string[] | undefined {
  const meta = asObject(asObject(source)._meta);
  const link = asObject(meta[META_KEY]).resourceUri ?? asObject(meta.ui).resourceUri;
  return link == null ? undefined : (isArray(link) ? link : [link]).flatMap((uri) => asString(uri) ?? []);
}

function parseResource({ text, blob }: JsonObject): readonly unknown[] {
  try {
    return unwrapMessages(text ?? new TextDecoder().decode(Uint8Array.fromBase64(blob as string)));
  } catch {
    return [
      new ProtocolError('VALIDATION_FAILED', 'Invalid A2UI resource: expected "text" or a base64 "blob".'),
    ];
  }
}

/** Moves what cannot be applied to `errors`. */
function filterMessages(messages: readonly unknown[], errors: A2uiError[]): JsonObject[] {
  return messages.filter((message): message is JsonObject => {
    if (message instanceof ProtocolError) errors.push(toA2uiError(message, {}));
    else if (!isObject(message))
      errors.push(toA2uiError(createFieldError('/', 'an A2UI message', message), {}));
    else if (!message.callRendererFunction && !message.callFunction) return true;
    else {
      const text = 'callRendererFunction was discarded: MCP has no channel for its response.';
      errors.push({ code: 'INVALID_FUNCTION_CALL', message: text, severity: 'warning' });
    }
    return false;
  });
}

/** Replaces the data model of each surface in `templates` by its initial keys and those of `content`. */
function bindStructuredContent(templates: readonly JsonObject[], content: Json | undefined): JsonObject[] {
  if (!isObject(content)) return [];
  return Array.from(Map.groupBy(templates, (message) => findSurfaceIds([message])[0])).flatMap(
    ([surfaceId, messages]) => {
      const value = { ...asObject(messages.reduce<Json>(applyInitialData, {})), ...content };
      const updateDataModel = { surfaceId, path: '/', value };
      return surfaceId === undefined ? [] : { version: messages[0]!.version, updateDataModel };
    },
  );
}

function applyInitialData(data: Json, { createSurface, updateDataModel }: JsonObject): Json {
  const { path, value = asObject(createSurface).dataModel } = asObject(updateDataModel);
  return value === undefined ? data : copyWithValue(data, parsePointer(asString(path) ?? ''), value);
}

function copyWithValue(target: Json | undefined, [key, ...rest]: Path, value: Json): Json {
  if (key === undefined) return value;
  const child = copyWithValue(getChild(target, key), rest, value);
  const container = target ?? (isIndex(key) ? [] : {});
  return isArray(container) ? container.toSpliced(+key, 1, child) : { ...asObject(container), [key]: child };
}
