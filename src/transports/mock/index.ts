import type { AgentEvent, Capabilities, Transport, Turn } from '../../agent/transport';
import type { A2uiAction } from '../../protocol/messages';
import { waitForAbort } from '../shared/event-stream';
import { sleep } from '../shared/sleep';

/**
 * One step of a script. A string is text, an `Error` fails the turn, `{ delay }` waits that many
 * milliseconds, and a promise waits until it resolves. Any other object is an agent event or an A2UI message.
 */
export type MockStep = string | Error | { delay: number } | Promise<unknown> | AgentEvent | object;

/** A scripted reply: its steps, or a function that builds them from the turn. */
export type MockReply = MockSteps | ((turn: Turn) => MockSteps | Promise<MockSteps>);

type MockSteps = string | Iterable<MockStep> | AsyncIterable<MockStep>;

/** The options of `createMockTransport`. */
export interface MockTransportOptions {
  /** A reply for each turn in order, including retries and tool results, or one function for every turn. */
  turns?: readonly MockReply[] | Extract<MockReply, (turn: Turn) => unknown>;
  /** Milliseconds before each step. The default is 0. */
  delay?: number;
  /** Adds a connection, which plays these steps when it opens and then waits for `push`. */
  connect?: readonly MockStep[];
  /** Identifies the agent. The default is `mock`. */
  id?: string;
  /** Each defaults to true. Set one to false to test an application on a protocol that lacks it. */
  capabilities?: Partial<Capabilities>;
}

/** A transport that plays a script, and records what it was sent. */
export interface MockTransport extends Transport {
  /** Every turn, in order. */
  readonly sent: readonly Turn[];
  /** The actions of those turns. */
  readonly actions: readonly A2uiAction[];
  /** The turns that `stop()` cancelled. */
  readonly cancelled: readonly Turn[];
  /** Plays steps on the connection, now or once it is open. It requires the `connect` option. */
  push(...steps: MockStep[]): void;
}

/** Creates a scripted agent for tests and stories. It counts its turns, so create it outside the component. */
export function createMockTransport(options: MockTransportOptions = {}): MockTransport {
  const { turns = [], delay = 0, connect, id = 'mock' } = options;
  const sent: Turn[] = [];
  const actions: A2uiAction[] = [];
  const cancelled: Turn[] = [];
  const pushedSteps: MockStep[] = [];
  const pushEvents = new EventTarget();

  async function* playStep(step: MockStep, signal: AbortSignal): AsyncIterable<AgentEvent> {
    if (typeof step === 'object' && 'delay' in step) return await waitForDelay(step.delay, signal);
    if (typeof step === 'object' && 'then' in step) return void (await step);
    if (delay) await waitForDelay(delay, signal);
    signal.throwIfAborted();
    if (step instanceof Error) throw step;
    if (typeof step === 'string') yield { type: 'text', text: step };
    else yield 'type' in step ? (step as AgentEvent) : { type: 'a2ui', messages: step };
  }

  async function* playSteps(steps: MockSteps, signal: AbortSignal): AsyncIterable<AgentEvent> {
    // `for await` alone would treat the value of a promise in an array as a step.
    if (typeof steps === 'string') yield* playStep(steps, signal);
    else if (Symbol.iterator in steps) for (const step of steps) yield* playStep(step, signal);
    else for await (const step of steps) yield* playStep(step as MockStep, signal);
  }

  return {
    id,
    capabilities: { tools: true, files: true, sharedState: true, edit: true, ...options.capabilities },
    sent,
    actions,
    cancelled,
    async *send(turn) {
      const turnCount = sent.push(turn);
      if (turn.action) actions.push(turn.action);
      const reply = typeof turns === 'function' ? turns : turns[turnCount - 1];
      if (reply === undefined)
        throw new Error(`The mock has no reply for turn ${turnCount}. Add one to the "turns" option.`);
      yield* playSteps(typeof reply === 'function' ? await reply(turn) : reply, turn.signal);
    },
    async cancel(turn) {
      cancelled.push(turn);
    },
    push(...steps) {
      if (!connect) throw new Error('push() requires a connection. Set the option "connect: []".');
      pushedSteps.push(...steps);
      pushEvents.dispatchEvent(new Event('push'));
    },
    connect:
      connect &&
      async function* ({ signal }) {
        yield { type: 'open' };
        yield* playSteps(connect, signal);
        while (!signal.aborted) {
          if (pushedSteps.length) yield* playSteps(pushedSteps.splice(0), signal);
          else
            await new Promise((resolve) =>
              pushEvents.addEventListener('push', resolve, { once: true, signal }),
            );
        }
      },
  };
}

/** `setTimeout` would fire immediately for `Infinity`. */
const waitForDelay = (milliseconds: number, signal: AbortSignal): Promise<void> =>
  milliseconds < Infinity ? sleep(milliseconds, signal) : waitForAbort(signal);
