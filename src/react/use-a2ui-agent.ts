import {
  useEffect,
  useImperativeHandle,
  useInsertionEffect,
  useMemo,
  useState,
  useSyncExternalStore,
} from 'react';
import { createAgentHandle, type AgentHandle } from '../agent/create-agent';
import type { A2uiAgent, A2uiAgentOptions, AgentControls, AgentState } from '../agent/types';
import type { Json } from '../protocol/json';
import type { Catalog } from './implement-catalog';
import { useCatalogSelector } from './use-catalog-selector';

/** The options for a new agent, or an agent from `createA2uiAgent`, which outlives the component. */
export type UseA2uiAgentOptions<TSharedState = Json | undefined> =
  | (Omit<A2uiAgentOptions<TSharedState>, 'catalogs'> & { catalogs: readonly Catalog[] })
  | { agent: A2uiAgent<TSharedState> };

/** What `useA2uiAgent` returns. The store and the functions keep their identity until the thread changes. */
export interface UseA2uiAgentResult<TSharedState = Json | undefined>
  extends AgentState<TSharedState>, AgentControls<TSharedState> {}

/** An agent that the hook has created. Both methods return their cleanup. */
interface OwnedAgent extends AgentHandle {
  threadId: string | undefined;
  mount(): () => void;
  connect(): () => void;
}

/**
 * Holds a conversation with an agent. Options may be written inline: each turn uses the latest. The component
 * renders again when the transcript or the status changes, but not when a surface's content does.
 */
export function useA2uiAgent<TSharedState = Json | undefined>(
  options: UseA2uiAgentOptions<TSharedState>,
): UseA2uiAgentResult<TSharedState>;
export function useA2uiAgent(options: UseA2uiAgentOptions): UseA2uiAgentResult {
  const agentOptions = 'agent' in options ? undefined : options;
  const [storedAgent, setStoredAgent] = useState(() => agentOptions && createOwnedAgent(agentOptions));
  let ownedAgent = storedAgent;
  if (agentOptions ? !storedAgent || storedAgent.threadId !== agentOptions.threadId : storedAgent) {
    ownedAgent = agentOptions && createOwnedAgent(agentOptions, storedAgent);
    setStoredAgent(ownedAgent);
  }
  const agent = 'agent' in options ? options.agent : ownedAgent!.agent;
  const selectCatalogs = useCatalogSelector();

  // A layout effect that React 18 allows on a server, so that a child's effect sends with these options.
  useImperativeHandle(
    noop,
    () =>
      agentOptions && agent.configure({ ...agentOptions, catalogs: selectCatalogs(agentOptions.catalogs) }),
    [agent, agentOptions, selectCatalogs],
  );
  // Unlike other effects, this one is not cleaned up when `<Activity>` hides the component.
  useInsertionEffect(() => ownedAgent?.mount(), [ownedAgent]);
  useEffect(() => (ownedAgent ?? agent).connect(), [agent, ownedAgent]);

  const state = useSyncExternalStore(agent.subscribe, agent.getState, agent.getState);
  return useMemo(() => {
    const { getState, subscribe, configure, connect, suspend, ...controls } = agent;
    return { ...controls, ...state };
  }, [agent, state]);
}

function noop(): void {}

/** Cleanups wait for a microtask: StrictMode and Fast Refresh mount again at once, which must abort nothing. */
function createOwnedAgent(options: A2uiAgentOptions, previous?: AgentHandle): OwnedAgent {
  const handle = createAgentHandle(options, { isLazy: true, previous });
  const { agent, flush, release } = handle;
  let mountCount = 0;
  return {
    ...handle,
    threadId: options.threadId,
    mount() {
      mountCount++;
      return () => queueMicrotask(() => --mountCount || release());
    },
    connect() {
      const disconnect = agent.connect();
      return () => {
        // An instance that replaces this one in the same commit reads the save in its own effect, which runs next.
        flush();
        queueMicrotask(disconnect);
      };
    },
  };
}
