import { genkit } from 'genkit/beta';
import { logger } from 'genkit/logging';
import { onTestFinished, vi } from 'vitest';
import { splitIntoChunks } from './support';

/** One reply of the model: its text, its parts, or a function of the request that gives either. */
type ScriptedReply = string | any[] | Error | ((request: any) => string | any[]);

/** Creates a real Genkit with a model that streams `replies` in order, in chunks of 17 characters. */
export function createScriptedGenkit(replies: ScriptedReply[], { streams = true, candidates = false } = {}) {
  const ai = genkit({});
  const requests: any[] = [];
  const warn = vi.spyOn(logger, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const model = ai.defineModel(
    { name: 'scripted', apiVersion: 'v2', supports: { tools: true, systemRole: true, multiturn: true } },
    async (request, { sendChunk }) => {
      const step = replies[Math.min(requests.push(structuredClone(request)), replies.length) - 1];
      if (step instanceof Error) throw step;
      const answer = typeof step === 'function' ? step(request) : step;
      const content = typeof answer === 'string' ? [{ text: answer }] : answer;
      for (const part of streams ? content : []) {
        for (const chunk of part.text ? splitIntoChunks(part.text, 17).map((text) => ({ text })) : [part]) {
          sendChunk({ content: [chunk] });
          await new Promise(setImmediate);
        }
      }
      const reply = { message: { role: 'model' as const, content }, finishReason: 'stop' as const };
      const usage = { inputTokens: 10, outputTokens: 5 };
      return candidates ? { candidates: [{ index: 0, ...reply }], usage } : { ...reply, usage };
    },
  );
  return { ai, model, requests, warnings: () => warn.mock.calls.map(([message]) => String(message)) };
}

export const getMessageText = (message: any): string =>
  message.content.map((part: any) => part.text ?? '').join('');
