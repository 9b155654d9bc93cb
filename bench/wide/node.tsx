import type { UIMessageChunk } from 'ai';
import { genkit } from 'genkit';
import { renderToString } from 'react-dom/server';
import { A2uiSurface, createA2uiStore, type A2uiStore } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { createA2uiTransform } from 'use-a2ui/ai-sdk/server';
import { basicDefinition } from 'use-a2ui/core';
import { a2ui, a2uiEnvelopesFromParts } from 'use-a2ui/genkit/server';
import { createA2uiParser, toExpress, validateMessages, type A2uiParserEvent } from 'use-a2ui/server';
import { agentCases } from './agent-cases';
import { createArray, type BenchmarkCase } from './case';
import {
  buildRowAppends,
  buildColumn,
  buildKeyWrites,
  buildList,
  buildMarkdownSection,
  buildModelReply,
  hasRowCount,
  ROW_TEXT,
  splitIntoTokens,
} from './inputs';

export { dashboardFixtures, measureDashboard } from './dashboards';

const createParserCase = (
  baseSize: number,
  unit: string,
  buildText: (size: number) => string,
): BenchmarkCase => ({
  baseSize,
  unit,
  prepare(size) {
    const text = buildText(size);
    const chunks = splitIntoTokens(text);
    let events: A2uiParserEvent[] = [];
    return {
      bytes: text.length,
      run() {
        const parser = createA2uiParser();
        events = [...chunks.flatMap((chunk) => parser.push(chunk)), ...parser.end()];
      },
      check() {
        const prose = events.map((event) => (event.type === 'text' ? event.text : '')).join('');
        const others = events.filter(({ type }) => type !== 'text');
        return hasRowCount([prose, others], size) && others.every(({ type }) => type === 'message');
      },
    };
  },
});

/** A complete streamed `generate` call with a scripted model, including Genkit's own overhead. */
const createMiddlewareCase = (
  baseSize: number,
  unit: string,
  getDimensions: (size: number) => [number, number],
): BenchmarkCase => ({
  baseSize,
  unit,
  prepare(size) {
    const [rows, earlierTurns] = getDimensions(size);
    const text = buildModelReply(buildList(rows));
    const chunks = splitIntoTokens(text);
    const messages = createArray(earlierTurns, (turn) => [
      { role: 'user' as const, content: [{ text: 'More' }] },
      {
        role: 'model' as const,
        content: [
          { data: { envelopes: buildList(5, `s${turn}`) }, metadata: { mimeType: 'application/a2ui+json' } },
        ],
      },
    ]).flat();
    const ai = genkit({});
    const model = ai.defineModel({ name: 'scripted', apiVersion: 'v2' }, async (_, { sendChunk }) => {
      for (const chunk of chunks) sendChunk({ content: [{ text: chunk }] });
      return { message: { role: 'model', content: [{ text }] }, finishReason: 'stop' };
    });
    const streamed: unknown[] = [];
    let final: unknown;
    return {
      bytes: text.length + JSON.stringify(messages).length,
      async run() {
        const { message } = await ai.generate({
          model,
          messages,
          prompt: 'Trails',
          use: [a2ui({ validate: 'strict' })],
          onChunk: ({ content }) => streamed.push(a2uiEnvelopesFromParts(content)),
        });
        final = a2uiEnvelopesFromParts(message!.content);
      },
      check: () => hasRowCount(streamed, rows) && hasRowCount(final, rows),
    };
  },
});

/** Messages that build one list or object. `send` passes them to the store, and `setup` is not timed. */
const createStoreCase = (
  unit: string,
  buildMessages: (size: number) => object[],
  send: (store: A2uiStore, messages: object[]) => void,
  setup?: (store: A2uiStore) => void,
): BenchmarkCase => ({
  baseSize: 300,
  unit,
  prepare(size) {
    const messages = buildMessages(size);
    const store = createA2uiStore({ catalogs: [basicCatalog] });
    store.process(buildList(0));
    setup?.(store);
    return {
      bytes: JSON.stringify(messages).length,
      run: () => send(store, messages),
      check: () => hasRowCount(store.getData('s'), size),
    };
  },
});

const sendSeparately = (store: A2uiStore, messages: object[]) =>
  messages.forEach((message) => store.process(message));
const sendBatch = (store: A2uiStore, messages: object[]) => store.process(messages);

export const cases: Record<string, BenchmarkCase> = {
  'Server rendering': {
    baseSize: 200,
    unit: 'rows',
    prepare(size) {
      const json = JSON.stringify(buildList(size));
      let html = '';
      return {
        bytes: json.length,
        run() {
          const store = createA2uiStore({ catalogs: [basicCatalog] });
          store.process(json);
          html = renderToString(<A2uiSurface store={store} surfaceId="s" />);
        },
        check: () => hasRowCount(html, size),
      };
    },
  },
  'A call for each row': createStoreCase('rows', buildRowAppends, sendSeparately),
  'A call for each key': createStoreCase('keys', buildKeyWrites, sendSeparately),
  'One batch of keys': createStoreCase('keys', buildKeyWrites, sendBatch),
  'One batch of keys, after a keystroke': createStoreCase('keys', buildKeyWrites, sendBatch, (store) =>
    store.setData('s', '/query', 'a'),
  ),
  ...agentCases,
  'Parser, a list': createParserCase(200, 'rows', (size) => buildModelReply(buildList(size))),
  'Parser, components': createParserCase(200, 'components', (size) =>
    buildModelReply(buildColumn(createArray(size, () => ROW_TEXT))),
  ),
  'Parser, prose': createParserCase(40, 'sections', (size) =>
    createArray(size, buildMarkdownSection).join(''),
  ),
  'Parser, Express': createParserCase(200, 'rows', (size) =>
    toExpress(buildList(size), { catalog: basicDefinition }),
  ),
  toExpress: {
    baseSize: 200,
    unit: 'components',
    prepare(size) {
      const messages = buildColumn(createArray(size, () => ROW_TEXT));
      let text = '';
      return {
        bytes: JSON.stringify(messages).length,
        run: () => (text = toExpress(messages, { catalog: basicDefinition })),
        check: () => hasRowCount(text, size),
      };
    },
  },
  'AI SDK transform': {
    baseSize: 200,
    unit: 'rows',
    prepare(size) {
      const text = buildModelReply(buildList(size));
      const chunks: UIMessageChunk[] = [
        { type: 'text-start', id: 't' },
        ...splitIntoTokens(text).map((delta) => ({ type: 'text-delta' as const, id: 't', delta })),
        { type: 'text-end', id: 't' },
        { type: 'finish' },
      ];
      const output: UIMessageChunk[] = [];
      return {
        bytes: text.length,
        async run() {
          const { readable, writable } = createA2uiTransform();
          const writer = writable.getWriter();
          void (async () => {
            for (const chunk of chunks) await writer.write(chunk);
            await writer.close();
          })();
          for await (const chunk of readable) output.push(chunk);
        },
        check: () =>
          hasRowCount(
            output.filter(({ type }) => type === 'data-a2ui'),
            size,
          ),
      };
    },
  },
  validateMessages: {
    baseSize: 200,
    unit: 'rows',
    prepare(size) {
      const json = JSON.stringify(buildList(size));
      let errors: unknown[] | undefined;
      return {
        bytes: json.length,
        run: () => (errors = validateMessages(json)),
        check: () => errors?.length === 0,
      };
    },
  },
  'Middleware, a list': createMiddlewareCase(200, 'rows', (size) => [size, 0]),
  'Middleware, a long history': createMiddlewareCase(20, 'turns', (size) => [5, size]),
};
