import type { useCopilotKit } from '@copilotkit/react-core/v2';
import type { AgUiAgent, AgUiRunInput } from '../transports/ag-ui';
import { CATALOG_DESCRIPTION } from '../transports/ag-ui/catalog-context';

type CopilotKit = ReturnType<typeof useCopilotKit>['copilotkit'];
type RunParameters = Parameters<CopilotKit['runAgent']>[0];

/** How long CopilotKit may take to start the follow-up run after a frontend tool. */
const FOLLOW_UP_TIMEOUT_MS = 100;
const POLL_INTERVAL_MS = 25;

/** Starts runs as CopilotKit's chat does, and tracks when one can start without detaching another. */
export class ChatRuns {
  /** By agent id, the time until which a frontend tool or its follow-up run is expected. */
  readonly #busyUntil = new Map<string | undefined, number>();
  readonly #idlePromises = new Map<AgUiAgent, Promise<void>>();
  #isSubscribed = false;

  constructor(private readonly copilotkit: CopilotKit) {}

  /** Calls `onStart` before an agent runs or loads a thread. Returns a function that unsubscribes. */
  subscribe(onStart: (agent: AgUiAgent) => void): () => void {
    const subscription = this.copilotkit.subscribe({
      onAgentRunStarted: ({ agent }) => {
        this.#busyUntil.delete(agent.agentId);
        onStart(agent);
      },
      onToolExecutionStart: ({ agentId }) => void this.#busyUntil.set(agentId, Infinity),
      onToolExecutionEnd: ({ agentId }) =>
        void this.#busyUntil.set(agentId, Date.now() + FOLLOW_UP_TIMEOUT_MS),
    });
    this.#isSubscribed = true;
    return () => {
      this.#isSubscribed = false;
      subscription.unsubscribe();
    };
  }

  /** CopilotKit has no event for the end of a request, so this polls. Callers share a promise, which keeps their order. */
  async waitUntilIdle(agent: AgUiAgent & { agentId?: string }): Promise<void> {
    const pollAgent = async (): Promise<void> => {
      while (
        this.#isSubscribed &&
        (agent.isRunning || Date.now() < (this.#busyUntil.get(agent.agentId) ?? 0))
      ) {
        await new Promise((resolve) => setTimeout(resolve, POLL_INTERVAL_MS));
      }
    };
    if (!this.#idlePromises.has(agent)) this.#idlePromises.set(agent, pollAgent());
    await this.#idlePromises.get(agent);
    this.#idlePromises.delete(agent);
  }

  /** CopilotKit takes a run's context only from its own registry, which already has the catalog. */
  async startRun(agent: object, input: object): Promise<void> {
    const { context, ...parameters } = input as Pick<AgUiRunInput, 'context'>;
    const contextIds = context
      .filter(({ description }) => description !== CATALOG_DESCRIPTION)
      .map((entry) => this.copilotkit.addContext(entry));
    try {
      await this.copilotkit.runAgent({ ...parameters, agent } as RunParameters);
    } finally {
      for (const id of contextIds) this.copilotkit.removeContext(id);
    }
  }
}
