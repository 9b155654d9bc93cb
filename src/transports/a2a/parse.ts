import type {
  Message,
  Part,
  Role,
  StreamResponse,
  Task,
  TaskArtifactUpdateEvent,
  TaskState,
  TaskStatus,
} from '@a2a-js/sdk';
import { isObject, type Json, type JsonObject } from '../../protocol/json';
import { asObject, asObjects, asString } from '../shared/fields';
import { AgentError } from '../shared/errors';

/** Unvalidated JSON with the field names of the SDK's type `T`, or one of A2A 0.3's `TLegacyKey`. */
type Fields<T, TLegacyKey extends string = never> = { readonly [Key in keyof T | TLegacyKey]?: Json };

type EventFields = Fields<Task & Message & TaskArtifactUpdateEvent, 'final'>;
type EventKind = NonNullable<StreamResponse['payload']>['$case'];

/** A message or an artifact. Its parts are in A2A 1.0's JSON format. */
export interface Content {
  id: string | undefined;
  parts: JsonObject[];
}

export interface Status {
  /** The A2A 0.3 name: `working`, `input-required`, and so on. */
  state: string;
  message: Content | undefined;
  timestamp: string | undefined;
}

/** Any A2A event, normalized. */
export interface Update {
  kind: EventKind;
  taskId: string | undefined;
  contextId: string | undefined;
  /** The agent's messages, without the status message. */
  messages: Content[];
  /** The ids of the user's messages in a task's history or status, oldest first. */
  userMessageIds: string[];
  status: Status | undefined;
  artifacts: Content[];
  append: boolean;
  /** Whether an A2A 0.3 status has `final: false`. */
  isNonFinal: boolean;
}

const KIND_BY_LEGACY_KIND: Record<string, EventKind> = {
  message: 'message',
  task: 'task',
  'status-update': 'statusUpdate',
  'artifact-update': 'artifactUpdate',
};

/** The SDK's objects have numeric states. */
const STATE_NAMES: Record<Exclude<TaskState, TaskState.UNRECOGNIZED>, string> = {
  0: 'unknown',
  1: 'submitted',
  2: 'working',
  3: 'completed',
  4: 'failed',
  5: 'canceled',
  6: 'input-required',
  7: 'rejected',
  8: 'auth-required',
};

const USER_ROLES: readonly unknown[] = ['ROLE_USER', 'user', 1] satisfies [
  keyof typeof Role,
  string,
  Role.ROLE_USER,
];

export const isWaiting = (state: string | undefined): boolean =>
  state === 'input-required' || state === 'auth-required';

export const isFailure = (state: string | undefined): boolean =>
  state === 'failed' || state === 'rejected' || state === 'canceled';

/** Whether `state` ends a turn. */
export const isFinal = (state: string | undefined): boolean =>
  state === 'completed' || isWaiting(state) || isFailure(state);

/**
 * Parses an A2A 1.0, 0.3 or SDK event, bare or in a JSON-RPC response. Throws a JSON-RPC error, and returns
 * undefined for anything else.
 */
export function parseUpdate(event: unknown): Update | undefined {
  const response = asObject(event);
  if (response.error) throw new AgentError(response.error);
  const [kind, body] = unwrapEvent(asObject(response.result ?? response));
  if (!kind) return undefined;
  const messages = asObjects(kind === 'message' ? [body] : body.history);
  return {
    kind,
    taskId: asString(kind === 'task' ? body.id : body.taskId),
    contextId: asString(body.contextId),
    messages: messages.filter((message) => !isUserMessage(message)).map(parseContent),
    userMessageIds: [...messages, asObject(asObject(body.status).message)]
      .filter(isUserMessage)
      .flatMap(({ messageId }) => asString(messageId) ?? []),
    status: isObject(body.status) ? parseStatus(body.status) : undefined,
    artifacts: asObjects(body.artifacts ?? [body.artifact]).map(parseContent),
    append: body.append === true,
    isNonFinal: body.final === false,
  };
}

function unwrapEvent(result: JsonObject): [EventKind | undefined, EventFields] {
  const payload = asObject(result.payload);
  for (const [legacyKind, kind] of Object.entries(KIND_BY_LEGACY_KIND)) {
    if (result.kind === legacyKind) return [kind, result];
    if (payload.$case === kind) return [kind, asObject(payload.value)];
    if (isObject(result[kind])) return [kind, result[kind]];
  }
  // The results of `GetTask` and of the SDK's `sendMessage` have no discriminator.
  return [result.parts ? 'message' : result.id && isObject(result.status) ? 'task' : undefined, result];
}

const isUserMessage = ({ role }: Fields<Message>): boolean => USER_ROLES.includes(role);

function parseStatus({ state, message, timestamp }: Fields<TaskStatus>): Status {
  const name = typeof state === 'number' ? STATE_NAMES[state as keyof typeof STATE_NAMES] : asString(state);
  return {
    state: (name ?? 'unknown')
      .toLowerCase()
      .replaceAll('_', '-')
      .replace('task-state-', '')
      .replace('cancelled', 'canceled'),
    message: isObject(message) && !isUserMessage(message) ? parseContent(message) : undefined,
    timestamp: asString(timestamp),
  };
}

function parseContent(content: Fields<Message, 'artifactId'>): Content {
  return {
    id: asString(content.messageId ?? content.artifactId),
    parts: asObjects(content.parts).map(parsePart),
  };
}

function parsePart(part: Fields<Part, 'file' | 'data'>): JsonObject {
  const { content, file, metadata } = part;
  if (isObject(content)) {
    const value = content.$case === 'raw' ? toBase64(content.value) : content.value;
    return {
      [String(content.$case)]: value,
      mediaType: asString(part.mediaType),
      filename: asString(part.filename),
      metadata,
    };
  }
  if (isObject(file))
    return { url: file.uri, raw: file.bytes, mediaType: file.mimeType, filename: file.name, metadata };
  // Data in 0.3 must be an object, so the SDK wraps any other value.
  return asObject(metadata).data_part_compat ? { ...part, data: asObject(part.data).value } : part;
}

function toBase64(bytes: unknown): string {
  return btoa(Array.from(bytes as Uint8Array, (byte) => String.fromCharCode(byte)).join(''));
}
