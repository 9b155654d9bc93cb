import type { InputPart, Turn } from '../../agent/transport';
import { toInlineCatalog } from '../../catalog/to-json';
import { BASIC_CATALOG_ID, toCanonicalCatalogId, getVersionedCatalogId } from '../../protocol/catalog-ids';
import { A2UI_MIME_TYPE, LEGACY_MIME_TYPE } from '../../protocol/data-part';
import { isObject, type Json, type JsonObject } from '../../protocol/json';
import { asObject } from '../shared/fields';
import type { AgentCardInfo } from './card';

/** A part in A2A 1.0's JSON format. It has one of `text`, `data`, `raw` (base64) and `url`. */
export type UserPart = {
  text?: string;
  data?: Json;
  raw?: string;
  url?: string;
  mediaType?: string;
  filename?: string;
  metadata?: JsonObject;
};

/** A user message in A2A 1.0's JSON format. */
export type UserMessage = {
  messageId: string;
  contextId: string | undefined;
  taskId: string | undefined;
  role: 'ROLE_USER';
  parts: UserPart[];
  metadata: JsonObject;
  extensions: string[];
};

/** The user's parts, and the responses to interrupts, which A2A carries as ordinary parts. */
export function getInputParts({ parts, resume = [] }: Turn): InputPart[] {
  const responseParts = resume.flatMap(({ status, payload }): InputPart[] => {
    if (status === 'cancelled' || payload === undefined) return [];
    return [typeof payload === 'string' ? { type: 'text', text: payload } : { type: 'data', data: payload }];
  });
  return [...parts, ...responseParts];
}

export function buildMessage(
  turn: Turn,
  card: AgentCardInfo,
  ids: Pick<UserMessage, 'contextId' | 'taskId'>,
): UserMessage {
  const { isLegacy, a2uiVersion, extensions } = card;
  const mimeType = a2uiVersion === 'v0.8' || a2uiVersion === 'v0.9' ? LEGACY_MIME_TYPE : A2UI_MIME_TYPE;
  // Agents on A2A 0.3 or A2UI v0.8 expect one message in each part.
  const payloads =
    isLegacy || a2uiVersion === 'v0.8' || turn.messages.length === 0 ? turn.messages : [turn.messages];
  const parts = [
    ...getInputParts(turn).map(toUserPart),
    ...payloads.map((data) => ({ data, mediaType: mimeType, metadata: { mimeType } })),
  ];
  return {
    messageId: turn.id,
    ...ids,
    role: 'ROLE_USER',
    // A message must have a part.
    parts: parts.length > 0 ? parts : [{ text: '' }],
    metadata: { ...buildMetadata(turn, card), ...turn.metadata },
    extensions,
  };
}

function toUserPart(part: InputPart): UserPart {
  if (part.type === 'text') return { text: part.text };
  if (part.type === 'data') return { data: part.data, mediaType: part.mediaType };
  const { url, mediaType, filename } = part;
  const dataUrlPrefix = /^data:[^,]*;base64,/i.exec(url)?.[0];
  return { ...(dataUrlPrefix ? { raw: url.slice(dataUrlPrefix.length) } : { url }), mediaType, filename };
}

/** Converts `message` to the JSON format of the agent's A2A version. */
export function serializeMessage(message: UserMessage, { isLegacy }: AgentCardInfo): JsonObject {
  if (!isLegacy) return message;
  const parts = message.parts.map(({ text, data, raw, url, mediaType, filename }) => {
    if (text !== undefined) return { kind: 'text', text };
    if (data === undefined)
      return { kind: 'file', file: { bytes: raw, uri: url, mimeType: mediaType, name: filename } };
    return isObject(data)
      ? { kind: 'data', data, metadata: { mimeType: mediaType } }
      : { kind: 'data', data: { value: data }, metadata: { mimeType: mediaType, data_part_compat: true } };
  });
  return { ...message, kind: 'message', role: 'user', parts };
}

/** Offers the catalogs in the format of the selected A2UI version, or in every format if the card names none. */
function buildMetadata({ a2uiMetadata, catalogs }: Turn, card: AgentCardInfo): JsonObject {
  const { a2uiVersion: version, catalogIds: agentIds = [], acceptsInlineCatalogs } = card;
  if (!version) return a2uiMetadata;
  const { a2uiClientCapabilities, a2uiRendererCapabilities: _, ...dataModels } = a2uiMetadata;
  const clientIds = asObject(asObject(a2uiClientCapabilities)['v0.9']).supportedCatalogIds as string[];

  // Agents compare ids exactly, so a catalog is also offered under the card's equivalent id.
  const equivalentIds = clientIds.flatMap((id) => [
    getVersionedCatalogId(version, id),
    ...agentIds.filter((other) => toCanonicalCatalogId(other) === id),
  ]);
  const offer = { supportedCatalogIds: [...new Set(equivalentIds)] };
  if (version === 'v0.8') return { a2uiClientCapabilities: offer };

  // Servers reject large bodies, so a catalog that the agent has is not sent.
  const unknownCatalogs = catalogs.filter(
    ({ id }) => toCanonicalCatalogId(id) !== BASIC_CATALOG_ID && !agentIds.includes(id),
  );
  const inline = acceptsInlineCatalogs &&
    unknownCatalogs.length > 0 && {
      inlineCatalogs: unknownCatalogs.map((catalog) =>
        toInlineCatalog(catalog, version === 'v1.0' ? '1.0' : 'v0.9'),
      ),
    };
  return version === 'v1.0'
    ? { ...dataModels, a2uiRendererCapabilities: { '1.0': { ...offer, ...inline }, 'v1.0': offer } }
    : { ...dataModels, a2uiClientCapabilities: { 'v0.9': { ...offer, ...inline } } };
}

/**
 * Returns a copy of an A2A message without the surfaces' data models in its metadata. Use it before you forward a message,
 * because a data model is meant only for the agent that created its surface.
 */
export function stripDataModels<T extends { metadata?: object }>(message: T): T {
  if (!message.metadata) return message;
  const { a2uiClientDataModel: _, a2uiRendererDataModel: __, ...metadata } = message.metadata as JsonObject;
  return { ...message, metadata };
}
