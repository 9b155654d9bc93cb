import type { Transport, TransportContext, Turn } from '../../agent/transport';
import type { AgentCardInfo } from './card';
import type { UserMessage } from './message';

export type CallContext = Pick<Turn, 'signal' | 'limits' | 'retry'> & { card: AgentCardInfo };

/** A2A's operations over one kind of connection. Events may have any shape that `parseUpdate` accepts. */
export interface A2aAdapter {
  id?: string;
  /** Whether a reply's stream stays open after the reply, so that its end cannot be awaited. */
  isPersistentStream?: boolean;
  readCard(context: TransportContext): Promise<AgentCardInfo>;
  connect?: Transport['connect'];
  /** Streams if the agent supports it. */
  sendMessage(message: UserMessage, context: CallContext): AsyncIterable<unknown>;
  subscribeToTask?(taskId: string, context: CallContext): AsyncIterable<unknown>;
  getTask?(taskId: string, context: CallContext): Promise<unknown>;
  cancelTask?(taskId: string, context: CallContext): Promise<unknown>;
  /** Discards the reply to a message that was stopped before its task id arrived, and cancels that task. */
  cancelMessage?(messageId: string, signal: AbortSignal): Promise<void>;
}
