import { getErrorMessage, toError, type ErrorCode } from '../protocol/errors';
import type { AgentStore } from '../store/agent-store';
import { hashTransportId, type Conversation } from './conversation';
import type { Outbox } from './outbox';
import type { Capabilities, Transport, TransportContext } from './transport';
import type { A2uiAgentOptions } from './types';

const DEFAULT_STALL_TIMEOUT_MS = 120_000;

const OPERATION_NAMES: Record<keyof Capabilities, string> = {
  tools: 'frontend tools',
  files: 'files',
  sharedState: 'writes to shared state',
  edit: 'editMessage and regenerateMessage',
};

/** What the modules of one thread share. */
export interface Session {
  readonly store: AgentStore;
  readonly outbox: Outbox;
  options: A2uiAgentOptions;
  /** Replaced by `reset` and `restore`. */
  conversation: Conversation;
  /** Why the last operation was rejected. Unlike a turn's error, it is not saved. */
  operationError?: Error;
  /** Runs `change` in a batch of the store, starts what can now start, and notifies subscribers once. */
  update(change?: () => void): void;
}

export function createTransportContext(
  session: Session,
  transport: Transport,
  signal: AbortSignal,
): TransportContext {
  const { catalogs, limits } = session.store.config;
  const { latestContinuations } = session.conversation;
  const agentId = hashTransportId(transport);
  return {
    threadId: session.options.threadId,
    get continuation() {
      return latestContinuations.get(agentId);
    },
    catalogs,
    limits,
    signal,
    hasSurface: session.store.hasSurface,
  };
}

export const getStallTimeout = ({ options }: Session): number =>
  options.stallTimeout ?? DEFAULT_STALL_TIMEOUT_MS;

/** Calls the application. A throw or a rejection is reported, and does not affect the turn. */
export function invokeCallbackSafely({ store }: Session, name: string, callback: () => unknown): void {
  (async () => callback())().catch((thrown) =>
    store.reportError({
      code: 'INTERNAL_ERROR',
      message: `${name} failed: ${getErrorMessage(thrown)}`,
      severity: 'error',
    }),
  );
}

/** Sets `status: 'error'` for an operation that could not start, and reports it. */
export function rejectOperation(
  session: Session,
  thrown: unknown,
  code: ErrorCode = 'VALIDATION_FAILED',
): void {
  const message = getErrorMessage(thrown);
  session.update(() => {
    session.operationError = toError(thrown);
    session.store.reportError({ code, message, severity: 'error' });
  });
}

export function createCapabilityError(capability: keyof Capabilities): Error {
  return new Error(
    `The transport does not support ${OPERATION_NAMES[capability]} (capabilities.${capability} is false).`,
  );
}

export function assertCapability({ options }: Session, capability: keyof Capabilities): void {
  if (!options.transport.capabilities?.[capability]) throw createCapabilityError(capability);
}
