import { ProtocolError, quoteIdentifier, type A2uiError } from './errors';
import {
  createFieldError,
  getOptionalString,
  requireArray,
  requireObject,
  requireString,
  warnOfDuplicateId,
  type Warn,
} from './fields';
import { isObject, getOwnProperty, stringifyValue, type Json, type JsonObject } from './json';
import { assertMessageSize, type Limits } from './limits';
import type { Component, ProtocolVersion, Message, MessageBody, CallResult } from './messages';
import { parsePointer } from './pointer';
import { convertCallSyntax, convertComponentSyntax } from './normalize-syntax';
import { addIndexedCollections } from './v0-8-data';
import { readV08Message } from './v0-8';
import { convertV08Props, requireComponentParts } from './v0-8-components';

const VERSIONS: Record<string, ProtocolVersion> = {
  'v0.8': 'v0.8',
  '0.8': 'v0.8',
  'v0.9': 'v0.9',
  '0.9': 'v0.9',
  'v0.9.1': 'v0.9.1',
  '0.9.1': 'v0.9.1',
  'v0.10': 'v1.0',
  'v1.0': 'v1.0',
  '1.0': '1.0',
  '1.0.0': '1.0',
  1: '1.0',
};

export const PROTOCOL_VERSIONS = Object.values(VERSIONS);

type Reader = (
  body: JsonObject,
  protocolVersion: ProtocolVersion,
  envelope: JsonObject,
  warn: Warn,
) => MessageBody;

const READERS: Record<string, Reader> = {
  createSurface: (body, protocolVersion, _envelope, warn) => ({
    type: 'createSurface',
    surfaceId: requireString(body, 'surfaceId'),
    catalogId: getOptionalString(body, 'catalogId'),
    sendDataModel: body.sendDataModel === true,
    theme: [body.theme, body.surfaceProperties].find(isObject),
    metadata: isObject(body.metadata) ? body.metadata : undefined,
    components: body.components == null ? undefined : readComponents(body.components, protocolVersion, warn),
    dataModel: body.dataModel ?? undefined,
  }),
  updateComponents: (body, protocolVersion, _envelope, warn) => ({
    type: 'updateComponents',
    surfaceId: requireString(body, 'surfaceId'),
    components: readComponents(body.components, protocolVersion, warn),
  }),
  updateDataModel: (body, protocolVersion) => ({
    type: 'updateDataModel',
    surfaceId: requireString(body, 'surfaceId'),
    path: parsePointer(getOptionalString(body, 'path') ?? ''),
    value: readValue(body, protocolVersion),
  }),
  deleteSurface: (body) => ({ type: 'deleteSurface', surfaceId: requireString(body, 'surfaceId') }),
  callRendererFunction: (body, protocolVersion) => ({
    type: 'callRendererFunction',
    surfaceId: getOptionalString(body, 'surfaceId'),
    functionCallId: requireString(body, 'functionCallId'),
    call: readCall(requireObject(body.callFunction, '/callFunction'), protocolVersion),
  }),
  agentFunctionResponse: (body) => ({
    type: 'agentResponse',
    id: requireString(body, 'functionCallId'),
    outcome: readCallResult(body),
  }),
  callFunction: (body, protocolVersion, envelope) => ({
    type: 'callRendererFunction',
    functionCallId: requireString(envelope, 'functionCallId'),
    call: readCall(body, protocolVersion),
    candidate: { wantResponse: envelope.wantResponse === true },
  }),
  actionResponse: (body, _protocolVersion, envelope) => ({
    type: 'agentResponse',
    id: requireString(envelope, 'actionId'),
    outcome: readCallResult(body),
  }),
};

const V08_KINDS = ['surfaceUpdate', 'dataModelUpdate', 'beginRendering'];
/** The kinds that are accepted together in one object, in the order in which they apply. */
const COMBINABLE_KINDS = ['createSurface', 'updateComponents', 'updateDataModel', ...V08_KINDS];
const KINDS = new Set([...Object.keys(READERS), ...V08_KINDS]);

interface ParseOptions {
  /** Returns the version of an existing surface, for a message that has no `version`. */
  getSurfaceVersion?(surfaceId: string): ProtocolVersion | undefined;
  /** Called once for each distinct mistake that is accepted. */
  onWarning?(warning: A2uiError): void;
}

