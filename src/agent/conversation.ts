import type { Json } from '../protocol/json';
import type { Outbound } from '../store/runtime/outbound';
import { Transcript } from './transcript';
import type { Interrupt, ToolResult, Transport, Turn } from './transport';

/** The part of a turn that is the same on each attempt. */
export interface TurnRequest extends Pick<Turn, 'id' | 'parts' | 'metadata' | 'resume'> {
  /** The action that started the turn. */
  outbound?: Outbound;
  toolResults?: readonly ToolResult[];
  /** The shared state without the changes of this turn's response, if it made any. A retry starts from it. */
  baseState?: { value?: Json };
}

export type StateUpdate = (state: Json | undefined) => Json | undefined;

/** The mutable state of a conversation, other than its surfaces. */
export interface Conversation {
  readonly transcript: Transcript;
  interrupts: readonly Interrupt[];
  /** For each surface, the id of the agent that created it. */
  owners: Map<string, string>;
  /** By agent id, in step with the transcript. These are saved. */
  readonly continuations: Map<string, Json>;
  /** By agent id, as soon as they are yielded. These are passed to the transport. */
  readonly latestContinuations: Map<string, Json>;
  sharedState?: Json;
  /** The writes to `sharedState` that no request has carried. They are applied again to each state that arrives. */
  unsentStateUpdates: StateUpdate[];
  /** The shared state without `unsentStateUpdates`, if there are any. It is saved, because they cannot be. */
  stateBeforeUpdates?: { value?: Json };
  /** The writes of a request that got no response. They are applied again too, but its checkpoint has them. */
  undeliveredStateUpdates: StateUpdate[];
  /** The frontend tool calls that have no result yet. */
  openToolCallIds: Set<string>;
  /** The results that the agent has not received. */
  toolResults: readonly ToolResult[];
  /** The last request, until its response is complete. */
  retryableRequest?: TurnRequest;
  /** By user message id, the requests that cannot be rebuilt from the transcript. They are never saved. */
  readonly privateRequests: Map<string, TurnRequest>;
  /** Why the last turn failed. */
  error?: Error & { status?: number };
  /** The conversation was saved during a turn, which another tab may still be running. */
  isRemoteTurnActive: boolean;
}

export function createConversation(): Conversation {
  return {
    transcript: new Transcript(),
    interrupts: [],
    owners: new Map(),
    continuations: new Map(),
    latestContinuations: new Map(),
    unsentStateUpdates: [],
    undeliveredStateUpdates: [],
    openToolCallIds: new Set(),
    toolResults: [],
    privateRequests: new Map(),
    isRemoteTurnActive: false,
  };
}

export function setContinuation(
  conversation: Conversation,
  agentId: string,
  continuation: Json | undefined,
): void {
  for (const continuations of [conversation.continuations, conversation.latestContinuations]) {
    if (continuation === undefined) continuations.delete(agentId);
    else continuations.set(agentId, continuation);
  }
}

export function getOwnedSurfaceIds({ owners }: Conversation, agentId: string): string[] {
  const surfaceIds: string[] = [];
  owners.forEach((ownerId, surfaceId) => ownerId === agentId && surfaceIds.push(surfaceId));
  return surfaceIds;
}

/** The agent id of a transport. It is a hash because it is saved, and a URL may contain an API key. */
export function hashTransportId({ id = '' }: Pick<Transport, 'id'>): string {
  let hash = 0n;
  for (const character of id)
    hash = BigInt.asUintN(64, (hash ^ BigInt(character.codePointAt(0)!)) * 0x100000001b3n);
  return hash.toString(36);
}
