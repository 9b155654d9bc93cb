import { HttpAgent } from '@ag-ui/client';
import { Subject } from 'rxjs';
import { createAgUiTransport } from 'use-a2ui/ag-ui';
import { expect } from 'vitest';
import { createTestAgent, waitUntil } from '../support/agent';

/** A connected conversation on an AG-UI transport. */
export function createChat(source, options = {}) {
  const agent = createTestAgent(createAgUiTransport(source), { connect: true, ...options });
  const getAllParts = () =>
    agent.getState().messages.flatMap(({ role, parts }) => parts.map((part): any => ({ role, ...part })));
  return {
    ...agent,
    switchThread: (threadId) => agent.configure({ ...agent.options, threadId }),
    /** One line for each text, surface and status part. */
    getLines: () =>
      getAllParts().flatMap(({ type, role, text, surfaceId, status }) =>
        type === 'text' ? `${role}: ${text}` : type === 'surface' ? `[${surfaceId}]` : (status ?? []),
      ),
    waitForState: (state) => waitUntil(() => expect(agent.getState()).toMatchObject(state)),
  };
}

export function createStreamSource(url) {
  const events = new Subject();
  const send = (input, { signal }) => {
    const run = new HttpAgent({ url })
      .run(input)
      .subscribe({ next: (event) => events.next(event), error() {} });
    signal.addEventListener('abort', () => run.unsubscribe());
  };
  return { events, send };
}

/** Each kind of transport options, for the server at `url`. */
export const sources = {
  url: (url) => ({ url }),
  agent: (url) => ({ agent: new HttpAgent({ url }) }),
  events: createStreamSource,
};

export const getContents = (request) => request.messages.map(({ content }) => content);
