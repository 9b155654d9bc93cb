import type { Message, Part, Role } from '@a2a-js/sdk';
import { asObject, asObjects, asString } from '../shared/fields';
import { isLegacyVersion, parseCapabilities } from './card';
import type { CallContext, A2aAdapter } from './adapter';
import type { UserMessage, UserPart } from './message';

/** The members of `@a2a-js/sdk`'s `Client` that are used. The type is structural, so the SDK is optional. */
export interface A2aClient {
  readonly protocolVersion: string;
  getAgentCard(options?: object): Promise<unknown>;
  sendMessageStream(request: object, options?: object): AsyncIterable<unknown>;
  resubscribeTask(request: object, options?: object): AsyncIterable<unknown>;
  getTask(request: object, options?: object): Promise<unknown>;
  cancelTask(request: object, options?: object): Promise<unknown>;
}

/** An agent behind a client of `@a2a-js/sdk`, with that client's authentication and bindings. */
export interface A2aClientOptions {
  /** A client from `ClientFactory`. */
  client: A2aClient;
}

const ROLE_USER: Role.ROLE_USER = 1;

export function createClientAdapter({ client }: A2aClientOptions): A2aAdapter {
  // The SDK renames the header for 0.3.
  const getRequestOptions = ({ signal, card: { extensions } }: CallContext): object => ({
    signal,
    serviceParameters: extensions.length > 0 ? { 'A2A-Extensions': extensions.join(',') } : {},
  });
  return {
    // The id keeps one agent's data models from another. This field is the only synchronous source of the URL.
    id: asString(asObjects(asObject(asObject(client).agentCard).supportedInterfaces)[0]?.url),
    readCard: async ({ signal }) => ({
      ...parseCapabilities(await client.getAgentCard({ signal }).catch(throwWithStatus)),
      isLegacy: isLegacyVersion(client.protocolVersion),
    }),
    sendMessage: (message, context) =>
      iterateWithStatus(
        client.sendMessageStream({ tenant: '', message: toSdkMessage(message) }, getRequestOptions(context)),
      ),
    subscribeToTask: (id, context) =>
      iterateWithStatus(client.resubscribeTask({ tenant: '', id }, getRequestOptions(context))),
    getTask: (id, context) =>
      client.getTask({ tenant: '', id }, getRequestOptions(context)).catch(throwWithStatus),
    cancelTask: (id, context) =>
      client.cancelTask({ tenant: '', id }, getRequestOptions(context)).catch(throwWithStatus),
  };
}

async function* iterateWithStatus(events: AsyncIterable<unknown>): AsyncGenerator<unknown> {
  try {
    yield* events;
  } catch (thrown) {
    throwWithStatus(thrown);
  }
}

/** The SDK has the HTTP status as `statusCode` on some errors, and only in the message of others. */
function throwWithStatus(thrown: unknown): never {
  const { statusCode, message } = asObject(thrown);
  const status = Number(statusCode ?? /^HTTP error .*?: (\d{3}) /.exec(asString(message) ?? '')?.[1]);
  throw status ? Object.assign(thrown as Error, { status }) : thrown;
}

function toSdkMessage({ contextId = '', taskId = '', ...message }: UserMessage): Message {
  const parts = message.parts.map(({ mediaType = '', filename = '', metadata, ...part }) => ({
    content: toSdkContent(part),
    mediaType,
    metadata,
    filename,
  }));
  return { ...message, contextId, taskId, role: ROLE_USER, parts, referenceTaskIds: [] };
}

function toSdkContent({ text, data, raw, url }: UserPart): Part['content'] {
  if (text !== undefined) return { $case: 'text', value: text };
  if (url !== undefined) return { $case: 'url', value: url };
  if (raw === undefined) return { $case: 'data', value: data };
  // The SDK copies the bytes into a `Buffer` itself.
  return { $case: 'raw', value: Uint8Array.from(atob(raw), (byte) => byte.charCodeAt(0)) as Buffer };
}
