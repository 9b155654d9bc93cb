import { jsonSchema, safeValidateUIMessages, type ToolSet, type UIMessage } from 'ai';
import { quoteIdentifier } from '../../protocol/errors';
import { getTypeName, isArray, isObject, mapValues, type Json } from '../../protocol/json';

/** The parts of a chat request that a turn uses. */
export interface ChatRequest {
  messages: UIMessage[];
  frontendTools: ToolSet;
  sharedState: Json | undefined;
}

/** Express and similar frameworks respond with the error's `status`. */
function throwRequestError(reason: string): never {
  throw Object.assign(new TypeError(`Invalid chat request: ${reason}`), { status: 400 });
}

/** Validates the JSON body of a request. */
export async function readChatRequest(body: unknown): Promise<ChatRequest> {
  if (!isObject(body) || !isArray(body.messages) || body.messages.length === 0)
    throwRequestError('expected the parsed JSON body, with a non-empty "messages" array.');
  const { messages, tools = {}, sharedState } = body;
  if (!(await safeValidateUIMessages({ messages })).success)
    // The AI SDK's error quotes the messages, which may have secrets.
    throwRequestError('"messages" does not match the AI SDK\'s UIMessage type.');
  if (!isObject(tools))
    throwRequestError(`expected "tools" to be an object, received ${getTypeName(tools)}.`);

  // Only these two fields are read, so that a client cannot declare a tool that the provider executes.
  const frontendTools = mapValues(tools, (declaration, name) => {
    const { description = '', parameters } = isObject(declaration) ? declaration : { parameters: undefined };
    if (typeof description !== 'string' || !isObject(parameters))
      throwRequestError(`expected the tool ${quoteIdentifier(name)} to have "description" and "parameters".`);
    return { description, inputSchema: jsonSchema(parameters) };
  });
  return { messages: messages as unknown as UIMessage[], frontendTools, sharedState };
}
