import {
  createUIMessageStream,
  createUIMessageStreamResponse,
  toUIMessageStream,
  type ModelMessage,
  type TextStreamPart,
  type ToolSet,
  type UIMessage,
  type UIMessageChunk,
  type UIMessageStreamOptions,
} from 'ai';
import { basicDefinition } from '../../catalog/basic/definition';
import { getTypeName, type Json } from '../../protocol/json';
import { SHARED_STATE_PART_TYPE } from '../../transports/ai-sdk/messages';
import { toDefinition } from '../catalogs';
import type { A2uiFormat } from '../options';
import { renderCatalogInstructions } from '../prompt/instructions';
import { removeOpenToolCalls, toModelMessages, type ConversionOptions } from './history';
import { readChatRequest } from './request';
import { createRepairingTransform, type A2uiTransformOptions, type RepairOptions } from './transform';

/** The options of `createA2uiTurn`. */
export interface A2uiTurnOptions<TTools extends ToolSet = ToolSet>
  extends Omit<A2uiTransformOptions, 'originalMessages'>, Pick<ConversionOptions, 'convertDataPart'> {
  /** The system prompt. The catalog's instructions follow it. */
  instructions?: string;
  /** The server's tools. They take precedence over frontend tools with the same names. */
  tools?: TTools;
  /** The notation that the model is taught. The default is `'json'`; `'express'` takes fewer output tokens. */
  format?: A2uiFormat;
  /** The maximum number of extra model calls that ask for errors to be fixed. The default is 0. */
  repair?: number;
}

/** The arguments to spread into `streamText`. */
export interface A2uiPrompt<TTools extends ToolSet = ToolSet> {
  instructions: string;
  messages: ModelMessage[];
  tools: TTools;
  /** Set for a repair, which must not call tools. */
  toolChoice?: 'none';
}

/** The options of the AI SDK's `toUIMessageStream`. The messages that `onEnd` gets have the A2UI parts. */
export type A2uiResponseOptions = Omit<
  UIMessageStreamOptions<UIMessage>,
  'originalMessages' | 'onFinish' | 'onStepFinish'
>;

/** What a turn needs from the result of `streamText`. */
interface ModelResult<TTools extends ToolSet> {
  readonly stream: ReadableStream<TextStreamPart<TTools>>;
  readonly responseMessages: PromiseLike<ModelMessage[]>;
}

/** The result of `streamText`, or a function that calls it. `repair` needs the function. */
type ModelCall<TTools extends ToolSet> =
  | ModelResult<TTools>
  | ((prompt: A2uiPrompt<TTools>) => ModelResult<TTools> | PromiseLike<ModelResult<TTools>>);

/** One request to a chat route. */
export interface A2uiTurn<TTools extends ToolSet = ToolSet> {
  readonly prompt: A2uiPrompt<TTools>;
  /** The state that the client sent, or the last one that was set. It is not validated. */
  readonly sharedState: Json | undefined;
  /** Replaces the shared state. Call it before the response ends, for example in a tool. */
  setSharedState(state: Json): void;
  /** Returns the model's reply as a UI message stream, with its A2UI blocks as `data-a2ui` parts. */
  createStream(call: ModelCall<TTools>, options?: A2uiResponseOptions): ReadableStream<UIMessageChunk>;
  /** Returns that stream as a response. */
  createResponse(call: ModelCall<TTools>, options?: A2uiResponseOptions): Response;
}

/** Reads the JSON body of a chat request, and prepares a model call that can render UI. Rejects an invalid body. */
export async function createA2uiTurn<TTools extends ToolSet = ToolSet>(
  body: unknown,
  { instructions, tools, convertDataPart, format, repair = 0, ...options }: A2uiTurnOptions<TTools> = {},
): Promise<A2uiTurn<TTools>> {
  if (!Number.isInteger(repair) || repair < 0)
    throw new TypeError(`Invalid option "repair": expected a non-negative integer, received ${repair}.`);
  if (instructions !== undefined && typeof instructions !== 'string')
    throw new TypeError(
      `Invalid option "instructions": expected string, received ${getTypeName(instructions)}.`,
    );
  const request = await readChatRequest(body);
  const originalMessages = request.messages;
  const { version } = options;
  const catalog = toDefinition(options.catalog ?? basicDefinition);
  const prompt: A2uiPrompt<TTools> = {
    instructions: [instructions, renderCatalogInstructions(catalog, { version, format })]
      .filter(Boolean)
      .join('\n\n'),
    messages: await toModelMessages(
      originalMessages,
      { catalog, version, format },
      { tools, convertDataPart },
    ),
    tools: { ...request.frontendTools, ...tools } as TTools,
  };
  let { sharedState } = request;
  let isStateUnsent = false;

  const createStream: A2uiTurn<TTools>['createStream'] = (call, responseOptions = {}) => {
    const { onEnd, onStepEnd, generateMessageId, ...streamOptions } = responseOptions;
    if (repair > 0 && typeof call !== 'function')
      throw new TypeError(
        'The option "repair" needs a function: pass (prompt) => streamText({ model, ...prompt }).',
      );
    let { messages } = prompt;
    let result: ModelResult<TTools>;

    async function callModel(modelPrompt: A2uiPrompt<TTools>): Promise<ReadableStream<UIMessageChunk>> {
      result = typeof call === 'function' ? await call(modelPrompt) : call;
      return toUIMessageStream({ ...streamOptions, stream: result.stream, tools: prompt.tools });
    }

    const requestRepair: RepairOptions['requestRepair'] = async (content) => {
      const replies = await result.responseMessages;
      messages = [...removeOpenToolCalls([...messages, ...replies]), { role: 'user', content }];
      return callModel({ ...prompt, messages, toolChoice: 'none' });
    };
    const transform = createRepairingTransform(
      { ...options, catalog, originalMessages },
      { repair, format, requestRepair },
    );

    // The `onEnd` of `toUIMessageStream` would get the raw blocks, as it runs before the transform.
    return createUIMessageStream({
      originalMessages,
      onEnd,
      onStepEnd,
      onError: streamOptions.onError,
      generateId: generateMessageId,
      async execute({ writer }) {
        const reporter = new TransformStream<UIMessageChunk, UIMessageChunk>({
          transform(chunk, controller) {
            if (isStateUnsent && chunk.type !== 'start') {
              isStateUnsent = false;
              controller.enqueue({ type: SHARED_STATE_PART_TYPE, id: 'shared-state', data: sharedState });
            }
            if (chunk.type === 'finish') writer.setOutcome({ status: 'completed' });
            if (chunk.type === 'error')
              writer.setOutcome({ status: 'failed', error: new Error(chunk.errorText) });
            controller.enqueue(chunk);
          },
        });
        writer.merge((await callModel(prompt)).pipeThrough(transform).pipeThrough(reporter));
      },
    });
  };

  return {
    prompt,
    get sharedState() {
      return sharedState;
    },
    setSharedState(state) {
      sharedState = state;
      isStateUnsent = true;
    },
    createStream,
    createResponse: (call, responseOptions) =>
      createUIMessageStreamResponse({ stream: createStream(call, responseOptions) }),
  };
}
