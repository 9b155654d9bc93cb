import { getVersionedCatalogId } from './catalog-ids';
import type { A2uiError } from './errors';
import type { JsonObject } from './json';
import type {
  A2uiAction,
  CallRendererFunction,
  ClientMessage,
  ProtocolVersion,
  CallResult,
} from './messages';
import { USES_AT_SYNTAX_KEY } from './normalize-syntax';

/**
 * `actionId` requests a response, which only the first 1.0 candidate supports. `catalogId` is the source
 * component's catalog if that is not the surface's, which only 1.0 sends.
 */
export function serializeAction(
  protocolVersion: ProtocolVersion,
  action: A2uiAction,
  actionId?: string,
  catalogId?: string,
): ClientMessage {
  const { userMessage, ...fields } = action;
  if (protocolVersion === 'v0.8') return { userAction: fields };
  if (protocolVersion.startsWith('v0.9')) return { version: protocolVersion, action: fields };
  return {
    version: protocolVersion,
    action: {
      ...action,
      ...(catalogId &&
        protocolVersion === '1.0' && { catalogId: getVersionedCatalogId(protocolVersion, catalogId) }),
      ...(actionId && { wantResponse: true, actionId }),
    },
  };
}

/** `componentIndex` is the position of the error's component in its message, at which the specification's path starts. */
export function serializeError(
  protocolVersion: ProtocolVersion,
  { code, message, surfaceId, componentId, path }: A2uiError,
  componentIndex?: number,
): ClientMessage {
  const requiresPath = code === 'VALIDATION_FAILED' || code.startsWith('UNALLOWED_');
  const error = {
    code,
    message: componentId === undefined ? message : `Component ${JSON.stringify(componentId)}: ${message}`,
    surfaceId,
    ...(requiresPath && { path: path ?? '/' }),
    ...(componentIndex !== undefined && {
      path: `/components/${componentIndex}${path === '/' ? '' : (path ?? '')}`,
    }),
  };
  return protocolVersion === 'v0.8' ? { error } : { version: protocolVersion, error };
}

export function serializeFunctionCall(
  protocolVersion: ProtocolVersion,
  call: { surfaceId: string; functionCallId: string; name: string; catalogId: string; args: JsonObject },
  component: JsonObject,
): ClientMessage {
  const { name, catalogId, args, ...ids } = call;
  const callFunction = {
    [protocolVersion === '1.0' || component[USES_AT_SYNTAX_KEY] ? '@call' : 'call']: name,
    catalogId: getVersionedCatalogId(protocolVersion, catalogId),
    args,
  };
  return { version: protocolVersion, callAgentFunction: { ...ids, callFunction } };
}

/** Returns undefined if the caller did not request a response. */
export function serializeFunctionResponse(
  version: ProtocolVersion,
  { functionCallId, call, candidate }: CallRendererFunction,
  result: CallResult,
): ClientMessage | undefined {
  if (!candidate) return { version, rendererFunctionResponse: { functionCallId, ...result } };
  if ('error' in result) return { version, error: { ...result.error, functionCallId } };
  if (!candidate.wantResponse) return undefined;
  return { version, functionResponse: { functionCallId, call: call['@call'], value: result.value } };
}

/** The message metadata that tells an agent of any version which catalogs it may use. */
export function serializeCapabilities(catalogIds: readonly string[]): JsonObject {
  const listCatalogs = (protocolVersion: ProtocolVersion): JsonObject => ({
    supportedCatalogIds: catalogIds.map((id) => getVersionedCatalogId(protocolVersion, id)),
  });
  return {
    a2uiClientCapabilities: { 'v0.9': listCatalogs('v0.9') },
    a2uiRendererCapabilities: { '1.0': listCatalogs('1.0') },
  };
}

/** The message metadata that carries data models. v0.8 has none. */
export function serializeDataModels(
  models: readonly { id: string; protocolVersion: ProtocolVersion; data: JsonObject }[],
): JsonObject {
  const serializeGroup = (key: string, family: string): JsonObject | undefined => {
    const members = models.filter(({ protocolVersion }) => protocolVersion.includes(family));
    const surfaces = Object.fromEntries(members.map(({ id, data }) => [id, data]));
    return members[0] && { [key]: { version: members[0].protocolVersion, surfaces } };
  };
  return {
    ...serializeGroup('a2uiClientDataModel', '0.9'),
    ...serializeGroup('a2uiRendererDataModel', '1.0'),
  };
}
