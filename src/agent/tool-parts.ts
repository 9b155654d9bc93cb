import { deepEqual } from '../protocol/json';
import { UNFINISHED_TOOL_ERROR } from './interrupted-turn';
import type { ToolPart } from './tool-runner';
import { getToolPartId, type Transcript } from './transcript';
import type { AgentEvent } from './transport';

/**
 * Gives an earlier reply's call another part id if `event` starts a new call with the same id. Some providers number
 * the calls of each response from zero.
 */
export function releaseReusedCallId(
  transcript: Transcript,
  turnId: string,
  { id: toolCallId, name, input, output, error }: Extract<AgentEvent, { type: 'tool' }>,
): void {
  const id = getToolPartId(toolCallId);
  const earlier = transcript.getPart(id) as ToolPart | undefined;
  const isCall = name !== undefined && output === undefined && error === undefined;
  const hasResult = earlier && (earlier.output !== undefined || earlier.error !== undefined);
  if (!isCall || !hasResult) return;
  // An equal call with no user message in between is a replay, which must not be executed again.
  const isEqual = name === earlier.name && deepEqual(input ?? earlier.input, earlier.input);
  const latest = transcript
    .getSnapshot()
    .findLast(({ role, parts }) => role === 'user' || parts.includes(earlier));
  if (isEqual && latest?.role !== 'user') return;
  transcript.insertPartBefore({ ...earlier, id: `${id}:${turnId}` }, id);
  transcript.removePart(id);
}

/** The part of the call `toolCallId` with `fields` applied, and the state that follows from them. */
export function mergeToolPart(
  transcript: Transcript,
  toolCallId: string,
  fields: Partial<ToolPart>,
): ToolPart {
  const id = getToolPartId(toolCallId);
  const previous = transcript.getPart(id) as ToolPart | undefined;
  const part = { ...previous, ...fields, id, type: 'tool' as const, toolCallId };
  // The result of a call can arrive after its turn has failed, as in the retry of a `resume`.
  if (fields.output !== undefined && part.error === UNFINISHED_TOOL_ERROR) delete part.error;
  if (part.error !== undefined) return { ...part, state: 'error' };
  return { ...part, state: part.output === undefined ? (previous?.state ?? 'running') : 'complete' };
}
