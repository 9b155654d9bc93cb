import { isStepCount, streamText, tool } from 'ai';
import { createA2uiTurn } from 'use-a2ui/ai-sdk/server';
import { z } from 'zod';
import { createScriptedModel } from './scripted-model';

const tools = {
  findFreeTimes: tool({
    description: "Returns today's free times.",
    inputSchema: z.object({}),
    execute: () => ['18:00', '19:30', '21:00'],
  }),
};

// Before you deploy this route with a key, authenticate its callers.
export async function POST(request: Request): Promise<Response> {
  // A model id as a string goes to the Vercel AI Gateway.
  const model = process.env.AI_GATEWAY_API_KEY
    ? (process.env.AI_MODEL ?? 'anthropic/claude-sonnet-5.6')
    : createScriptedModel();
  const turn = await createA2uiTurn(await request.json(), {
    instructions: 'You take bookings for Olive & Ember, a made-up restaurant. Ask for details with a form.',
    tools,
    format: 'express',
    repair: 1,
  });
  return turn.createResponse((prompt) =>
    streamText({ model, stopWhen: isStepCount(5), abortSignal: request.signal, ...prompt }),
  );
}