/** Parses a message of any version into the internal form, or throws a `ProtocolError`. The result may alias `raw`. */
export function parseMessage(raw: unknown, limits: Limits, options: ParseOptions = {}): Message[] {
  if (raw instanceof ProtocolError) throw raw;
  const kinds = isObject(raw) ? Object.keys(raw).filter((key) => KINDS.has(key) && raw[key] != null) : [];
  if (kinds.length > 1 && kinds.every((key) => COMBINABLE_KINDS.includes(key)))
    return parseCombinedMessage(raw as JsonObject, limits, options);
  const kind = isObject(raw) && kinds.length === 1 && kinds[0];
  if (!kind)
    throw createFieldError('/', `an object with exactly one of ${[...KINDS].slice(0, 6).join(', ')}`, raw);
  const body = requireObject(raw[kind], `/${kind}`);
  const surfaceId = typeof body.surfaceId === 'string' ? body.surfaceId : undefined;
  let warnings: Set<string> | undefined;
  const warn: Warn = (message, componentId) => {
    if (warnings?.has(message)) return;
    (warnings ??= new Set()).add(message);
    options.onWarning?.({ code: 'VALIDATION_FAILED', severity: 'warning', message, surfaceId, componentId });
  };
  try {
    assertMessageSize(raw, limits);
    const declaredVersion = readVersion(raw.version);
    const reader = READERS[kind];
    if (!reader)
      return readV08Message(kind, body, limits, warn).map((message) => ({
        ...message,
        protocolVersion: 'v0.8',
      }));
    const protocolVersion =
      declaredVersion ??
      (surfaceId === undefined || kind === 'createSurface'
        ? undefined
        : options.getSurfaceVersion?.(surfaceId)) ??
      inferVersion(kind, body);
    const message = reader(body, protocolVersion, raw, warn) as Message;
    message.protocolVersion = protocolVersion;
    if (message.type === 'updateDataModel' && isObject(message.value))
      message.value = addIndexedCollections(message.value, { limits, warn });
    return [message];
  } catch (thrown) {
    if (thrown instanceof ProtocolError) thrown.details.surfaceId = surfaceId;
    throw thrown;
  }
}

/** Parses an object that contains several messages. */
function parseCombinedMessage(raw: JsonObject, limits: Limits, options: ParseOptions): Message[] {
  assertMessageSize(raw, limits);
  const messages = COMBINABLE_KINDS.flatMap((kind) =>
    raw[kind] == null ? [] : parseMessage({ version: raw.version, [kind]: raw[kind] }, limits, options),
  );
  const message = 'Expected one message in each object, received several.';
  options.onWarning?.({
    code: 'VALIDATION_FAILED',
    severity: 'warning',
    message,
    surfaceId: messages[0]!.surfaceId,
  });
  return messages;
}

function readVersion(version: Json | undefined): ProtocolVersion | undefined {
  const protocolVersion = getOwnProperty(VERSIONS, stringifyValue(version));
  if (protocolVersion || version == null) return protocolVersion;
  const message = `Unknown version ${quoteIdentifier(stringifyValue(version))}. Expected "v0.9", "v0.9.1" or "1.0".`;
  throw new ProtocolError('VALIDATION_FAILED', message, { path: '/version' });
}

function inferVersion(kind: string, body: JsonObject): ProtocolVersion {
  if (kind === 'callFunction' || kind === 'actionResponse') return 'v1.0';
  return kind.includes('Function') || stringifyValue(body.catalogId).includes('/v1_0/') ? '1.0' : 'v0.9';
}

function readComponents(value: Json | undefined, protocolVersion: ProtocolVersion, warn: Warn): Component[] {
  const components = Array.from(requireArray(value, '/components'), (item, index): Component => {
    if (isObject(item) && isNonEmptyString(item.id) && isNonEmptyString(item.component))
      return convertComponentSyntax(protocolVersion, item as Component);
    const { id, type, props } = requireComponentParts(item, `/components/${index}`);
    warn('Expected the component type as a string in "component".', id);
    return {
      ...convertV08Props(type, convertComponentSyntax(protocolVersion, { ...props, id, component: type })),
      id,
    };
  });
  warnOfDuplicateId(components, warn);
  return components;
}

const isNonEmptyString = (value: unknown): boolean => typeof value === 'string' && value !== '';

function readValue(body: JsonObject, protocolVersion: ProtocolVersion): Json | undefined {
  // A missing value means delete, so a value under the wrong key would erase the data that it was meant to set.
  const unknownKey =
    'value' in body ? undefined : Object.keys(body).find((key) => key !== 'surfaceId' && key !== 'path');
  if (unknownKey) {
    const message = `updateDataModel has no field ${quoteIdentifier(unknownKey)}. Put the data in "value".`;
    throw new ProtocolError('VALIDATION_FAILED', message, { path: '/value' });
  }
  return protocolVersion.endsWith('1.0') ? (body.value ?? undefined) : body.value;
}

function readCall(call: JsonObject, protocolVersion: ProtocolVersion): JsonObject {
  const { args, catalogId } = convertCallSyntax(protocolVersion, call);
  return {
    '@call': requireString(call, 'call' in call ? 'call' : '@call', '/callFunction'),
    args,
    catalogId,
  };
}

function readCallResult({ value, error }: JsonObject): CallResult {
  if (error == null) return { value: value ?? null };
  const { code, message } = isObject(error) ? error : { code: undefined, message: error };
  return { error: { code: stringifyValue(code), message: stringifyValue(message) } };
}
