import type { ToolResult, Turn } from '../../agent/transport';
import { stringifyValue } from '../../protocol/json';
import { tryParseJson } from '../shared/frames';
import { getCatalogContext } from './catalog-context';
import { toContent } from './content';
import { groupResultsWithCalls, toResultKey, type History } from './history';
import { buildResume } from './interrupts';
import type { AgUiRunInput } from './options';
import type { Thread } from './thread';
import { createUuid } from './uuid';

const REPORTS_DESCRIPTION =
  'A2UI renderer reports: errors in earlier surfaces, function calls and their results.';
const MISSING_RESULT_ERROR = 'The tool call ended without a result.';

/** Returns a request that has only the thread's history and state. */
export function buildBaseInput({ fields, history }: Thread): AgUiRunInput {
  return {
    threadId: fields.threadId,
    runId: createUuid(),
    protocolVersion: '1.0',
    state: fields.state,
    messages: groupResultsWithCalls(history.getMessages()).filter(({ role }) => role !== 'activity'),
    tools: [],
    context: [],
    forwardedProps: {},
  };
}

/** Adds `turn` to the thread, opens its run and returns the request. A retry first rolls the failed run back. */
export function prepareRun(thread: Thread, turn: Turn): AgUiRunInput {
  const { fields, history } = thread;
  const { id, parts, action } = turn;
  if (fields.open?.turnId === id) thread.rollBackRun();
  if (turn.sharedState !== undefined) fields.state = turn.sharedState;
  for (const result of turn.toolResults) addToolResult(history, result);
  // The server answers the calls of an interrupted run when it resumes.
  repairToolCalls(history, !fields.interruptIds.length && !fields.langGraphInterruptIds?.length);
  if (parts.length > 0 && !history.getMessage(id))
    history.addMessage({ id, role: 'user', content: toContent(parts) });
  const input = buildBaseInput(thread);
  thread.openRun(input.runId, id);

  input.tools = turn.tools.map((tool) => ({ ...tool }));
  input.context.push(getCatalogContext(turn.catalogs));
  // The middleware forwards only actions, whereas every framework shows `context` to its model.
  const reports = turn.messages.filter((message) => !message.action && !message.userAction);
  if (reports.length > 0)
    input.context.push({ description: REPORTS_DESCRIPTION, value: JSON.stringify(reports) });

  const { resume, command } = buildResume(fields, turn.resume ?? []);
  if (resume.length > 0) input.resume = resume;
  input.forwardedProps = {
    a2uiCatalogAvailable: true,
    ...(command !== undefined && { command }),
    ...turn.a2uiMetadata,
    ...turn.metadata,
    ...(action && { a2uiAction: { userAction: { ...action } } }),
  };
  return input;
}

/** `result.toolCallId` is the call's key. Many servers ignore `error`, so `content` repeats it. */
function addToolResult(
  history: History,
  { toolCallId: callKey, output, error }: Omit<ToolResult, 'name'>,
): void {
  const call = history.getCall(callKey);
  // A provider rejects a result whose call is missing, as after a snapshot that summarized the history.
  if (!call) return;
  const key = toResultKey(callKey);
  history.setMessage(key, {
    id: history.getMessage(key)?.id ?? createUuid(),
    role: 'tool',
    toolCallId: call.id,
    ...(error === undefined ? { content: stringifyValue(output) } : { content: `Error: ${error}`, error }),
  });
}

/** A stopped run may leave a call with truncated arguments or no result. Servers reject a history with either. */
function repairToolCalls(history: History, shouldAddResults: boolean): void {
  for (const { key, call } of history.getCalls()) {
    const { arguments: text } = call.function;
    if (tryParseJson(text) === undefined)
      history.setCall(key, { ...call, function: { ...call.function, arguments: '{}' } });
    // A result always belongs to the last call with its id.
    if (shouldAddResults && key === history.getCallKey(call.id) && !history.getMessage(toResultKey(key)))
      addToolResult(history, { toolCallId: key, error: MISSING_RESULT_ERROR });
  }
}
