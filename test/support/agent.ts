import { basicDefinition, createA2uiAgent } from 'use-a2ui/core';
import { onTestFinished, vi } from 'vitest';

/** Retries `assertion` until it stops throwing. */
export const waitUntil = <T>(assertion: () => T) => vi.waitFor(assertion, { timeout: 15_000, interval: 10 });

/** One line for each message, as in `user (queued): Hello|[surface form]`. */
export function formatTranscript({ messages }): string[] {
  const formatPart = (part) =>
    part.type === 'text'
      ? part.text
      : `[${part.type} ${part.surfaceId ?? part.status ?? part.action?.name ?? part.name ?? ''}]`;
  return messages.map(
    ({ role, parts, unsent }) => `${role}${unsent ? ` (${unsent})` : ''}: ${parts.map(formatPart).join('|')}`,
  );
}

/** An agent that records its errors and is suspended when the test ends. `connect` also opens its connection. */
export function createTestAgent(transport, { connect = false, ...overrides }: any = {}) {
  const errors: any[] = [];
  const options = {
    transport,
    catalogs: [basicDefinition],
    onError: (error) => errors.push(error),
    ...overrides,
  };
  const agent = createA2uiAgent(options);
  const disconnect = connect ? agent.connect() : () => {};
  onTestFinished(() => {
    disconnect();
    agent.suspend();
  });
  return {
    ...agent,
    options,
    errors,
    disconnect,
    getTranscript: () => formatTranscript(agent.getState()),
    /** The assistant's parts, or only those of one `type`. */
    getParts: (type?: string): any[] =>
      agent
        .getState()
        .messages.flatMap(({ role, parts }) => (role === 'assistant' ? parts : []))
        .filter((part) => !type || part.type === type),
  };
}
