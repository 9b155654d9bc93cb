import type { Transport } from '../../agent/transport';
import { createClientAdapter, type A2aClientOptions } from './client-adapter';
import { createHttpAdapter, type A2aUrlOptions } from './http-adapter';
import { createStreamAdapter, type A2aStreamOptions } from './stream-adapter';
import { TurnRequest } from './turn-request';

export type { HttpOptions } from '../shared/request';
export type { EventStreamOptions } from '../shared/event-stream';
export type { A2aClient } from './client-adapter';
export { stripDataModels } from './message';

/** How to reach an A2A agent: by `url`, through the SDK's `client`, or with the application's `events` and `send`. */
export type A2aTransportOptions = (A2aUrlOptions | A2aClientOptions | A2aStreamOptions) & {
  /** The URIs of extensions to activate in addition to A2UI. */
  extensions?: readonly string[];
};

/** Connects a conversation to an A2A 1.0 or 0.3 agent. */
export function createA2aTransport(options: A2aTransportOptions): Transport {
  const { extensions = [] } = options;
  const adapter =
    'events' in options
      ? createStreamAdapter(options)
      : 'client' in options
        ? createClientAdapter(options)
        : createHttpAdapter(options);
  return {
    id: adapter.id,
    capabilities: { tools: false, files: true, sharedState: false, edit: false },
    // An event need not have a context id, so two threads could not share the connection.
    isExclusive: adapter.isPersistentStream,
    connect: adapter.connect,
    send: (turn) => new TurnRequest(adapter, turn, extensions).run(),
    cancel: (turn) => new TurnRequest(adapter, turn, extensions).cancel(),
  };
}
