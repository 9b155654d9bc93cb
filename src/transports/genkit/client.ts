import type { Capabilities, TransportContext } from '../../agent/transport';
import type { Json, JsonObject } from '../../protocol/json';
import { asObject } from '../shared/fields';
import { readJson } from '../shared/frames';
import { sendRequest, type HttpOptions } from '../shared/request';
import type { GenkitMessage } from './helpers';
import { STREAM_HEADERS } from './parse';

/** How to reach a Genkit agent or flow. `body` is merged into `{ data, init }`. */
export interface GenkitTransportOptions extends HttpOptions {
  /** The URL of the agent or the flow. */
  url: string;
  /** Builds a flow's input from the turn. By default, a flow receives `{ message }`, as an agent does. */
  input?(turn: {
    text: string;
    message: GenkitMessage;
    threadId: string | undefined;
    sharedState: Json | undefined;
  }): unknown;
  /** Overrides the defaults, which are all true except for `tools` and `edit` if `input` is set. */
  capabilities?: Partial<Capabilities>;
}

export const STREAM_ID_HEADER = 'x-genkit-stream-id';

/** The HTTP requests to a Genkit agent or flow. */
export class GenkitClient {
  constructor(
    private readonly options: GenkitTransportOptions,
    private readonly context: TransportContext,
  ) {}

  /** Starts a turn, or with `streamId` reads a durable stream again. */
  openStream(json: JsonObject, streamId?: string): Promise<Response> {
    const headers = { ...STREAM_HEADERS, ...(streamId && { [STREAM_ID_HEADER]: streamId }) };
    return sendRequest(this.options.url, this.options, { json, headers, signal: this.context.signal });
  }

  callAction(name: 'getSnapshot' | 'abort', data: JsonObject): Promise<JsonObject> {
    return this.#call(this.options.url.replace(/\/?(?=[?#]|$)/, `/${name}`), { data });
  }

  /**
   * Returns whether the agent has a store, or undefined for a flow. A response to an interrupt that does not exist
   * makes an agent fail without calling its model, and only an agent without a store returns its `state`.
   */
  async detectStore(): Promise<boolean | undefined> {
    const data = { resume: { respond: [{ toolResponse: { name: '' } }] } };
    const result = await this.#call(this.options.url, { data, init: {} }).catch(() => undefined);
    return typeof result?.sessionId === 'string' ? !result.state : undefined;
  }

  async #call(url: string, json: JsonObject): Promise<JsonObject> {
    const { signal, limits } = this.context;
    const response = await sendRequest(url, { ...this.options, body: undefined }, { json, signal });
    return asObject(asObject(await readJson(response, limits)).result);
  }
}
