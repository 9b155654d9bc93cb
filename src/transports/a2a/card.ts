import { isArray, type JsonObject } from '../../protocol/json';
import { asObject, asObjects, asString } from '../shared/fields';

/** The versions of A2UI that an agent card can offer, newest first. */
const A2UI_VERSIONS = ['v1.0', 'v0.9.1', 'v0.9', 'v0.8'] as const;

/** A version of the A2UI extension, which is the last segment of its URI. */
export type A2uiVersion = (typeof A2UI_VERSIONS)[number];

export const getExtensionUri = (version: A2uiVersion): string =>
  `https://a2ui.org/a2a-extension/a2ui/${version}`;

/** The fields of an agent card that a turn needs. */
export type AgentCardInfo = {
  /** Whether the agent uses A2A 0.3. */
  isLegacy: boolean;
  streaming: boolean;
  /** The A2UI extensions to activate. */
  extensions: string[];
  a2uiVersion?: A2uiVersion;
  catalogIds?: string[];
  acceptsInlineCatalogs?: boolean;
  endpoint?: Endpoint;
};

type Endpoint = { url: string; isRest: boolean; tenant?: string };

/** Whether an A2A version is below 1.0. */
export const isLegacyVersion = (version: unknown): boolean => /^v?0\./.test(String(version));

/** Selects the newest version of A2UI, unless the agent requires another. */
export function parseCapabilities(card: unknown): Omit<AgentCardInfo, 'isLegacy'> {
  const capabilities = asObject(asObject(card).capabilities);
  const streaming = capabilities.streaming === true;
  const cardExtensions = asObjects(capabilities.extensions);
  const offers = A2UI_VERSIONS.flatMap((version) => {
    const extension = cardExtensions.find(({ uri }) => uri === getExtensionUri(version));
    return extension ? [{ version, required: extension.required, params: asObject(extension.params) }] : [];
  });
  const selected = offers.find(({ required }) => required) ?? offers[0];
  if (!selected) return { streaming, extensions: [] };

  // The extension's specification puts the parameters at the top level, and its schemas nest them under a version.
  const { version, params } = selected;
  const nested = params[version] ?? params[version === 'v1.0' ? '1.0' : 'v0.9'];
  const { supportedCatalogIds: ids, acceptsInlineCatalogs } = { ...params, ...asObject(nested) };
  return {
    streaming,
    extensions: offers
      .filter((offer) => offer === selected || offer.required)
      .map((offer) => getExtensionUri(offer.version)),
    a2uiVersion: version,
    catalogIds: isArray(ids) ? ids.filter((id) => typeof id === 'string') : [],
    acceptsInlineCatalogs: acceptsInlineCatalogs === true,
  };
}

/** Selects the card's first A2A 1.0 interface that `fetch` supports, or else its JSON-RPC interface for 0.3. */
export function selectInterface(card: JsonObject): { isLegacy: boolean; endpoint: Endpoint } {
  const legacyInterfaces = [
    { url: card.url, transport: card.preferredTransport },
    ...asObjects(card.additionalInterfaces),
  ];
  const interfaces = [
    ...asObjects(card.supportedInterfaces),
    ...legacyInterfaces.map(({ url, transport }): JsonObject => ({
      url,
      protocolBinding: transport,
      protocolVersion: '0.3',
    })),
  ].flatMap(({ url, protocolBinding, protocolVersion, tenant }) => {
    const binding = (asString(protocolBinding) ?? 'JSONRPC').toUpperCase();
    const isLegacy = isLegacyVersion(protocolVersion);
    const isRest = binding === 'HTTP+JSON' && !isLegacy;
    return typeof url === 'string' && (isRest || binding === 'JSONRPC')
      ? [{ isLegacy, endpoint: { url, isRest, tenant: asString(tenant) } }]
      : [];
  });
  const selected = interfaces.find(({ isLegacy }) => !isLegacy) ?? interfaces[0];
  if (selected) return selected;
  throw new Error(
    'The agent card has no supported interface (expected JSON-RPC, or HTTP+JSON on A2A 1.0). For other bindings, pass { client }.',
  );
}
