import { isArray, isObject, type Json } from '../../protocol/json';
import { asObject, asObjects } from '../shared/fields';
import type { AgUiEvent, Message } from './types';

/** Unlike `asString`, it keeps an empty string. */
export const asText = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export function isEvent(value: unknown): value is AgUiEvent {
  return isObject(value) && typeof value.type === 'string';
}

export function isFinalEvent(event: AgUiEvent): event is AgUiEvent<'RUN_FINISHED' | 'RUN_ERROR'> {
  return event.type === 'RUN_FINISHED' || event.type === 'RUN_ERROR';
}

/** Whether `event` ends a run that was stopped, on the server or by `abortRun()`. */
export function isCancellation(event: AgUiEvent): boolean {
  if (event.type === 'RUN_ERROR') return event.code === 'abort';
  return event.type === 'RUN_FINISHED' && asObject(event.outcome).type === 'cancelled';
}

/** Returns the well-formed messages of an array. */
export function parseMessages(value: unknown): Message[] {
  const isToolCall = (call: Json): boolean => isObject(call) && isObject(call.function);
  return asObjects(value).filter(({ id, toolCalls }) => {
    const calls = toolCalls ?? [];
    return typeof id === 'string' && isArray(calls) && calls.every(isToolCall);
  }) as Message[];
}
