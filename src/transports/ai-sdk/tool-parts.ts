import type { AgentEvent, Interrupt, Turn } from '../../agent/transport';
import { stringifyValue, type JsonObject } from '../../protocol/json';
import { asObject, asString } from '../shared/fields';
import { getToolName, isToolPart, type UiMessage } from './messages';

const NO_RESULT_ERROR = 'The turn ended before the tool had a result. It may have taken effect.';
const NO_APPROVAL_REASON = 'The user did not respond to the approval request.';

/** Assigns the transcript's call ids. Some providers number the calls of each response from zero again. */
export class ToolCallIds {
  readonly #counts = new Map<string, number>();

  /** Call it once for each tool part, in the order of the history. */
  assignId({ toolCallId }: JsonObject): string {
    const id = String(toolCallId);
    const count = (this.#counts.get(id) ?? 0) + 1;
    this.#counts.set(id, count);
    return count > 1 ? `${id}#${count}` : id;
  }
}

export const hasResult = ({ state, preliminary }: JsonObject): boolean =>
  String(state).startsWith('output-') && !preliminary;

/** Whether the server is to execute the call, which it does only if the call is in the last message. */
export const isApprovedCall = ({ state, approval }: JsonObject): boolean =>
  state === 'approval-responded' && asObject(approval).approved === true;

/** Returns `part` with a `tool-*` chunk applied. */
export function applyToolChunk(part: JsonObject, chunk: JsonObject): JsonObject {
  const { type, toolName, dynamic, providerMetadata, ...fields } = chunk;
  const metadataKey = /output|error/.test(String(type)) ? 'resultProviderMetadata' : 'callProviderMetadata';
  const base = { ...part, ...(providerMetadata && { [metadataKey]: providerMetadata }) };
  const {
    approvalId: id,
    approvalDescriptor: descriptor,
    toolCallId,
    providerExecuted,
    reason,
    ...rest
  } = fields;
  switch (type) {
    case 'tool-input-start':
      return { ...base, ...fields, state: 'input-streaming' };
    case 'tool-input-available':
      return { ...base, ...fields, state: 'input-available' };
    case 'tool-approval-request':
      return {
        ...base,
        state: 'approval-requested',
        approval: { ...rest, id, descriptor, requestReason: reason },
      };
    case 'tool-approval-response':
      return {
        ...base,
        state: 'approval-responded',
        providerExecuted: providerExecuted ?? part.providerExecuted,
        approval: { ...asObject(part.approval), ...rest, reason },
      };
    case 'tool-output-available':
      return { ...base, preliminary: undefined, ...fields, state: 'output-available' };
    case 'tool-input-error':
    case 'tool-output-error':
      return { ...base, output: undefined, preliminary: undefined, ...fields, state: 'output-error' };
    case 'tool-output-denied':
      return { ...base, state: 'output-denied' };
    default:
      return part;
  }
}

export function toToolEvent(id: string, part: JsonObject): AgentEvent {
  const { state, input, output = null, errorText } = part;
  const { approved, reason } = asObject(part.approval);
  const event = { type: 'tool', id, name: getToolName(part), input } as const;
  if (approved === false) return { ...event, error: asString(reason) ?? 'The tool call was denied.' };
  if (state === 'output-error') return { ...event, error: stringifyValue(errorText) };
  return hasResult(part) ? { ...event, output } : event;
}

export function toInterrupt(part: JsonObject): Interrupt {
  const { id, requestReason } = asObject(part.approval);
  const data = { toolCallId: part.toolCallId, name: getToolName(part), input: part.input };
  return { id: String(id), reason: 'tool-approval', message: asString(requestReason), data };
}

/**
 * Writes the tool results and approval responses of `turn` into the history. Every other open call is closed, because
 * the server rejects a call with no result. Yields the outcomes that the transcript does not have.
 */
export function* answerToolCalls(
  messages: readonly UiMessage[],
  turn: Turn,
): Generator<AgentEvent, UiMessage[]> {
  const callIds = new ToolCallIds();
  const events: AgentEvent[] = [];
  const answerPart = (part: JsonObject): JsonObject => {
    if (!isToolPart(part)) return part;
    const id = callIds.assignId(part);
    const result = turn.toolResults.find(({ toolCallId }) => toolCallId === id);
    if (result)
      return result.error === undefined ? withOutput(part, result.output) : withError(part, result.error);
    if (hasResult(part)) return part;
    const answered = part.approval ? answerApproval(part, turn) : withError(part, NO_RESULT_ERROR);
    // An approved call has no outcome yet. An event would count as a response, which closes the interrupt.
    if (part.approval && !isApprovedCall(answered)) events.push(toToolEvent(id, answered));
    return answered;
  };
  const answered = messages.map((message) => {
    const parts = message.parts.map(answerPart);
    return parts.some((part, index) => part !== message.parts[index]) ? { ...message, parts } : message;
  });
  yield* events;
  return answered;
}

const withOutput = (part: JsonObject, output: JsonObject[string] = null): JsonObject =>
  applyToolChunk({ ...part, errorText: undefined }, { type: 'tool-output-available', output });

/** A call whose input was still streaming has none, and providers require an object. */
const withError = (part: JsonObject, errorText: string): JsonObject =>
  applyToolChunk(part, { type: 'tool-output-error', input: part.input ?? {}, errorText });

function answerApproval(part: JsonObject, { resume = [] }: Turn): JsonObject {
  const approval = asObject(part.approval);
  const response = resume.find(({ interruptId }) => interruptId === approval.id);
  // An approval from a turn that was stopped or failed must not take effect in a later one.
  if (!response && approval.approved === true) return withError(part, NO_RESULT_ERROR);
  if (!response) {
    const reason = approval.approved === false ? approval.reason : NO_APPROVAL_REASON;
    return { ...part, state: 'output-denied', approval: { ...approval, approved: false, reason } };
  }
  // A payload that is not clearly an approval denies the call.
  const { status, payload = true } = response;
  const approved = status === 'resolved' && (payload === true || asObject(payload).approved === true);
  const reason = asString(asObject(payload).reason);
  const { output, preliminary, ...call } = part;
  return { ...call, state: 'approval-responded', approval: { ...approval, approved, reason } };
}
