import { simulateReadableStream, type LanguageModel } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';

// This file replaces a model, so that the example needs no API key. Like a model, it reads and writes only text.

type Prompt = Parameters<MockLanguageModelV4['doStream']>[0]['prompt'];
type StreamResult = Awaited<ReturnType<MockLanguageModelV4['doStream']>>;
type StreamPart = StreamResult['stream'] extends ReadableStream<infer T> ? T : never;

interface Answer {
  reasoning?: string;
  text?: string;
  toolName?: string;
}

/** The text in which a turn describes an action to the model. */
const ACTION_PATTERN = /^\[UI action "book" on surface (\S+) context=(.*)\]$/m;

const renderForm = (times: string[]): string => `These times are free today.
<a2ui>
root = Card(form)
form = Column([title, name, time, submit])
title = Text("Book a table", variant="h3")
name = TextField("Name", $/name, checks=[?required("Tell us your name.")])
time = ChoicePicker(label="Time", options=${JSON.stringify(times.map((time) => ({ label: time, value: time })))}, value=$/time, displayStyle="chips")
submit = Button(Text("Book"), variant="primary", action=Event("book", {name: $/name, time: $/time}))
$/name = ""
$/time = ${JSON.stringify(times.slice(0, 1))}
</a2ui>`;

function renderConfirmation(surfaceId: string, { name, time }: Record<string, unknown>): string {
  // Text is Markdown, so user input must be escaped.
  const text = `Booked for ${name} at ${time}.`.replace(/[\\`*_~[\]<>&]/g, '\\$&');
  return `<a2ui>
surface(${JSON.stringify(surfaceId)}, update=true)
form = Column([title, confirmation])
confirmation = Text(${JSON.stringify(text)})
</a2ui>
I have updated the card above.`;
}

function getAnswer(prompt: Prompt, toolNames: string[]): Answer {
  const { content } = prompt.at(-1)!;
  const parts = typeof content === 'string' ? [] : content;
  const result = parts.find((part) => part.type === 'tool-result');
  if (result?.output.type === 'json') return { text: renderForm(result.output.value as string[]) };
  if (result) return { text: `Your time zone is \`${'value' in result.output && result.output.value}\`.` };
  if (parts.some(({ type }) => type === 'file'))
    return { text: 'I received your file. A model could read it.' };

  const text = parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
  const [, surfaceId, context] = ACTION_PATTERN.exec(text) ?? [];
  if (surfaceId && context) return { text: renderConfirmation(surfaceId, JSON.parse(context)) };
  if (/zone/i.test(text) && toolNames.includes('getTimeZone')) return { toolName: 'getTimeZone' };
  return {
    reasoning: 'I am a script that can only book a table, so I need the free times.',
    toolName: 'findFreeTimes',
  };
}

function* toStreamParts({ reasoning, text, toolName }: Answer): Generator<StreamPart> {
  for (const [id, content] of [
    ['reasoning', reasoning],
    ['text', text],
  ] as const) {
    if (!content) continue;
    yield { type: `${id}-start`, id };
    for (const delta of content.match(/.{1,12}/gsu)!) yield { type: `${id}-delta`, id, delta };
    yield { type: `${id}-end`, id };
  }
  if (toolName) yield { type: 'tool-call', toolCallId: crypto.randomUUID(), toolName, input: '{}' };
  yield {
    type: 'finish',
    finishReason: { unified: toolName ? 'tool-calls' : 'stop', raw: undefined },
    usage: {
      inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
      outputTokens: { total: 0, text: 0, reasoning: 0 },
    },
  };
}

export function createScriptedModel(): LanguageModel {
  return new MockLanguageModelV4({
    async doStream({ prompt, tools = [] }) {
      const toolNames = tools.map(({ name }) => name);
      const chunks = [...toStreamParts(getAnswer(prompt, toolNames))];
      return { stream: simulateReadableStream({ chunks, chunkDelayInMs: 25 }) };
    },
  });
}
