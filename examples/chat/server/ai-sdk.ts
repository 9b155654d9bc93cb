import { pipeUIMessageStreamToResponse, streamText, type LanguageModel } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { Router } from 'express';
import { createA2uiTurn } from 'use-a2ui/ai-sdk/server';
import { extendedDefinition, type JsonObject } from 'use-a2ui/core';
import { toExpress } from 'use-a2ui/server';
import { parseAction, splitIntoChunks, type Answer, type Prompt, type Script } from './script';

type ModelMessage = Parameters<MockLanguageModelV4['doStream']>[0]['prompt'][number];
type StreamResult = Awaited<ReturnType<MockLanguageModelV4['doStream']>>;
type StreamPart = StreamResult['stream'] extends ReadableStream<infer T> ? T : never;

/** A chat route of the AI SDK. The turn adds the catalog and the frontend tools to the prompt. */
export function createAiSdkRouter(script: Script): Router {
  return Router().post('/', async ({ body }, response) => {
    const turn = await createA2uiTurn(body, { catalog: extendedDefinition, format: 'express' });
    const model = createScriptedModel(script, body.messages.at(-1).id);
    // By default the AI SDK hides an error's message from the client. The script's messages are meant for the user.
    const stream = turn.createStream(streamText({ model, ...turn.prompt, onError() {} }), {
      onError: (error) => (error as Error).message,
    });
    await pipeUIMessageStreamToResponse({ response, stream });
  });
}

/** Writes its surfaces as text, like a real model. */
function createScriptedModel(script: Script, messageId: string): LanguageModel {
  return new MockLanguageModelV4({
    async doStream({ prompt }) {
      const parts = [...toStreamParts(script.getAnswer(readPrompt(prompt.at(-1)!, messageId)))];
      const iterator = script.streamChunks(parts)[Symbol.asyncIterator]();
      const stream = new ReadableStream<StreamPart>({
        async pull(controller) {
          const { done, value } = await iterator.next();
          if (done) controller.close();
          else controller.enqueue(value);
        },
      });
      return { stream };
    },
  });
}

function* toStreamParts({ reasoning, text, messages, toolCall }: Answer): Generator<StreamPart> {
  const block = messages && `\n${toExpress(messages, { catalog: extendedDefinition, version: 'v0.9' })}`;
  const deltas = {
    reasoning: splitIntoChunks(reasoning, 6),
    text: [...splitIntoChunks(text, 6), ...splitIntoChunks(block, 30)],
  };
  for (const id of reasoning ? (['reasoning', 'text'] as const) : (['text'] as const)) {
    yield { type: `${id}-start`, id };
    for (const delta of deltas[id]) yield { type: `${id}-delta`, id, delta };
    yield { type: `${id}-end`, id };
  }
  if (toolCall) {
    const input = JSON.stringify(toolCall.input);
    yield { type: 'tool-call', toolCallId: crypto.randomUUID(), toolName: toolCall.name, input };
  }
  yield {
    type: 'finish',
    finishReason: { unified: toolCall ? 'tool-calls' : 'stop', raw: undefined },
    usage: {
      inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: 0, text: 0, reasoning: 0 },
    },
  };
}

function readPrompt({ content }: ModelMessage, messageId: string): Prompt {
  const parts = typeof content === 'string' ? [] : content;
  const text = parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
  const output = parts.find((part) => part.type === 'tool-result')?.output;
  return {
    messageId,
    text,
    mediaTypes: parts.flatMap((part) => (part.type === 'file' ? part.mediaType : [])),
    action: parseAction(text),
    hasTools: true,
    toolOutput: output?.type === 'json' ? (output.value as JsonObject) : undefined,
  };
}
