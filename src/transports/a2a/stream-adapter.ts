import type { JsonObject } from '../../protocol/json';
import { connectToEventStream, toAsyncIterable, type EventStreamOptions } from '../shared/event-stream';
import type { A2aAdapter } from './adapter';
import { getExtensionUri, type A2uiVersion } from './card';
import { serializeMessage } from './message';
import { registerTurn, routeEvents, type PendingTurn } from './stream-router';

/**
 * An agent on a connection that the application owns. Events may be A2A 1.0's, 0.3's or the SDK's, bare or in
 * JSON-RPC responses. `send` receives the JSON of a `SendMessageRequest`.
 */
export interface A2aStreamOptions extends EventStreamOptions<unknown, { message: JsonObject }> {
  /** Cancels a task on the server. `stop()` calls it. */
  cancel?(taskId: string): unknown;
  /** The A2A version of outgoing messages. The default is `1.0`. */
  protocolVersion?: '1.0' | '0.3';
  /** The version of the A2UI extension to request. By default, catalogs are offered in the v0.9 and 1.0 formats. */
  a2uiVersion?: A2uiVersion;
}

/** How long `stop()` waits for a task id. The next turn waits too, so it cannot take that task for its own. */
const TASK_ID_TIMEOUT_MS = 2000;

export function createStreamAdapter(options: A2aStreamOptions): A2aAdapter {
  const { events, protocolVersion, a2uiVersion } = options;
  const extensions = a2uiVersion ? [getExtensionUri(a2uiVersion)] : [];
  const cancelTask = async (taskId: string): Promise<void> => void (await options.cancel?.(taskId));
  return {
    id: options.id,
    isPersistentStream: true,
    readCard: async () => ({ isLegacy: protocolVersion === '0.3', streaming: true, extensions, a2uiVersion }),
    async *sendMessage(message, { card, signal, retry }) {
      let turn: PendingTurn | undefined;
      const reply = toAsyncIterable((observer) => {
        const unregister = registerTurn(message.messageId, (turn = { observer, isRetry: retry }));
        (async () => options.send({ message: serializeMessage(message, card) }, { signal }))().catch(
          observer.error,
        );
        return unregister;
      }, signal);
      for await (const event of reply) {
        yield event;
        turn?.onRead?.();
      }
    },
    cancelTask,
    async cancelMessage(messageId, signal) {
      const taskIds = toAsyncIterable<unknown>((observer) => {
        const timer = setTimeout(observer.complete, TASK_ID_TIMEOUT_MS);
        const unregister = registerTurn(messageId, {
          observer: { ...observer, error: observer.complete },
          isStopped: true,
        });
        return () => {
          clearTimeout(timer);
          unregister();
        };
      }, signal);
      for await (const taskId of taskIds) await cancelTask(taskId as string);
    },
    connect: (context) =>
      connectToEventStream(events, context.signal, (stream) => routeEvents(stream, context, cancelTask)),
  };
}
