import type {
  AgentEvent,
  InputPart,
  InterruptResponse,
  ToolDeclaration,
  ToolResult,
  Turn,
} from '../../agent/transport';
import type { Json, JsonObject } from '../../protocol/json';
import type { A2uiAction, ClientMessage } from '../../protocol/messages';
import { sendRequest, type HttpOptions } from '../shared/request';
import { asContinuation, type Continuation } from './continuation';
import { ACCEPT_HEADERS, readReply } from './reply';

/** The JSON that is posted for each turn. */
export interface HttpTurn {
  /** A retry has the same id, so that a server can detect the duplicate. */
  id: string;
  threadId?: string;
  /** The text in `parts`. */
  text: string;
  parts: readonly InputPart[];
  /** The action that started the turn, in the same form for every protocol version. */
  action?: A2uiAction;
  /** A2UI for the agent, in each surface's protocol version: errors, function calls and responses, and the action. */
  messages: readonly ClientMessage[];
  /** A2UI's capabilities and data models, and the `metadata` option of `send`. */
  metadata: JsonObject;
  /** The frontend tools, if there are any. */
  tools?: readonly ToolDeclaration[];
  /** The results of earlier calls of frontend tools, if there are any. */
  toolResults?: readonly ToolResult[];
  sharedState?: Json;
  /** The responses to interrupts. */
  resume?: readonly InterruptResponse[];
  /** The ids of all turns that edits and regenerations have removed. Delete them from the history. */
  discardedTurnIds?: readonly string[];
}

const UNEXECUTED_CALL_ERROR = 'The tool was not executed, because its turn was stopped or failed.';

export async function* sendTurn(
  url: string | undefined,
  options: HttpOptions,
  turn: Turn,
): AsyncGenerator<AgentEvent> {
  if (!url) throw new Error('Cannot send a turn: the "url" option is not set.');
  let continuation = asContinuation(turn.continuation);
  const updateContinuation = (changes: Continuation): AgentEvent => ({
    type: 'continuation',
    continuation: (continuation = { ...continuation, ...changes }),
  });
  const { turnIds = [], discardedTurnIds } = continuation;
  // A retry's response replaces the calls of its previous attempt.
  let openCalls = continuation.openCalls?.filter(({ turnId }) => turnId !== turn.id) ?? [];
  const cancelledResults = openCalls.map(({ toolCallId, name }) => ({
    toolCallId,
    name,
    error: UNEXECUTED_CALL_ERROR,
  }));
  yield updateContinuation({
    turnIds: turnIds.at(-1) === turn.id ? turnIds : [...turnIds, turn.id],
    openCalls,
  });

  const body = buildBody(
    { ...turn, toolResults: [...turn.toolResults, ...cancelledResults] },
    discardedTurnIds,
  );
  const init = { json: body as unknown as JsonObject, headers: ACCEPT_HEADERS, signal: turn.signal };
  for await (const event of readReply(await sendRequest(url, options, init), turn.limits)) {
    yield event;
    if (event.type !== 'tool') continue;
    const { id: toolCallId, name, output, error } = event;
    const isTracked = openCalls.some((call) => call.toolCallId === toolCallId);
    const hasResult = output !== undefined || error !== undefined;
    if (isTracked && hasResult) openCalls = openCalls.filter((call) => call.toolCallId !== toolCallId);
    else if (!isTracked && !hasResult && turn.tools.some((tool) => tool.name === name))
      openCalls = [...openCalls, { turnId: turn.id, toolCallId, name: name! }];
    else continue;
    yield updateContinuation({ openCalls });
  }
  // The agent executes the calls of a complete response.
  if (openCalls.length > 0) yield updateContinuation({ openCalls: [] });
}

function buildBody(turn: Turn, discardedTurnIds: string[] | undefined): HttpTurn {
  const { id, threadId, parts, action, messages, tools, toolResults, sharedState, resume } = turn;
  return {
    id,
    threadId,
    text: parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n'),
    parts,
    action,
    messages,
    metadata: { ...turn.a2uiMetadata, ...turn.metadata },
    tools: tools.length > 0 ? tools : undefined,
    toolResults: toolResults.length > 0 ? toolResults : undefined,
    sharedState,
    resume,
    discardedTurnIds,
  };
}
