import { basicDefinition } from '../../catalog/basic/definition';
import type { CatalogDefinition } from '../../catalog/define';
import { toCanonicalCatalogId } from '../../protocol/catalog-ids';
import { ProtocolError } from '../../protocol/errors';
import { isObject, type Json } from '../../protocol/json';
import { DEFAULT_LIMITS } from '../../protocol/limits';
import type { Component, CreateSurface, Message } from '../../protocol/messages';
import { parseMessage } from '../../protocol/parse';
import { formatPointer, isForbiddenKey, type Path } from '../../protocol/pointer';
import { unwrapMessages } from '../../protocol/unwrap';
import { toDefinition, type A2uiCatalog } from '../catalogs';
import { A2UI_VERSION, assertOption, SURFACE_ID_PLACEHOLDER, VERSIONS, type A2uiVersion } from '../options';
import {
  assertExpressible,
  ExpressionFormatter,
  formatData,
  formatExtensions,
  formatPath,
  formatString,
  InexpressibleError,
} from './expression-formatter';
import { formatComponents } from './format-components';

/** The options of `toExpress`. */
export interface ToExpressOptions {
  /** The catalog that defines the order of arguments. The default is the basic catalog. */
  catalog?: CatalogDefinition | A2uiCatalog;
  /** The version that the model is taught. The default is `v0.9`. */
  version?: A2uiVersion;
  /** The default, `true`, keeps every component's id. `false` nests components inline, which takes fewer tokens. */
  preserveIds?: boolean;
}

type ResolvedOptions = Required<ToExpressOptions> & { catalog: CatalogDefinition };

/** The messages that become one `surface()` scope. */
interface SurfaceScope {
  readonly surfaceId: string;
  readonly creation: CreateSurface | undefined;
  readonly components: Map<string, Component>;
  readonly dataStatements: string[];
}

function formatDataStatements(
  path: Path,
  value: Json | undefined,
  isEmptyModel: boolean,
  version: A2uiVersion,
): string[] {
  // `null` deletes a value in 1.0, and is stored before it.
  assertExpressible(version === '1.0' ? value !== null : value !== undefined);
  if (path.length === 0 && isEmptyModel && isObject(value)) {
    const entries = Object.entries(value);
    if (entries.every(([key, member]) => /^\w{1,300}$/.test(key) && !isForbiddenKey(key) && member != null))
      return entries.map(([key, member]) => `$/${key} = ${formatData(member!)}`);
  }
  return [`${formatPath(formatPointer(path))} = ${formatData(value ?? null)}`];
}

function formatScope(
  { surfaceId, creation, components, dataStatements }: SurfaceScope,
  options: ResolvedOptions,
): string[] {
  const { id, extendedIds } = options.catalog;
  const { catalogId = id, theme, metadata, sendDataModel } = creation ?? {};
  assertExpressible(!theme && [id, ...extendedIds].includes(toCanonicalCatalogId(catalogId)));
  // Only `root` marks a scope as a new surface.
  assertExpressible(!creation || components.has('root'));
  const directiveArguments = [
    formatString(surfaceId),
    !creation && 'update=true',
    sendDataModel && 'sendDataModel=true',
    metadata && formatExtensions(metadata),
  ].filter(Boolean);
  return [
    `surface(${directiveArguments.join(', ')})`,
    ...formatComponents(components, { ...options, isUpdate: !creation }),
    ...dataStatements,
  ];
}

function formatStatements(messages: readonly Message[], options: ResolvedOptions): string[] {
  const { catalog, version } = options;
  const parts: (SurfaceScope | string)[] = [];
  const openScopes = new Map<string, SurfaceScope>();
  for (const message of messages) {
    assertExpressible(message.type !== 'agentResponse' && message.protocolVersion !== 'v0.8');
    if (message.type === 'callRendererFunction') {
      assertExpressible(version === '1.0');
      parts.push(new ExpressionFormatter(catalog, version, formatString).formatCall(message.call));
      openScopes.clear();
      continue;
    }
    const { surfaceId } = message;
    if (message.type === 'deleteSurface') {
      parts.push(`deleteSurface(${formatString(surfaceId)})`);
      openScopes.delete(surfaceId);
      continue;
    }
    const creation = message.type === 'createSurface' ? message : undefined;
    let scope = creation ? undefined : openScopes.get(surfaceId);
    if (!scope) parts.push((scope = { surfaceId, creation, components: new Map(), dataStatements: [] }));
    openScopes.set(surfaceId, scope);
    const write =
      message.type === 'updateDataModel'
        ? message
        : creation?.dataModel && { path: [], value: creation.dataModel };
    const isEmptyModel = scope.creation !== undefined && scope.dataStatements.length === 0;
    for (const statement of write ? formatDataStatements(write.path, write.value, isEmptyModel, version) : [])
      scope.dataStatements.push(statement);
    for (const component of ('components' in message && message.components) || [])
      scope.components.set(component.id, component);
  }
  return parts.flatMap((part) => (typeof part === 'string' ? part : formatScope(part, options)));
}

/**
 * Converts A2UI messages to an Express block with its `<a2ui>` tags, for a model's history or a prompt's examples.
 * If Express cannot represent them, it returns them as JSON in `<a2ui-json>` tags. `createA2uiParser` reads both.
 */
export function toExpress(
  messages: readonly unknown[],
  { catalog = basicDefinition, version = A2UI_VERSION, preserveIds = true }: ToExpressOptions = {},
): string {
  assertOption('version', version, VERSIONS);
  const rawMessages = unwrapMessages(messages);
  if (rawMessages.length === 0) return '';
  try {
    const parsed = rawMessages.flatMap((message) => parseMessage(message, DEFAULT_LIMITS));
    const statements = formatStatements(parsed, { catalog: toDefinition(catalog), version, preserveIds });
    // A block with no `surface()` creates a surface with a generated id.
    if (statements[0] === `surface("${SURFACE_ID_PLACEHOLDER}")`) statements.shift();
    return `<a2ui>\n${statements.join('\n')}\n</a2ui>`;
  } catch (thrown) {
    if (!(thrown instanceof InexpressibleError || thrown instanceof ProtocolError)) throw thrown;
    return `<a2ui-json>\n[${rawMessages.map((message) => JSON.stringify(message)).join(',\n')}]\n</a2ui-json>`;
  }
}
