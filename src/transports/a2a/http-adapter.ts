import type { TransportContext } from '../../agent/transport';
import { quoteIdentifier } from '../../protocol/errors';
import type { Json, JsonObject } from '../../protocol/json';
import { asObject } from '../shared/fields';
import { assertNotHtml, getMediaType, readJson, readJsonBody, readJsonSse } from '../shared/frames';
import { HttpError, sendRequest, mergeRequestBody, type HttpOptions } from '../shared/request';
import { parseCapabilities, selectInterface, type AgentCardInfo } from './card';
import type { CallContext, A2aAdapter } from './adapter';
import { serializeMessage } from './message';

/** An agent at a URL. `body` is added to each message's `SendMessageRequest`. */
export interface A2aUrlOptions extends HttpOptions {
  /** The agent's base URL, or the URL of its card. */
  url: string;
  /** Overrides the URL in the card, for example behind a proxy. */
  endpoint?: string;
  /** Other origins that the card may name. Requests to them also use `headers`, `body`, `credentials` and `fetch`. */
  trustedOrigins?: readonly string[];
}

/** The current path, and the one before A2A 0.3. */
const CARD_PATHS = ['/.well-known/agent-card.json', '/.well-known/agent.json'];

/** Each operation's name in JSON-RPC for 1.0 and for 0.3, and its path suffix in HTTP+JSON. */
const OPERATIONS = {
  send: ['SendMessage', 'message/send', ':send'],
  stream: ['SendStreamingMessage', 'message/stream', ':stream'],
  subscribe: ['SubscribeToTask', 'tasks/resubscribe', ':subscribe'],
  get: ['GetTask', 'tasks/get', ''],
  cancel: ['CancelTask', 'tasks/cancel', ':cancel'],
} as const;

export function createHttpAdapter(options: A2aUrlOptions): A2aAdapter {
  function sendOperation(
    operation: keyof typeof OPERATIONS,
    params: JsonObject,
    { card, signal }: CallContext,
  ): Promise<Response> {
    const { isLegacy, extensions, endpoint } = card;
    const { isRest, tenant } = endpoint!;
    const url = resolveEndpoint(options, endpoint!.url);
    const [method, legacyMethod, suffix] = OPERATIONS[operation];
    const headers = {
      Accept: operation === 'stream' || operation === 'subscribe' ? 'text/event-stream' : 'application/json',
      ...(!isLegacy && { 'A2A-Version': '1.0' }),
      // Each version ignores the other's header.
      ...(extensions.length > 0 && {
        [isLegacy ? 'X-A2A-Extensions' : 'A2A-Extensions']: extensions.join(','),
      }),
    };
    let json: JsonObject | undefined;
    if (isRest) {
      const resource = typeof params.id === 'string' ? `tasks/${encodeURIComponent(params.id)}` : 'message';
      url.pathname = `${url.pathname.replace(/\/$/, '')}/${tenant ? `${encodeURIComponent(tenant)}/` : ''}${resource}${suffix}`;
      if (operation !== 'get') json = params;
    } else
      json = {
        jsonrpc: '2.0',
        id: 1,
        method: isLegacy ? legacyMethod : method,
        params: { tenant, ...params },
      };
    return sendRequest(url.href, { ...options, body: undefined }, { json, headers, signal });
  }

  async function requestTask(operation: 'get' | 'cancel', id: string, context: CallContext): Promise<Json> {
    return readJson(await sendOperation(operation, { id }, context), context.limits);
  }

  return {
    id: options.url,
    readCard: (context) => readCard(options, context),
    async *sendMessage(message, context) {
      const { card } = context;
      const params = await mergeRequestBody({ message: serializeMessage(message, card) }, options);
      yield* readEvents(await sendOperation(card.streaming ? 'stream' : 'send', params, context), context);
    },
    async *subscribeToTask(id, context) {
      yield* readEvents(await sendOperation('subscribe', { id }, context), context);
    },
    getTask: (id, context) => requestTask('get', id, context),
    cancelTask: (id, context) => requestTask('cancel', id, context),
  };
}

/** An error before the first event is plain JSON, even if a stream was requested. */
async function* readEvents(response: Response, { limits }: CallContext): AsyncGenerator<unknown> {
  assertNotHtml(response);
  yield* (getMediaType(response) === 'text/event-stream' ? readJsonSse : readJsonBody)(response, limits);
}

async function readCard(
  options: A2aUrlOptions,
  { signal, limits }: TransportContext,
): Promise<AgentCardInfo> {
  const baseUrl = toAbsoluteUrl(options.url);
  const basePath = baseUrl.pathname.replace(/\/$/, '');
  const paths = /(\.json|[/-]card)$/i.test(baseUrl.pathname)
    ? [baseUrl.pathname]
    : CARD_PATHS.map((path) => basePath + path);
  const [path, legacyPath] = paths;
  const requestPath = (pathname: string): Promise<Response> =>
    requestCard(Object.assign(baseUrl, { pathname }).href, options, signal);
  const response = await requestPath(path!)
    .catch((thrown: unknown) => {
      if (legacyPath && thrown instanceof HttpError && thrown.status === 404) return requestPath(legacyPath);
      throw thrown;
    })
    .catch((thrown: unknown) => {
      if (thrown instanceof HttpError)
        thrown.message = `No agent card at ${paths.join(' or ')}. ${thrown.message}`;
      throw thrown;
    });
  assertNotHtml(response);
  const card = asObject(await readJson(response, limits));
  return { ...parseCapabilities(card), ...selectInterface(card) };
}

/** A 0.3 server's CORS rules may reject the version header, so it is sent only after HTTP 400. */
function requestCard(url: string, options: A2aUrlOptions, signal: AbortSignal): Promise<Response> {
  return sendRequest(url, options, { signal }).catch((thrown: unknown) => {
    if (!(thrown instanceof HttpError) || thrown.status !== 400) throw thrown;
    return sendRequest(url, options, { signal, headers: { 'A2A-Version': '1.0' } });
  });
}

/** The card is untrusted, so it must not redirect credentials to another origin. A custom `fetch` may add some. */
function resolveEndpoint(options: A2aUrlOptions, cardUrl: string): URL {
  if (options.endpoint) return toAbsoluteUrl(options.endpoint);
  const baseUrl = toAbsoluteUrl(options.url);
  const url = new URL(cardUrl, baseUrl);
  if (!/^https?:$/.test(url.protocol))
    throw new Error(`Invalid URL ${quoteIdentifier(cardUrl)} in the agent card: expected http: or https:.`);
  const isTrusted = [options.url, ...(options.trustedOrigins ?? [])].some(
    (other) => toAbsoluteUrl(other).origin === url.origin,
  );
  if (isTrusted || !(options.headers || options.body || options.fetch || options.credentials === 'include'))
    return url;
  throw new Error(
    `The agent card names another origin, ${url.origin}, which would receive your headers. Add it to "trustedOrigins", or set "endpoint".`,
  );
}

const toAbsoluteUrl = (url: string): URL =>
  new URL(url, globalThis.document?.baseURI ?? globalThis.location?.href);
