import type { AgentEvent, Transport, Turn } from '../../agent/transport';
import { createAgentAdapter } from './agent-adapter';
import { getContinuation, rewindContinuation } from './continuation';
import { createCopilotKitAdapter, isCopilotKitRuntime } from './copilotkit-adapter';
import { createHttpAdapter } from './http-adapter';
import type { AgUiAgent, AgUiAgentOptions, AgUiRunInput, AgUiStreamOptions, AgUiUrlOptions } from './options';
import { createStreamAdapter } from './stream-adapter';

export type { HttpOptions } from '../shared/request';
export type { EventStreamOptions } from '../shared/event-stream';
export type { AgUiAgent, AgUiRunInput };

/** A URL, an agent object, or the application's own event stream. `TInput` lets `send` take AG-UI's `RunAgentInput`. */
export type AgUiTransportOptions<TInput = AgUiRunInput> =
  AgUiUrlOptions | AgUiAgentOptions | AgUiStreamOptions<TInput>;

/** Connects a conversation to an AG-UI agent or a CopilotKit runtime. It may be created on every render. */
export function createAgUiTransport<TInput extends { runId: string } = AgUiRunInput>(
  options: AgUiTransportOptions<TInput>,
): Transport {
  const adapter = createAdapter(options as AgUiTransportOptions<unknown>);
  return {
    ...adapter,
    send: (turn) => (isAlreadyFinished(turn) ? resumeFinishedTurn() : adapter.send(turn)),
    capabilities: { tools: true, files: true, sharedState: true, edit: true },
    rewind: rewindContinuation,
  };
}

function createAdapter(options: AgUiTransportOptions<unknown>): Transport {
  if ('agent' in options) return createAgentAdapter(options);
  if ('events' in options) return createStreamAdapter(options);
  return isCopilotKitRuntime(options) ? createCopilotKitAdapter(options) : createHttpAdapter(options);
}

/** Whether `turn` retries a run that succeeded just before a `stop()` or a reload, and so must not be sent again. */
function isAlreadyFinished(turn: Turn): boolean {
  return turn.retry && getContinuation(turn)?.finishedTurnId === turn.id;
}

async function* resumeFinishedTurn(): AsyncGenerator<AgentEvent> {
  yield { type: 'resumed' };
}
