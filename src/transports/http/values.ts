import type { AgentEvent } from '../../agent/transport';
import { ProtocolError, toA2uiError } from '../../protocol/errors';
import { isArray, isObject, type Json, type JsonObject } from '../../protocol/json';
import { unwrapMessages } from '../../protocol/unwrap';
import { AgentError } from '../shared/errors';
import { asObject, asObjects, asString } from '../shared/fields';

export const createValidationEvent = (message: string): AgentEvent => ({
  type: 'error',
  error: { code: 'VALIDATION_FAILED', severity: 'error', message },
});

/** Yields the events in one JSON value: A2UI in any wrapper, and other content in or beside its array. */
export function* readValue(value: Json | undefined, source: string): Generator<AgentEvent> {
  if (isObject(value) && Object.keys(value).length === 0)
    return yield { type: 'open', expectsHeartbeats: true };
  const items = unwrapMessages(typeof value === 'object' ? value : source);
  const wrapper = isObject(value) && items[0] !== value ? value : {};
  yield* readContent(wrapper);
  let messages: unknown[] = [];
  for (const item of items) {
    const events: AgentEvent[] =
      item instanceof ProtocolError
        ? [{ type: 'error', error: toA2uiError(item, {}) }]
        : [...readContent(asObject(item))];
    const { error } = asObject(item);
    if (events.length === 0 && !error) {
      messages.push(item);
      continue;
    }
    if (messages.length > 0) yield { type: 'a2ui', messages };
    messages = [];
    yield* events;
    if (error) throw new AgentError(error);
  }
  if (messages.length > 0) yield { type: 'a2ui', messages };
  if (wrapper.error) throw new AgentError(wrapper.error);
}

/** Reads the fields that are not A2UI. Servers often serialize an absent field as null. */
function* readContent(fields: JsonObject): Generator<AgentEvent> {
  const { reasoning, text, file, toolCall, sharedState, interrupts } = fields;
  if (typeof reasoning === 'string') yield { type: 'reasoning', text: reasoning };
  if (typeof text === 'string') yield { type: 'text', text };
  if (file) yield toFileEvent(asObject(file));
  if (toolCall) yield toToolEvent(asObject(toolCall));
  if (sharedState !== undefined && sharedState !== null) yield { type: 'shared-state', state: sharedState };
  if (interrupts) yield toInterruptsEvent(interrupts);
}

function toFileEvent({ url, mediaType, filename }: JsonObject): AgentEvent {
  if (typeof url !== 'string' || typeof mediaType !== 'string')
    return createValidationEvent(
      'Invalid "file": expected an object with the strings "url" and "mediaType".',
    );
  return { type: 'file', url, mediaType, filename: asString(filename) };
}

function toToolEvent({ id, name, input, output, error }: JsonObject): AgentEvent {
  if (typeof id !== 'string')
    return createValidationEvent('Invalid "toolCall": expected an object with a string "id".');
  // In a call, a null `output` is an absent one.
  if (input && output === null) output = undefined;
  return { type: 'tool', id, name: asString(name), input, output, error: asString(error) };
}

function toInterruptsEvent(value: Json): AgentEvent {
  if (!isArray(value) || !value.every((item) => asString(asObject(item).id)))
    return createValidationEvent('Invalid "interrupts": expected an array of objects with a string "id".');
  const interrupts = asObjects(value).map(({ id, reason, message, data }) => ({
    id: id as string,
    reason: asString(reason) ?? 'input-required',
    message: asString(message),
    data,
  }));
  return { type: 'interrupts', interrupts };
}
