import { BASIC_DIFFERENCES, type CatalogVersion } from '../../catalog/basic/versions';
import type { CatalogDefinition } from '../../catalog/define';
import { BASIC_CATALOG_ID } from '../../protocol/catalog-ids';
import { ProtocolError, type A2uiError } from '../../protocol/errors';
import {
  isArray,
  isObject,
  getOwnProperty,
  stringifyValue,
  type Json,
  type JsonObject,
} from '../../protocol/json';
import type { Component, Message } from '../../protocol/messages';
import { findCatalog, type Config } from '../compiler/config';
import type { A2uiState } from './surface';

const V08 = {
  beginRendering: 'surfaceId root catalogId? styles?',
  surfaceUpdate: 'surfaceId components',
  dataModelUpdate: 'surfaceId contents path?',
  deleteSurface: 'surfaceId',
};
const V09 = {
  createSurface: 'surfaceId catalogId theme? sendDataModel?',
  updateComponents: 'surfaceId components',
  updateDataModel: 'surfaceId path? value?',
  deleteSurface: 'surfaceId',
};
const V1 = {
  ...V09,
  createSurface: 'surfaceId catalogId? sendDataModel? components? dataModel? metadata?',
  updateDataModel: 'surfaceId path? value',
  callRendererFunction: 'functionCallId callFunction surfaceId?',
  agentFunctionResponse: 'functionCallId value? error?',
};
const CANDIDATES = {
  ...V1,
  createSurface: `${V1.createSurface} surfaceProperties?`,
  callFunction: 'call args? catalogId? returnType? callableFrom?',
  actionResponse: 'value? error?',
};

/** For each `version`, its messages and their fields. */
const MESSAGES: Record<string, Record<string, string>> = {
  '': V08,
  'v0.8': V08,
  'v0.9': V09,
  'v0.9.1': V09,
  'v1.0': CANDIDATES,
  '1.0': V1,
};

const isNonEmptyArray = (value: Json): boolean => isArray(value) && value.length > 0;

/** The field constraints that the parser does not enforce. */
const FIELD_VALIDATORS: Record<string, (value: Json) => boolean> = {
  components: isNonEmptyArray,
  sendDataModel: (value) => typeof value === 'boolean',
  catalogId: Boolean,
  path: (value) => value !== null,
  theme: isObject,
  styles: isObject,
  dataModel: isObject,
  metadata: isObject,
};

/** The keys that every component has in another version. */
const KEYS_OF_OTHER_VERSIONS = {
  'v0.9': /^(@|catalogId$|metadata$)/,
  '1.0': /^(checks|accessibility|catalogId|metadata)$/,
};

const NOT_IN_VERSION = 'is not in this version. Omit it';
const INVALID_VALUE = 'is empty, or of the wrong type';
const REQUIRED = 'is required in this version';

type ThrowError = (path: string, problem: string) => never;

function createErrorThrower(location: Partial<A2uiError>): ThrowError {
  return (path, problem) => {
    throw new ProtocolError('VALIDATION_FAILED', `${path} ${problem}.`, { ...location, path });
  };
}

/** Throws for a message that the parser accepts and the specification does not. The compiler validates props. */
export function assertSpecCompliant(
  raw: unknown,
  messages: readonly Message[],
  state: A2uiState,
  config: Config,
): void {
  const message = messages[0]!;
  const { type, protocolVersion, surfaceId } = message;
  const throwError = createErrorThrower({ surfaceId });
  const body = checkEnvelope(raw as JsonObject, throwError);
  if (protocolVersion === 'v0.8' || surfaceId === undefined) return;

  const surface = state.surfaces.get(surfaceId);
  if (/^[^/]/.test(stringifyValue(body.path))) throwError('/path', 'must start with "/"');

  const catalog = findCatalog(config, type === 'createSurface' ? message.catalogId : surface?.catalogId);
  const color = (body.theme as JsonObject | undefined)?.primaryColor;
  if (
    catalog?.id === BASIC_CATALOG_ID &&
    color !== undefined &&
    !/^#[\da-f]{6}$/i.test(stringifyValue(color))
  ) {
    throwError('/theme/primaryColor', 'must be like "#1a2b3c"');
  }

  const ids = new Set<string>();
  for (const component of (body.components ?? []) as Component[]) {
    const throwComponentError = createErrorThrower({ surfaceId, componentId: component.id });
    if (ids.has(component.id)) throwComponentError('/id', 'is used twice in this message');
    ids.add(component.id);
    // The candidates differ from each other in their component syntax.
    if (protocolVersion !== 'v1.0')
      checkComponent(
        component,
        protocolVersion === '1.0' ? protocolVersion : 'v0.9',
        catalog,
        throwComponentError,
      );
  }
}

