import { expressHandler } from '@genkit-ai/express';
import { googleAI } from '@genkit-ai/google-genai';
import { Router } from 'express';
import { FileSessionStore, genkit, type GenkitBeta, type MessageData, type Part } from 'genkit/beta';
import type { ModelAction } from 'genkit/model';
import { extendedDefinition, type JsonObject } from 'use-a2ui/core';
import { a2ui } from 'use-a2ui/genkit/server';
import { toExpress } from 'use-a2ui/server';
import { z } from 'zod';
import { toolSchemas } from '../tool-schemas';
import { parseAction, splitIntoChunks, type Prompt, type Script } from './script';

/** A Genkit agent. `a2ui()` adds the catalog to the prompt, and compiles the model's Express to A2UI messages. */
export function createGenkitRouter(script: Script, sessionDirectory: string, apiKey?: string): Router {
  // @ts-expect-error The plugin has only CommonJS declarations, which do not match Genkit's ESM declarations.
  const ai = genkit({ plugins: apiKey ? [googleAI({ apiKey })] : [] });
  const agent = ai.defineAgent({
    name: 'host',
    // On disk, so that the threads saved in the browser can continue after the server restarts.
    store: new FileSessionStore(sessionDirectory),
    model: apiKey ? googleAI.model('gemini-flash-latest') : defineScriptedModel(ai, script),
    system:
      'You take bookings for Olive & Ember, a made-up restaurant. Ask with forms, and show numbers in charts.',
    // In Genkit, a frontend tool is an interrupt with the same name.
    tools: Object.entries(toolSchemas).map(([name, { description, inputSchema }]) =>
      ai.defineInterrupt({
        name,
        description,
        inputJsonSchema: z.toJSONSchema(inputSchema, { target: 'draft-7' }) as object,
      }),
    ),
    use: [a2ui({ catalog: extendedDefinition, format: 'express' })],
  });
  // The casts work around the same declaration mismatch in `@genkit-ai/express`.
  return Router()
    .post('/', expressHandler(agent as never))
    .post('/getSnapshot', expressHandler(agent.getSnapshotDataAction as never))
    .post('/abort', expressHandler(agent.abortAgentAction as never));
}

/** Writes its surfaces as text, like a real model. */
function defineScriptedModel(ai: GenkitBeta, script: Script): ModelAction {
  const options = { apiVersion: 'v2', name: 'scripted', supports: { tools: true, media: true } } as const;
  return ai.defineModel(options, async (request, { sendChunk }) => {
    const { reasoning, text, messages, toolCall } = script.getAnswer(readPrompt(request.messages.at(-1)!));
    const block = messages && `\n${toExpress(messages, { catalog: extendedDefinition, version: 'v0.9' })}`;
    const chunks = [
      ...splitIntoChunks(reasoning, 6).map((reasoning) => ({ reasoning })),
      ...[...splitIntoChunks(text, 6), ...splitIntoChunks(block, 30)].map((text) => ({ text })),
    ];
    for await (const chunk of script.streamChunks(chunks)) sendChunk({ content: [chunk] });

    const content: Part[] = [
      ...(reasoning ? [{ reasoning }] : []),
      { text: text + (block ?? '') },
      ...(toolCall ? [{ toolRequest: { ...toolCall, ref: crypto.randomUUID() } }] : []),
    ];
    return { message: { role: 'model', content }, finishReason: 'stop' };
  });
}

function readPrompt({ role, content, metadata }: MessageData): Prompt {
  const text = content.map((part) => part.text).join('');
  return {
    messageId: String(metadata?.turnId),
    text,
    mediaTypes: content.flatMap(({ media }) => media?.contentType ?? []),
    action: parseAction(text),
    hasTools: true,
    toolOutput: role === 'tool' ? (content[0]!.toolResponse!.output as JsonObject) : undefined,
  };
}
