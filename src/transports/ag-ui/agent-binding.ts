import type { TransportContext } from '../../agent/transport';
import { deepEqual, type Json } from '../../protocol/json';
import { asObjects } from '../shared/fields';
import { getContinuation, getMessages, getRequiredThreadId, type Continuation } from './continuation';
import { groupResultsWithCalls } from './history';
import { parseInterrupt } from './interrupts';
import { mergeMessages } from './merge-messages';
import type { AgUiAgent } from './options';
import { parseMessages } from './parse';
import { Thread } from './thread';

/** The state of an agent object. It is kept by object, because many transports and conversations may use one. */
interface AgentBinding {
  /** Whether the object has served a conversation, and so may hold that conversation's history. */
  isAttached?: boolean;
  /** The last run in the object's history. A continuation with another one was edited, or saved by another tab. */
  lastRunId?: string;
  /** The run that a turn has started. `done` resolves when the object is free again. */
  ownRun?: { runId?: string; done: Promise<void> };
}

const bindings = new WeakMap<AgUiAgent, AgentBinding>();

export function getBinding(agent: AgUiAgent): AgentBinding {
  if (!bindings.has(agent)) bindings.set(agent, {});
  return bindings.get(agent)!;
}

export function getLastRunId({ open, pastRunIds }: Partial<Continuation> = {}): string | undefined {
  return open?.runId ?? pastRunIds?.at(-1);
}

/**
 * Moves `agent` to the conversation's thread and returns that thread. The object receives the saved history if its
 * own is stale. Otherwise the thread receives the object's, and `shouldKeepOmitted` decides about the remainder.
 */
export function attachAgent(agent: AgUiAgent, context: TransportContext, shouldKeepOmitted: boolean): Thread {
  const binding = getBinding(agent);
  const saved = getContinuation(context);
  const isOutdated = saved && (!binding.isAttached || binding.lastRunId !== getLastRunId(saved));
  const threadId = getRequiredThreadId(context) ?? (isOutdated ? saved.threadId : agent.threadId);
  const shouldRestore = binding.isAttached
    ? isOutdated || threadId !== agent.threadId
    : saved && !parseMessages(agent.messages).some(({ role }) => role === 'user');
  binding.isAttached = true;
  binding.lastRunId = getLastRunId(saved);
  agent.threadId = threadId;
  if (shouldRestore) {
    agent.setMessages(getMessages(saved));
    agent.setState(saved?.state ?? {});
    agent.pendingInterrupts = saved?.interruptIds.map((id) => ({ id })) ?? [];
  }

  const thread = new Thread(context, { canReplay: true, threadId });
  mergeMessages(thread.history, thread.mapper, parseMessages(agent.messages), () => shouldKeepOmitted);
  thread.setState(agent.state as Json | undefined);
  const interrupts = asObjects(agent.pendingInterrupts).map(parseInterrupt);
  // Emitting the same interrupts again would reopen the ones that a turn is answering.
  if (
    !deepEqual(
      interrupts.map(({ id }) => id),
      thread.fields.interruptIds,
    )
  )
    thread.setInterrupts(interrupts);
  return thread;
}

/** Gives `agent` the thread's history. It appends where possible, so that subscribers get `onNewMessage`. */
export function writeHistory(agent: AgUiAgent, { history }: Thread): void {
  const messages = groupResultsWithCalls(history.getMessages());
  const count = agent.messages.length;
  if (!deepEqual(agent.messages, messages.slice(0, count))) return agent.setMessages(messages);
  for (const message of messages.slice(count)) agent.addMessage(structuredClone(message));
}

/** `@ag-ui/client` merges a message into an earlier one with the same id, so the thread's history is the correct one. */
export function repairReusedIds(agent: AgUiAgent, thread: Thread): boolean {
  const shouldRepair = thread.assembler.hasReusedId && agent.threadId === thread.fields.threadId;
  if (shouldRepair) writeHistory(agent, thread);
  return shouldRepair;
}
