import type { AgentEvent, InterruptResponse, Turn } from '../../agent/transport';
import { deepEqual, type Json, type JsonObject } from '../../protocol/json';
import { asObject, asObjects } from '../shared/fields';
import type { Continuation } from './continuation';
import type { ToolCalls } from './tool-calls';

// A tool request's own `ref` is optional.
const getInterruptId = (index: number): string => `interrupt-${index + 1}`;

/** Finds the tool requests that interrupted a turn, in its last `message`. Returns their continuation fields. */
export function* readInterrupted(
  message: Json | undefined,
  calls: ToolCalls,
  { tools }: Turn,
): Generator<AgentEvent, Continuation> {
  const parts = asObjects(asObject(message).content).filter((part) => part.toolRequest);
  const ids = calls.getOpenIds(parts.map((part) => asObject(part.toolRequest)));
  const interrupted: JsonObject[] = [];
  const frontendCallIds: (string | null)[] = [];
  for (const [index, part] of parts.entries()) {
    const { interrupt, pendingOutput } = asObject(part.metadata);
    const id = ids[index];
    // A server tool that ran beside an interrupt sends its response only after the resume.
    if (id && pendingOutput !== undefined) yield { type: 'tool', id, output: pendingOutput };
    if (!interrupt) continue;
    interrupted.push(part);
    frontendCallIds.push(
      id && tools.some(({ name }) => name === asObject(part.toolRequest).name) ? id : null,
    );
  }
  return interrupted.length > 0 ? { interrupted, frontendCallIds, openCalls: calls.getOpenCalls() } : {};
}

/** The interrupts that the user responds to, which excludes calls of frontend tools. */
export function getInterruptsEvent({ interrupted = [], frontendCallIds }: Continuation): AgentEvent {
  const interrupts = interrupted.flatMap(({ toolRequest, metadata }, index) => {
    const data = { ...asObject(toolRequest), interrupt: asObject(metadata).interrupt };
    return frontendCallIds?.[index] ? [] : [{ id: getInterruptId(index), reason: 'tool-interrupt', data }];
  });
  return { type: 'interrupts', interrupts };
}

/** A cancellation for each interrupted request that has no held output. */
export function buildCancellations({ interrupted = [], heldOutputs }: Continuation): InterruptResponse[] {
  return interrupted.flatMap((_, index) =>
    heldOutputs?.[index] ? [] : { interruptId: getInterruptId(index), status: 'cancelled' },
  );
}

/** For each interrupted request, the output that `turn` or an earlier turn has for it. */
export function collectOutputs(
  { resume = [], toolResults }: Turn,
  { interrupted = [], frontendCallIds, heldOutputs }: Continuation,
): ({ output: Json } | null)[] {
  return interrupted.map((_, index) => {
    const result = toolResults.find(({ toolCallId }) => toolCallId === frontendCallIds?.[index]);
    if (result)
      return { output: result.error === undefined ? (result.output ?? null) : { error: result.error } };
    const response = resume.find(({ interruptId }) => interruptId === getInterruptId(index));
    if (!response) return heldOutputs?.[index] ?? null;
    return { output: response.status === 'resolved' ? (response.payload ?? null) : { cancelled: true } };
  });
}

/** Genkit requires a response to every interrupted request or to none, so those without an output are cancelled. */
export function buildResume(turn: Turn, continuation: Continuation): JsonObject | undefined {
  const outputs = collectOutputs(turn, continuation);
  if (!outputs.some(Boolean)) return undefined;
  const calls = outputs.map((response, index) => {
    const { name, ref, input } = asObject(continuation.interrupted![index]!.toolRequest);
    return { name, ref, input, output: response ? response.output : { cancelled: true } };
  });
  // Genkit gives all requests with the same name and `ref` the first response, so that one lists every output.
  const groups = Map.groupBy(calls, ({ name, ref }) => JSON.stringify([name, ref]));
  const respond = [...groups.values()].map((group) => {
    const { name, ref, output } = group[0]!;
    const hasOneOutput = group.every((call) => deepEqual(call.output, output));
    const results = group.map(({ input, output }) => ({ input, output }));
    return { toolResponse: { name, ref, output: hasOneOutput ? output : { results } } };
  });
  return { respond };
}
