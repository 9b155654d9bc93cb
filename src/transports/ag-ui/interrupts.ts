import type * as AgUi from '@ag-ui/core';
import type { Interrupt, InterruptResponse } from '../../agent/transport';
import type { Json } from '../../protocol/json';
import { asObject, asString } from '../shared/fields';
import { tryParseJson } from '../shared/frames';
import type { Continuation } from './continuation';
import { asText } from './parse';
import type { AgUiEvent, Unvalidated } from './types';

export function parseInterrupt(data: Unvalidated<AgUi.Interrupt>): Interrupt {
  return { id: String(data.id), reason: String(data.reason), message: asText(data.message), data };
}

/** Reads the `on_interrupt` event with which LangGraph reports `interrupt(value)` by default. */
export function parseLangGraphInterrupt(
  { value, rawEvent }: AgUiEvent<'CUSTOM'>,
  defaultId: string,
): Interrupt {
  // A string is sent as it is, and any other value as JSON text.
  const data = (typeof value === 'string' ? tryParseJson(value) : undefined) ?? value;
  const { reason, message } = asObject(data);
  return {
    id: asString(asObject(rawEvent).id) ?? defaultId,
    reason: asString(reason) ?? 'langgraph:interrupt',
    message: asText(data) ?? asText(message),
    data,
  };
}

/** Returns a request's `resume`, and the `forwardedProps.command` that older LangGraph servers read instead. */
export function buildResume(
  { interruptIds, langGraphInterruptIds = [] }: Pick<Continuation, 'interruptIds' | 'langGraphInterruptIds'>,
  responses: readonly InterruptResponse[],
): { resume: InterruptResponse[]; command?: Json } {
  const answers = responses.filter(
    ({ interruptId, status }) => status === 'resolved' && langGraphInterruptIds.includes(interruptId),
  );
  if (answers.length > 0 && langGraphInterruptIds.length > 1) {
    // LangGraph routes a map by interrupt id. Given `resume`, the server would pass one value to every interrupt.
    const payloads = answers.map(({ interruptId, payload = null }) => [interruptId, payload]);
    return { resume: [], command: { resume: Object.fromEntries(payloads) } };
  }
  // A run must answer every id in `interruptIds`. An `on_interrupt` is never cancelled implicitly: the graph would
  // receive a truthy marker, which it could mistake for an approval.
  const cancellations = interruptIds
    .filter((id) => !responses.some(({ interruptId }) => interruptId === id))
    .map((interruptId) => ({ interruptId, status: 'cancelled' as const }));
  return { resume: [...responses, ...cancellations], command: answers[0] && { resume: answers[0].payload } };
}
