import type { AgentEvent, Transport, Turn } from '../../agent/transport';
import type { GenkitTransportOptions } from './client';
import { asContinuation } from './continuation';
import { buildCancellations, collectOutputs, getInterruptsEvent } from './interrupts';
import { rewindContinuation } from './rewind';
import { TurnRequest } from './turn-request';

/** Connects a conversation to a Genkit agent, with or without a store, or to a streaming flow. */
export function createGenkitTransport(options: GenkitTransportOptions): Transport {
  return {
    id: options.url,
    capabilities: {
      tools: !options.input,
      files: true,
      sharedState: true,
      edit: !options.input,
      ...options.capabilities,
    },
    send: (turn) => sendTurn(options, turn),
    cancel: (turn) => new TurnRequest(options, turn).cancel(),
    rewind: rewindContinuation,
  };
}

async function* sendTurn(options: GenkitTransportOptions, turn: Turn): AsyncGenerator<AgentEvent> {
  let continuation = asContinuation(turn.continuation);
  const outputs = collectOutputs(turn, continuation);
  const hasMessage = turn.parts.length > 0 || !!turn.action;

  const heldOutputs = outputs.map((output, index) => (continuation.frontendCallIds?.[index] ? output : null));
  if (heldOutputs.some(Boolean)) {
    // If this turn is stopped or fails, the next one still answers the frontend tool calls.
    continuation = { ...continuation, heldOutputs };
    turn = { ...turn, continuation };
    yield { type: 'continuation', continuation };
  }
  if (!hasMessage && !turn.resume && turn.toolResults.length > 0) {
    if (!outputs.some(Boolean))
      throw new Error(
        'No interrupt is waiting for this tool result. Declare the tool with ai.defineInterrupt.',
      );
    // Resuming now would cancel the interrupts that the user has not answered yet.
    if (!outputs.every(Boolean)) return yield getInterruptsEvent(continuation);
  }
  if (!hasMessage || outputs.length === 0) return yield* new TurnRequest(options, turn).run();

  // A request carries either responses to interrupts or a message, so a turn with both makes two.
  // Model providers reject a history with an unanswered tool request, so a message cancels the open interrupts.
  const resume = [...(turn.resume ?? []), ...buildCancellations(continuation)];
  for await (const event of new TurnRequest(options, { ...turn, resume }).run()) {
    if (event.type === 'continuation') continuation = asContinuation(event.continuation);
    yield event;
  }
  for (const id of continuation.frontendCallIds ?? [])
    if (id) yield { type: 'tool', id, error: 'The call was cancelled by a new message.' };
  yield { type: 'interrupts', interrupts: [] };
  const messageTurn = { ...turn, continuation, resume: undefined, toolResults: [], retry: false };
  // Text with no id would continue the first reply's last sentence.
  for await (const event of new TurnRequest(options, messageTurn).run())
    yield event.type === 'text' ? { ...event, id: turn.id } : event;
}
