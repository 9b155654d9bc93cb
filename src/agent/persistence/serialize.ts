import { getOwnProperty, isObject, stringifyValue, type Json, type JsonObject } from '../../protocol/json';
import type { A2uiAction, ProtocolVersion } from '../../protocol/messages';
import {
  allowUndefined,
  isBoolean,
  isString,
  matchesSchema,
  parseRecord,
  type Schema,
} from '../../store/state/schema';
import { VERSION_SCHEMA } from '../../store/state/serialize-snapshot';
import type { Conversation, TurnRequest } from '../conversation';
import type { InputPart, Interrupt, ToolResult } from '../transport';
import type { ConversationMessage, MessagePart } from '../types';

// The keys in this file are the saved format. Every field is copied by name, so that no rename can change it.

type TurnRecord = {
  /** The turn was running when it was saved. */
  isActive: boolean;
  error?: { message: string; status?: number };
  interrupts: JsonObject[];
  openToolCallIds: string[];
  toolResults: JsonObject[];
  request?: RequestRecord;
};

type RequestRecord = {
  id: string;
  parts: JsonObject[];
  toolResults?: JsonObject[];
  baseState?: { value?: Json };
  action?: { version: ProtocolVersion; action: JsonObject; message: JsonObject };
};

/** The part of a conversation that its `turn` record holds. */
export type TurnState = Pick<
  Conversation,
  'isRemoteTurnActive' | 'error' | 'interrupts' | 'openToolCallIds' | 'toolResults' | 'retryableRequest'
>;

const ACTION_SCHEMA: Schema = { name: isString, surfaceId: isString, context: {} };
const TOOL_RESULTS_SCHEMA: Schema = [{ toolCallId: isString, name: isString }];

/** For each part type, its saved fields, and the schema of those that are required. */
const PART_FORMATS: { [T in MessagePart['type']]: [(keyof Extract<MessagePart, { type: T }>)[], Schema] } = {
  text: [['text'], { text: isString }],
  reasoning: [['text', 'isStreaming'], { text: isString }],
  surface: [['surfaceId', 'earlier'], { surfaceId: isString }],
  status: [['status', 'message', 'data'], { status: isString }],
  action: [['action'], { action: ACTION_SCHEMA }],
  tool: [
    ['toolCallId', 'state', 'name', 'input', 'output', 'error'],
    { toolCallId: isString, state: isString },
  ],
  file: [['url', 'mediaType', 'filename'], { url: isString, mediaType: isString }],
  interrupt: [['interrupt', 'status', 'payload'], { interrupt: { id: isString }, status: isString }],
  data: [['data', 'name', 'mediaType'], {}],
};

const isPart: Schema = (part) => {
  const format = isObject(part) && getOwnProperty(PART_FORMATS, stringifyValue(part.type));
  return !!format && matchesSchema(part, format[1]);
};

const MESSAGE_FIELDS: Record<string, Schema> = {
  role: (role) => role === 'user' || role === 'assistant',
  parts: [(part) => matchesSchema(part, { id: isString }) && matchesSchema(part, isPart)],
  error: allowUndefined(isString),
};

const TURN_FIELDS: Record<string, Schema> = {
  isActive: isBoolean,
  error: allowUndefined({ message: isString }),
  interrupts: [{ id: isString }],
  openToolCallIds: [isString],
  toolResults: TOOL_RESULTS_SCHEMA,
  request: allowUndefined({
    id: isString,
    parts: [isPart],
    toolResults: allowUndefined(TOOL_RESULTS_SCHEMA),
    baseState: allowUndefined({}),
    action: allowUndefined({ version: VERSION_SCHEMA, action: ACTION_SCHEMA, message: {} }),
  }),
};

/** Copies the listed fields that are defined. */
function pickFields<TTarget = JsonObject, TSource extends object = object>(
  source: TSource,
  keys: readonly (keyof TSource)[],
): TTarget {
  return Object.fromEntries(
    keys.flatMap((key) => (source[key] === undefined ? [] : [[key, source[key]]])),
  ) as TTarget;
}