/** Returns the message body. */
function checkEnvelope({ version, ...envelope }: JsonObject, throwError: ThrowError): JsonObject {
  const kinds = getOwnProperty(MESSAGES, stringifyValue(version));
  const kind = Object.keys(envelope).find((key) => getOwnProperty(kinds, key));
  if (!kind || typeof version === 'number')
    throwError('/version', 'must name a version that has this message');
  checkFields(
    envelope,
    version === 'v1.0' ? `${kind} functionCallId? wantResponse? actionId?` : kind,
    throwError,
  );
  const body = envelope[kind] as JsonObject;
  checkFields(body, kinds![kind]!, throwError);
  if (kind.endsWith('Response') && 'value' in body === 'error' in body)
    throwError('/value', 'or else /error is required');
  if (isObject(body.callFunction) && !body.callFunction.catalogId)
    throwError('/callFunction/catalogId', REQUIRED);
  return body;
}

function checkFields(object: JsonObject, spec: string, throwError: ThrowError, pointer = ''): void {
  const fields = spec.split(' ');
  for (const [key, value] of Object.entries(object)) {
    if (value === undefined) continue;
    if (!fields.includes(key) && !fields.includes(`${key}?`)) throwError(`${pointer}/${key}`, NOT_IN_VERSION);
    if (getOwnProperty(FIELD_VALIDATORS, key)?.(value) === false)
      throwError(`${pointer}/${key}`, INVALID_VALUE);
  }
  const missing = fields.find((key) => !key.endsWith('?') && object[key] === undefined);
  if (missing) throwError(`${pointer}/${missing}`, REQUIRED);
}

function checkComponent(
  component: Component,
  version: CatalogVersion,
  catalog: CatalogDefinition | undefined,
  throwError: ThrowError,
): void {
  const isV1 = version === '1.0';
  const isBasic = catalog?.id === BASIC_CATALOG_ID;
  const declared = getOwnProperty(catalog?.components, component.component)?.props;

  const checkExpressions = (value: Json | undefined, pointer: string): void => {
    if (typeof value !== 'object' || !value) return;
    const { '@path': path, '@call': prefixedCall, call, args } = value as JsonObject;
    if ((path ?? prefixedCall) !== undefined) {
      if (!isV1) throwError(pointer, 'must use "path" and "call" without @');
      checkFields(
        value as JsonObject,
        prefixedCall ? '@call args? catalogId?' : '@path',
        throwError,
        pointer,
      );
    }
    if (isBasic && isObject(args)) {
      if (/^(length|numeric)$/.test(stringifyValue(prefixedCall ?? call)) && (args.min ?? args.max) == null)
        throwError(pointer, 'needs a min or a max');
      if (isArray(args.values) && args.values.length < 2) throwError(pointer, 'needs two values or more');
    }
    for (const item of Object.values(value)) checkExpressions(item, pointer);
  };

  for (const [key, value] of Object.entries(component)) {
    if (value === undefined) continue;
    const [pointer, kind] = [`/${key}`, getOwnProperty(declared, key)?.type.kind];
    checkExpressions(value, pointer);
    if (!kind && KEYS_OF_OTHER_VERSIONS[version].test(key)) throwError(pointer, NOT_IN_VERSION);
    if (value === null && kind !== 'json' && kind !== 'value') throwError(pointer, INVALID_VALUE);
    if (!kind && key === 'weight' && typeof value !== 'number') throwError(pointer, INVALID_VALUE);
    if (isBasic && key === 'tabs' && !isNonEmptyArray(value)) throwError(pointer, INVALID_VALUE);
    if (kind === 'children' && isObject(value)) checkFields(value, 'componentId path', throwError, pointer);
    if (kind === 'action' && isObject(value) && isObject(value.event)) {
      checkFields(
        value.event,
        isV1 ? 'name context? userMessage?' : 'name context?',
        throwError,
        `${pointer}/event`,
      );
    }
    if (kind || !/^@?checks$/.test(key)) continue;
    if (!isArray(value)) throwError(pointer, INVALID_VALUE);
    for (const check of value.filter(isObject)) {
      checkFields(check, isV1 ? 'condition message?' : 'condition message', throwError, pointer);
      if (isV1 && !isObject(check.condition)) throwError(`${pointer}/condition`, INVALID_VALUE);
    }
  }

  const differences = isBasic && getOwnProperty(BASIC_DIFFERENCES[version], component.component);
  for (const [key, rule] of Object.entries(differences || {})) {
    const value = component[key];
    if (value === undefined) {
      if (rule === 'required') throwError(`/${key}`, REQUIRED);
    } else if (rule === 'absent') throwError(`/${key}`, NOT_IN_VERSION);
    else if (isArray(rule) && !rule.includes(value as string))
      throwError(`/${key}`, `must be ${rule.join(' or ')}`);
  }
}
