import type { AgentEvent } from '../../agent/transport';
import type { JsonObject } from '../../protocol/json';
import { asString } from '../shared/fields';

/** The call ids of the requests that have no response yet, by tool name and `ref`. */
export type OpenCalls = Record<string, string[]>;

type ToolEvent = Extract<AgentEvent, { type: 'tool' }>;

const getCallKey = ({ name, ref }: JsonObject): string => JSON.stringify([name, ref]);

/** Pairs responses with requests. `ref` is optional, so a response goes to the oldest open request. */
export class ToolCalls {
  readonly #openIds: Map<string, string[]>;
  /** The call id of each request whose input is still streaming. */
  readonly #partialIds = new Map<string, string>();
  #callCount = 0;

  constructor(
    private readonly idPrefix: string,
    open: OpenCalls = {},
  ) {
    this.#openIds = new Map(Object.entries(open).map(([key, ids]) => [key, [...ids]]));
  }

  /** The call id of each of `requests`, which are the most recent open ones. */
  getOpenIds(requests: readonly JsonObject[]): (string | undefined)[] {
    const remainingIds = structuredClone(this.getOpenCalls());
    return requests
      .toReversed()
      .map((request) => remainingIds[getCallKey(request)]?.pop())
      .reverse();
  }

  getOpenCalls(): OpenCalls {
    return Object.fromEntries([...this.#openIds].filter(([, ids]) => ids.length > 0));
  }

  readRequest(request: JsonObject): ToolEvent {
    const { name, input, partial } = request;
    const key = getCallKey(request);
    const id = this.#partialIds.get(key) ?? this.#createId();
    if (!this.#openIds.has(key)) this.#openIds.set(key, []);
    if (!this.#partialIds.delete(key)) this.#openIds.get(key)!.push(id);
    if (partial) this.#partialIds.set(key, id);
    return { type: 'tool', id, name: asString(name), input };
  }

  readResponse(response: JsonObject): ToolEvent {
    const { name, output = null } = response;
    const key = getCallKey(response);
    this.#partialIds.delete(key);
    return {
      type: 'tool',
      id: this.#openIds.get(key)?.shift() ?? this.#createId(),
      name: asString(name),
      output,
    };
  }

  #createId(): string {
    return `${this.idPrefix}:${this.#callCount++}`;
  }
}