const pickPart = <T = JsonObject>(part: MessagePart | InputPart | JsonObject): T =>
  pickFields<T, JsonObject>(part as JsonObject, [
    'id',
    'type',
    ...PART_FORMATS[part.type as MessagePart['type']][0],
  ]);

const pickInterrupt = <T = JsonObject>(interrupt: Interrupt | JsonObject): T =>
  pickFields<T, typeof interrupt>(interrupt, ['id', 'reason', 'message', 'data']);

const pickToolResult = <T = JsonObject>(result: ToolResult | JsonObject): T =>
  pickFields<T, typeof result>(result, ['toolCallId', 'name', 'output', 'error']);

function serializePart(part: MessagePart): JsonObject {
  if (part.type === 'file') return pickPart({ ...part, url: part.url ?? part.blocked?.url });
  if (part.type !== 'interrupt') return pickPart(part);
  // Any other response to an interrupt may be a credential.
  const payload = typeof part.payload === 'boolean' ? part.payload : undefined;
  return pickPart({ ...part, interrupt: pickInterrupt<Interrupt>(part.interrupt), payload });
}

export function serializeMessage({ role, parts, unsent, status, error }: ConversationMessage): JsonObject {
  // A message that is queued now is not sent by whoever opens the save.
  return { role, unsent: unsent && 'cancelled', status, error, parts: parts.map(serializePart) };
}

export function deserializeMessage(id: string, value: Json | undefined): ConversationMessage {
  const record = parseRecord<ConversationMessage>(value, MESSAGE_FIELDS, `message:${id}`);
  const fields = pickFields<ConversationMessage, typeof record>(record, [
    'role',
    'unsent',
    'status',
    'error',
  ]);
  return { ...fields, id, parts: record.parts.map(pickPart<MessagePart>) };
}

/** `request` is the retryable request, if it may be saved. */
export function serializeTurn(
  state: TurnState,
  isActive: boolean,
  request: TurnRequest | undefined,
): TurnRecord {
  const { error, interrupts, openToolCallIds, toolResults } = state;
  const outbound = request?.outbound;
  return {
    isActive,
    error: error && {
      message: error.message,
      status: typeof error.status === 'number' ? error.status : undefined,
    },
    interrupts: interrupts.map((interrupt) => pickInterrupt(interrupt)),
    openToolCallIds: [...openToolCallIds],
    toolResults: toolResults.map((result) => pickToolResult(result)),
    request: request && {
      id: request.id,
      parts: request.parts.map((part) => pickPart(part)),
      toolResults: request.toolResults?.map((result) => pickToolResult(result)),
      baseState: request.baseState,
      action: outbound && {
        version: outbound.protocolVersion,
        action: { ...outbound.action },
        message: outbound.message,
      },
    },
  };
}

export function deserializeTurn(value: Json | undefined): TurnState {
  const { isActive, error, interrupts, openToolCallIds, toolResults, request } = parseRecord<TurnRecord>(
    value,
    TURN_FIELDS,
    'turn',
  );
  const action = request?.action?.action as A2uiAction | undefined;
  return {
    isRemoteTurnActive: isActive,
    error: error && Object.assign(new Error(error.message), pickFields(error, ['status'])),
    interrupts: interrupts.map(pickInterrupt<Interrupt>),
    openToolCallIds: new Set(openToolCallIds),
    toolResults: toolResults.map(pickToolResult<ToolResult>),
    retryableRequest: request && {
      id: request.id,
      parts: request.parts.map(pickPart<InputPart>),
      toolResults: request.toolResults?.map(pickToolResult<ToolResult>),
      baseState: request.baseState,
      outbound: request.action && {
        kind: 'action',
        protocolVersion: request.action.version,
        surfaceId: action!.surfaceId,
        action,
        message: request.action.message,
      },
    },
  };
}
