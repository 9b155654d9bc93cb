import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import { isStepCount, streamText } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { createA2uiTurn } from 'use-a2ui/ai-sdk/server';
import {
  buildButton,
  buildColumn,
  buildTextField,
  createMessageBuilders,
  buildText,
} from '../support/messages';
import { startTestServer } from '../support/serve';

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };

export const toBlock = (...messages: object[]) => `\n\`\`\`a2ui\n${JSON.stringify(messages)}\n\`\`\`\n`;

/** A form with the field `name` and the button `submit`. */
export function buildForm(title = 'Form', surfaceId = 'SURFACE_ID', options = {}) {
  const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } =
    createMessageBuilders(surfaceId);
  return [
    buildCreateSurface(options),
    buildUpdateDataModel({ name: '' }),
    buildUpdateComponents(
      buildColumn('root', ['title', 'name', 'submit']),
      buildText('title', title),
      buildTextField('name', '/name'),
      ...buildButton('submit', { name: { path: '/name' } }),
    ),
  ];
}

export const buildTitleUpdate = (surfaceId: string, title: string) =>
  createMessageBuilders(surfaceId).buildUpdateComponents(buildText('title', title));

export const buildToolCall = (toolName: string, input = {}, toolCallId = 'call-1') => ({
  type: 'tool-call',
  toolCallId,
  toolName,
  input: JSON.stringify(input),
});

/** In a reply, it becomes the `reset-step` that a workflow agent sends before it repeats a step. */
export const RESET_STEP = { type: 'custom', kind: 'test.reset' };

const createResetTransform = () =>
  new TransformStream({
    transform: (part, controller) =>
      controller.enqueue(part.kind === RESET_STEP.kind ? { type: 'reset-step' } : part),
  });

/**
 * A model that gives one of `replies` for each call. In a reply, a string is a text part, a promise is a pause, and an
 * object is a part of the provider's stream.
 */
export function createModel(replies: any[]) {
  async function* streamReply(items: any[]) {
    for (const [index, item] of items.entries()) {
      const id = String(index);
      if (item instanceof Promise) await item;
      else if (typeof item !== 'string') yield item;
      else {
        yield { type: 'text-start', id };
        for (const delta of item.match(/.{1,7}/gsu) ?? []) yield { type: 'text-delta', id, delta };
        yield { type: 'text-end', id };
      }
    }
    if (items.at(-1)?.type === 'error') return;
    const unified = items.some(({ type }) => type === 'tool-call') ? 'tool-calls' : 'stop';
    yield { type: 'finish', finishReason: { unified }, usage };
  }
  const model = new MockLanguageModelV4({
    doStream: async () => {
      const reply = replies[model.doStreamCalls.length - 1] ?? 'Done.';
      return { stream: (ReadableStream as any).from(streamReply([reply].flat())) };
    },
  });
  return model;
}

/** Returns a request handler for a chat route. Its surfaces get the ids `s1`, `s2` and so on. */
export function createRoute(
  replies: any[],
  { call, response: responseOptions, onTurn, ...options }: any = {},
) {
  const model = createModel(replies);
  const [bodies, validationErrors]: any[][] = [[], []];
  let surfaceCount = 0;
  async function handleRequest(request, response) {
    const body = await json(request);
    bodies.push(body);
    const turn = await createA2uiTurn(body, {
      surfaceId: () => `s${++surfaceCount}`,
      onValidationErrors: (errors) => validationErrors.push(...errors),
      ...options,
    });
    onTurn?.(turn);
    const { headers, body: stream } = turn.createResponse(
      (prompt) =>
        streamText({
          model,
          stopWhen: isStepCount(5),
          onError() {},
          experimental_transform: createResetTransform,
          ...prompt,
          ...call,
        }),
      responseOptions,
    );
    Readable.fromWeb(stream as any).pipe(response.writeHead(200, Object.fromEntries(headers)));
  }
  const getPrompt = (index = -1): any[] => model.doStreamCalls.at(index)!.prompt;
  return { model, bodies, validationErrors, handleRequest, getPrompt };
}

export async function serveRoute(replies: any[], options?: object) {
  const route = createRoute(replies, options);
  return { ...route, ...(await startTestServer(route.handleRequest)) };
}

/** One line for each message of a model's prompt, other than the system prompt. */
export const formatPrompt = (prompt: any[]): string[] =>
  prompt
    .filter(({ role }) => role !== 'system')
    .map(({ role, content }) => {
      const parts = content.map(({ type, text, output }) =>
        type === 'text'
          ? text
          : `[${type}${output ? ` ${JSON.stringify(output.value ?? output.type)}` : ''}]`,
      );
      return `${role}: ${parts.join('|')}`;
    });
