import { setTimeout } from 'node:timers/promises';
import type { A2uiAction, A2uiMessage, JsonObject } from 'use-a2ui/core';
import { z } from 'zod';
import { buildBookingForm, buildConfirmation, buildFormReset, getToday } from './booking';
import { buildDashboard } from './dashboard';

export type Action = Pick<A2uiAction, 'name' | 'surfaceId' | 'context'>;

/** The input of one turn, independent of the protocol. */
export interface Prompt {
  /** The id of the user message. A retry repeats it. */
  messageId: string;
  text: string;
  /** The media type of each attachment. */
  mediaTypes: string[];
  action?: Action;
  /** Whether the protocol carries frontend tools. */
  hasTools: boolean;
  /** The output of the frontend tool that the previous answer called. */
  toolOutput?: JsonObject;
}

export interface Answer {
  reasoning?: string;
  text: string;
  /** A2UI that creates or updates one surface. */
  messages?: A2uiMessage[];
  toolCall?: { name: string; input: JsonObject };
}

/** Replaces a model, so that the example needs no API key. */
export interface Script {
  getAnswer(prompt: Prompt): Answer;
  /** Yields `chunks` with a delay before each, to simulate a model's latency. */
  streamChunks<T>(chunks: readonly T[]): AsyncIterable<T>;
}

export function createScript(chunkDelayMs: number): Script {
  const failedMessageIds = new Set<string>();
  return {
    getAnswer(prompt) {
      if (prompt.toolOutput) return answerToolOutput(prompt.toolOutput);
      if (prompt.action) return answerAction(prompt.action);
      if (/\bfail/i.test(prompt.text) && !failedMessageIds.has(prompt.messageId)) {
        failedMessageIds.add(prompt.messageId);
        throw new Error('The scripted agent failed, as you asked. It will work if you retry.');
      }
      return answerMessage(prompt);
    },
    async *streamChunks(chunks) {
      for (const chunk of chunks) yield await setTimeout(chunkDelayMs, chunk);
    },
  };
}

function answerMessage({ text, mediaTypes, hasTools }: Prompt): Answer {
  if (mediaTypes.length)
    return {
      text: `I received your attachment (${escapeMarkdown(mediaTypes.join(', '))}). A model could read it.`,
    };

  const scheme = /\b(dark|light)\b/i.exec(text)?.[1]?.toLowerCase();
  if (scheme || /deposit/i.test(text)) {
    if (!hasTools) return { text: 'That needs a frontend tool, which this protocol cannot carry.' };
    return scheme
      ? { text: 'One moment.', toolCall: { name: 'set_color_scheme', input: { scheme } } }
      : {
          text: 'I need your approval first.',
          toolCall: { name: 'approve_payment', input: { amount: 20, purpose: 'the deposit' } },
        };
  }
  if (/busy|chart|dashboard/i.test(text)) {
    return {
      reasoning: 'The user asks about occupancy. A chart by hour shows the peak better than a sentence.',
      text: 'My script says that **19:00** is the busiest hour.',
      messages: buildDashboard(createSurfaceId()),
    };
  }
  return {
    text: 'I am a scripted agent, not a model, but I can book you a table.',
    messages: buildBookingForm(createSurfaceId()),
  };
}

function answerToolOutput({ scheme, approved }: JsonObject): Answer {
  if (scheme) return { text: `The page is now in ${scheme} mode.` };
  return {
    text: approved ? 'Thank you. This is a demo, so nothing was charged.' : 'I have not charged you.',
  };
}

/** The form's checks run in the browser only, so the server validates the action's context again. */
const bookingSchema = z.object({
  name: z.string().trim().min(1),
  email: z.string().trim().includes('@'),
  date: z.iso.date().refine((date) => date >= getToday()),
  time: z.tuple([z.iso.time()]),
  guests: z.int().min(1).max(8),
});

function answerAction({ name, surfaceId, context }: Action): Answer {
  if (name === 'start_booking')
    return { text: 'Gladly. Who is it for?', messages: buildBookingForm(createSurfaceId()) };
  if (name === 'change_booking')
    return { text: 'The form is back, as you left it.', messages: buildFormReset(surfaceId) };

  const { data: booking, error } = bookingSchema.safeParse(context);
  if (error) return { text: `I cannot book that. Please check the ${String(error.issues[0]!.path[0])}.` };
  const reference = `Reference ${createShortId().toUpperCase()}, for ${escapeMarkdown(booking.email)}`;
  return {
    text: `Thank you, ${escapeMarkdown(booking.name)}. I have updated the card above.`,
    messages: buildConfirmation(surfaceId, { ...booking, time: booking.time[0], reference }),
  };
}

/** The text in which the middleware describes an action to the model. */
const ACTION_PATTERN = /^\[UI action "(\w+)" on surface (\S+) context=(.*)\]$/m;

export function parseAction(text: string): Action | undefined {
  const [, name, surfaceId = '', context = ''] = ACTION_PATTERN.exec(text) ?? [];
  return name ? { name, surfaceId, context: JSON.parse(context) } : undefined;
}

/** Replies and Text components are Markdown, so user input must be escaped. */
const escapeMarkdown = (text: string): string => text.replace(/[\\`*_~[\]<>&|#]/g, '\\$&');

const createShortId = (): string => crypto.randomUUID().slice(0, 6);
const createSurfaceId = (): string => `surface-${createShortId()}`;

/** Splits `text` into chunks of at most `length` characters, to simulate tokens. */
export const splitIntoChunks = (text: string | undefined, length: number): string[] =>
  text?.match(new RegExp(`.{1,${length}}`, 'gsu')) ?? [];
