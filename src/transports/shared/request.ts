import { getErrorMessage } from '../../protocol/errors';
import {
  isArray,
  isObject,
  mapValues,
  getOwnProperty,
  type Json,
  type JsonObject,
} from '../../protocol/json';
import { readText } from './frames';

/** A value, or a function that is called before each request. */
type Resolvable<T> = T | (() => T | Promise<T>);

/** The options of every transport that uses HTTP. */
export interface HttpOptions {
  /** Extra headers. A function is called for each request, so a token can be renewed. */
  headers?: Resolvable<Record<string, string> | Headers>;
  /** Extra fields for the request's JSON. Objects are merged, and arrays outside shared state are concatenated. */
  body?: Resolvable<JsonObject>;
  /** Whether cookies are sent, as in `fetch`. */
  credentials?: 'omit' | 'same-origin' | 'include';
  /** Replaces the global `fetch`. */
  fetch?: typeof fetch;
}

/** A response whose status is not 2xx. */
export class HttpError extends Error {
  override name = 'HttpError';

  constructor(
    readonly status: number,
    /** The start of the response's body. */
    readonly body: string,
    /** The `Retry-After` header, in milliseconds from now. */
    readonly retryAfter?: number,
  ) {
    // An HTML error page would make the message unreadable.
    const detail = body.startsWith('<') ? '' : body.slice(0, 300);
    const hint = status === 413 ? " (request body too large; raise the server's body size limit)" : '';
    super(`The server answered with HTTP ${status}${hint}${detail ? `: ${detail}` : '.'}`);
  }
}

const MAX_ERROR_BODY_LENGTH = 4096;

/** Where AG-UI, HTTP and Genkit requests hold state. The server returns it, so a concatenated array would grow. */
const STATE_PATHS = ['/state', '/sharedState', '/init/state/custom'];

/** Sends a GET, or a POST of `init.json` merged with `options.body`. Throws unless the status is 2xx. */
export async function sendRequest(
  url: string | URL,
  options: HttpOptions,
  init: { signal?: AbortSignal; json?: JsonObject; headers?: Record<string, string> },
): Promise<Response> {
  const { signal, json } = init;
  const [extraHeaders, body] = await Promise.all([
    resolveOption(options.headers),
    json && mergeRequestBody(json, options),
  ]);
  const headers = new Headers({ ...(json && { 'Content-Type': 'application/json' }), ...init.headers });
  new Headers(extraHeaders).forEach((value, name) => headers.set(name, value));
  signal?.throwIfAborted();

  let response: Response;
  try {
    response = await (options.fetch ?? fetch)(url, {
      method: json ? 'POST' : 'GET',
      headers,
      body: body && JSON.stringify(body),
      credentials: options.credentials,
      signal,
    });
  } catch (cause) {
    signal?.throwIfAborted();
    const hint = "Check the URL, the network, and the server's CORS headers.";
    throw new Error(`The server could not be reached (${getErrorMessage(cause)}). ${hint}`, { cause });
  }
  if (!response.ok)
    throw new HttpError(response.status, await readErrorBody(response), getRetryAfter(response));
  return response;
}

/** Merges the `body` option into `json`. */
export async function mergeRequestBody(json: JsonObject, { body }: HttpOptions): Promise<JsonObject> {
  return mergeJson(json, await resolveOption(body)) as JsonObject;
}

async function resolveOption<T extends object>(option: Resolvable<T> | undefined): Promise<T | undefined> {
  return typeof option === 'function' ? option() : option;
}

function mergeJson(
  base: Json | undefined,
  extra: Json | undefined,
  path = '',
  isState = false,
): Json | undefined {
  isState ||= STATE_PATHS.includes(path);
  if (isArray(base) && isArray(extra) && !isState) return [...extra, ...base];
  if (!isObject(base) || !isObject(extra)) return extra === undefined ? base : extra;
  return {
    ...base,
    ...mapValues(extra, (value, key) =>
      mergeJson(getOwnProperty(base, key), value, `${path}/${key}`, isState),
    ),
  };
}

/** The header is a number of seconds or an HTTP date. */
function getRetryAfter({ headers }: Response): number | undefined {
  const value = headers.get('Retry-After') ?? '';
  const milliseconds = /^\d+$/.test(value) ? Number(value) * 1000 : Date.parse(value) - Date.now();
  return Number.isNaN(milliseconds) ? undefined : Math.max(0, milliseconds);
}

async function readErrorBody(response: Response): Promise<string> {
  let text = '';
  try {
    for await (const chunk of readText(response)) if ((text += chunk).length >= MAX_ERROR_BODY_LENGTH) break;
  } catch {
    // The status is still worth reporting if the body is truncated.
  }
  return text.slice(0, MAX_ERROR_BODY_LENGTH).trim();
}
