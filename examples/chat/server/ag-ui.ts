import { randomUUID } from 'node:crypto';
import { A2UIMiddleware } from '@ag-ui/a2ui-middleware';
import { AbstractAgent, EventType, type BaseEvent, type RunAgentInput } from '@ag-ui/client';
import { EventEncoder } from '@ag-ui/encoder';
import { Router } from 'express';
import { from, type Observable } from 'rxjs';
import type { A2uiMessage } from 'use-a2ui/core';
import { splitIntoChunks, type Prompt, type Script } from './script';

/** An AG-UI server. The middleware converts the agent's tool calls to surfaces. */
export function createAgUiRouter(script: Script): Router {
  return Router().post('/', (request, response) => {
    const encoder = new EventEncoder();
    response.type(encoder.getContentType());
    const subscription = new A2UIMiddleware({ injectA2UITool: true })
      .run(request.body, new ScriptedAgent(script))
      .subscribe({
        next: (event) => response.write(encoder.encode(event)),
        error: ({ message }) => response.end(encoder.encode({ type: EventType.RUN_ERROR, message })),
        complete: () => response.end(),
      });
    response.on('close', () => subscription.unsubscribe());
  });
}

/** Replace this class with your LangGraph, Mastra or ADK agent. */
class ScriptedAgent extends AbstractAgent {
  constructor(private readonly script: Script) {
    super();
  }

  run(input: RunAgentInput): Observable<BaseEvent> {
    return from(this.streamRun(input));
  }

  private async *streamRun(input: RunAgentInput): AsyncIterable<BaseEvent> {
    const { threadId, runId } = input;
    yield { type: EventType.RUN_STARTED, threadId, runId };
    const { reasoning, text, messages, toolCall } = this.script.getAnswer(readPrompt(input));
    if (reasoning) yield* this.streamReasoning(reasoning);
    yield* this.streamText(text);
    if (messages) yield* this.streamA2ui(messages);
    // A call without a result is for the client to execute.
    if (toolCall) yield* this.streamToolCall(randomUUID(), toolCall.name, toolCall.input);
    yield { type: EventType.RUN_FINISHED, threadId, runId };
  }

  private async *streamReasoning(reasoning: string): AsyncIterable<BaseEvent> {
    const messageId = randomUUID();
    yield { type: EventType.REASONING_START, messageId };
    yield { type: EventType.REASONING_MESSAGE_START, messageId, role: 'reasoning' };
    for await (const delta of this.script.streamChunks(splitIntoChunks(reasoning, 6)))
      yield { type: EventType.REASONING_MESSAGE_CONTENT, messageId, delta };
    yield { type: EventType.REASONING_MESSAGE_END, messageId };
    yield { type: EventType.REASONING_END, messageId };
  }

  private async *streamText(text: string): AsyncIterable<BaseEvent> {
    const messageId = randomUUID();
    yield { type: EventType.TEXT_MESSAGE_START, messageId, role: 'assistant' };
    for await (const delta of this.script.streamChunks(splitIntoChunks(text, 6)))
      yield { type: EventType.TEXT_MESSAGE_CONTENT, messageId, delta };
    yield { type: EventType.TEXT_MESSAGE_END, messageId };
  }

  /** A model creates a surface by calling the middleware's tool. Your own tools can return any A2UI messages. */
  private async *streamA2ui(messages: A2uiMessage[]): AsyncIterable<BaseEvent> {
    const toolCallId = randomUUID();
    const { createSurface, updateComponents, updateDataModel } = Object.assign({}, ...messages);
    if (createSurface) {
      yield* this.streamToolCall(toolCallId, 'render_a2ui', {
        ...updateComponents,
        data: updateDataModel.value,
      });
    } else {
      yield* this.streamToolCall(toolCallId, 'update_booking', {});
      const content = JSON.stringify({ a2ui_operations: messages });
      yield { type: EventType.TOOL_CALL_RESULT, messageId: randomUUID(), toolCallId, content };
    }
  }

  private async *streamToolCall(toolCallId: string, name: string, input: object): AsyncIterable<BaseEvent> {
    yield { type: EventType.TOOL_CALL_START, toolCallId, toolCallName: name };
    for await (const delta of this.script.streamChunks(splitIntoChunks(JSON.stringify(input), 60)))
      yield { type: EventType.TOOL_CALL_ARGS, toolCallId, delta };
    yield { type: EventType.TOOL_CALL_END, toolCallId };
  }
}

function readPrompt({ messages, forwardedProps }: RunAgentInput): Prompt {
  const { id = '', content = '' } = messages.findLast((message) => message.role === 'user') ?? {};
  const parts = typeof content === 'string' ? [{ type: 'text' as const, text: content }] : content;
  const action = forwardedProps?.a2uiAction?.userAction;
  const lastMessage = messages.at(-1);
  const hasToolResult = !action && lastMessage?.role === 'tool';
  return {
    messageId: id,
    text: parts.map((part) => (part.type === 'text' ? part.text : '')).join(''),
    mediaTypes: parts.flatMap((part) => ('source' in part && part.source.mimeType) || []),
    action,
    hasTools: true,
    toolOutput: hasToolResult
      ? lastMessage.error
        ? {}
        : JSON.parse(String(lastMessage.content))
      : undefined,
  };
}
