import type { StandardJSONSchemaV1 } from '@standard-schema/spec';
import { getErrorMessage, quoteIdentifier } from '../protocol/errors';
import { getOwnProperty, type Json, type JsonObject } from '../protocol/json';
import { assertMessageSize } from '../protocol/limits';
import type { Conversation } from './conversation';
import type { Tool } from './define-tool';
import type { Session } from './session';
import { getToolPartId } from './transcript';
import type { ToolDeclaration } from './transport';
import type { MessagePart } from './types';

export type ToolPart = Extract<MessagePart, { type: 'tool' }>;
type Result = { output?: Json; error?: string };

const MAX_REPORTED_ISSUES = 5;

export function getToolDeclarations(tools: Readonly<Record<string, Tool>> = {}): ToolDeclaration[] {
  return Object.entries(tools).map(([name, { description, inputSchema, jsonSchema }]) => {
    const converter = (inputSchema['~standard'] as Partial<StandardJSONSchemaV1.Props> | undefined)
      ?.jsonSchema;
    const { $schema, ...parameters } = jsonSchema ?? converter?.input({ target: 'draft-07' }) ?? {};
    if (!jsonSchema && !converter)
      throw new Error(
        `The inputSchema of the tool ${quoteIdentifier(name)} cannot produce a JSON Schema. Pass jsonSchema to defineTool too.`,
      );
    return { name, description, parameters: parameters as JsonObject };
  });
}

/** Records the result of an open call, in its part and for the next request. */
export function closeToolCall(conversation: Conversation, toolCallId: string, result: Result): void {
  const part = conversation.transcript.getPart(getToolPartId(toolCallId));
  if (!conversation.openToolCallIds.delete(toolCallId) || part?.type !== 'tool') return;
  conversation.transcript.setPart({
    ...part,
    ...result,
    state: result.error === undefined ? 'complete' : 'error',
  });
  conversation.toolResults = [...conversation.toolResults, { toolCallId, name: part.name!, ...result }];
}

/** Validates and executes the frontend tool calls of a response. */
export class ToolRunner {
  /** By call id. */
  readonly #executions = new Map<string, AbortController>();

  constructor(
    private readonly session: Session,
    /** Called when the last open call has its result, unless calls were cancelled. */
    private readonly onResultsReady: () => void,
    /** Resolves when the open calls have been saved, so that a reload cannot execute them again. */
    private readonly saveConversation: () => Promise<void>,
  ) {}

  get isExecuting(): boolean {
    return this.#executions.size > 0;
  }

  startCalls(calls: readonly ToolPart[]): void {
    for (const call of calls) {
      const controller = new AbortController();
      this.session.conversation.openToolCallIds.add(call.toolCallId);
      this.#executions.set(call.toolCallId, controller);
      void this.#executeCall(call, controller.signal);
    }
  }

  /** Throws unless the call is waiting for its result. */
  addResult(toolCallId: string, { output, error }: { output?: unknown; error?: string }): void {
    if (!this.session.conversation.openToolCallIds.has(toolCallId) || this.#executions.has(toolCallId))
      throw new Error(
        `addToolOutput: the tool call ${quoteIdentifier(String(toolCallId))} is not waiting for a result.`,
      );
    this.#completeCall(toolCallId, error === undefined ? { output: this.#toJson(output) } : { error });
  }

  /** Aborts the executing calls and gives them `error` as their result, and with `includesWaiting` the others too. */
  cancelCalls(error: string, includesWaiting = true): void {
    const { conversation } = this.session;
    for (const id of [...(includesWaiting ? conversation.openToolCallIds : this.#executions.keys())])
      closeToolCall(conversation, id, { error });
    for (const controller of this.#executions.values()) controller.abort();
    this.#executions.clear();
  }

  async #executeCall(call: ToolPart, signal: AbortSignal): Promise<void> {
    const { session } = this;
    const { toolCallId } = call;
    let result: Result | undefined;
    try {
      const getTool = (): Tool => getOwnProperty(session.options.tools, call.name!)!;
      const input = await validateInput(getTool(), call.input ?? {});
      if (getTool().execute) {
        await this.saveConversation();
        signal.throwIfAborted();
        result = { output: this.#toJson(await getTool().execute!(input, { toolCallId, signal })) };
      }
    } catch (thrown) {
      result = { error: getErrorMessage(thrown) || 'The tool failed.' };
    }
    if (signal.aborted) return;
    session.update(() => {
      this.#executions.delete(toolCallId);
      if (result) this.#completeCall(toolCallId, result);
      else session.conversation.transcript.setPart({ ...call, state: 'waiting' });
    });
  }

  #completeCall(toolCallId: string, result: Result): void {
    const { conversation } = this.session;
    closeToolCall(conversation, toolCallId, result);
    if (!conversation.openToolCallIds.size) this.onResultsReady();
  }

  #toJson(output: unknown): Json {
    const json = JSON.parse(JSON.stringify(output) ?? 'null') as Json;
    assertMessageSize(json, this.session.store.config.limits);
    return json;
  }
}

/** The error's message goes to the model, which can then correct the call. */
async function validateInput({ inputSchema }: Tool, input: Json): Promise<unknown> {
  const result = await inputSchema['~standard'].validate(input);
  if (!result.issues) return result.value;
  const issues = result.issues.slice(0, MAX_REPORTED_ISSUES).map(({ path = [], message }) => {
    const location = path
      .map((segment) => String(typeof segment === 'object' ? segment.key : segment))
      .join('.');
    return location ? `${location}: ${message}` : message;
  });
  throw new Error(`Invalid tool input. ${issues.join('; ')}`);
}
