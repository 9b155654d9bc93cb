import { createContext, use, type PropsWithChildren } from 'react';
import { flushSync } from 'react-dom';
import { A2uiMessageList, A2uiSurface, createA2uiStore, useA2uiAgent } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import 'use-a2ui/basic.css';
import {
  createA2uiAgent,
  type A2uiAgent,
  type A2uiStore,
  type ConversationMessage,
  type Transport,
} from 'use-a2ui/core';
import { extendedCatalog } from 'use-a2ui/extended';
import 'use-a2ui/extended.css';
import { createMockTransport } from 'use-a2ui/testing';
import { countOccurrences, createArray, type BenchmarkCase, type CaseRun } from './case';
import {
  buildColumn,
  buildExtendedSurface,
  buildList,
  buildListV08,
  buildMarkdownSection,
  ROW_TEXT,
} from './inputs';
import { markdownCases } from './markdown-cases';
import './message-group.css';
import { container, createTextCheck, renderElement, waitForNextTask } from './page';
import { transportFixtures, type TransportFixture } from './transports';

declare global {
  var cases: Record<string, BenchmarkCase>;
  /** Streams whose events all arrive in one chunk. */
  var bursts: Record<string, BenchmarkCase>;
  var caseRun: CaseRun;
  /** The number of React commits and the longest input delay since the response started. */
  var burstStats: { commitCount: number; maxInputDelayMs: number };
}

document.body
  .insertBefore(document.createElement('input'), container)
  .addEventListener('keydown', ({ timeStamp }) => {
    burstStats.maxInputDelayMs = Math.max(burstStats.maxInputDelayMs, performance.now() - timeStamp);
  });
const options = { catalogs: [basicCatalog], onError: reportError };

const StoreContext = createContext<A2uiStore | undefined>(undefined);

function Message({ message }: { message: ConversationMessage }) {
  const store = use(StoreContext);
  return message.parts.map((part) => (
    <div key={part.id}>
      {part.type === 'text' && part.text}
      {part.type === 'surface' && <A2uiSurface store={store} surfaceId={part.surfaceId} />}
    </div>
  ));
}

function Group({ children }: PropsWithChildren) {
  return <div className="message-group">{children}</div>;
}

function Chat({ agent }: { agent: A2uiAgent }) {
  const { messages, store } = useA2uiAgent({ agent });
  return (
    <StoreContext value={store}>
      <A2uiMessageList messages={messages} component={Message} groupComponent={Group} />
    </StoreContext>
  );
}

function renderChat(transport: Transport): A2uiAgent {
  const agent = createA2uiAgent({ ...options, transport });
  renderElement(null);
  renderElement(<Chat agent={agent} />);
  return agent;
}

/** From the bytes of a response to the DOM. Each event arrives in a separate task, unless `isBurst` is set. */
const createStreamCase = (
  { createTransport, buildEvents }: TransportFixture,
  isBurst: boolean,
): BenchmarkCase => ({
  baseSize: 200,
  unit: 'rows',
  prepare(size) {
    const frames = buildEvents(size).map((event) =>
      new TextEncoder().encode(`data: ${JSON.stringify(event)}\n\n`),
    );
    const unsent = frames.values();
    const source: UnderlyingDefaultSource = {
      async pull(controller) {
        if (!isBurst) await waitForNextTask();
        const { value } = unsent.next();
        if (value) controller.enqueue(value);
        else controller.close();
      },
    };
    const agent = renderChat(
      createTransport(async () => {
        await waitForNextTask();
        globalThis.burstStats = { commitCount: 0, maxInputDelayMs: 0 };
        return new Response(new ReadableStream(source), { headers: { 'content-type': 'text/event-stream' } });
      }),
    );
    return {
      bytes: frames.reduce((sum, frame) => sum + frame.length, 0),
      run: () => agent.send('Trails'),
      check: () => createTextCheck(ROW_TEXT, size)() && agent.getState().status === 'ready',
    };
  },
});

/** From the JSON of one surface to the DOM, which has one `row` element for each row. */
const createMountCase = (messages: (size: number) => object[], row = 'button'): BenchmarkCase => ({
  baseSize: 200,
  unit: 'rows',
  prepare(size) {
    const json = JSON.stringify(messages(size));
    const store = createA2uiStore(options);
    renderElement(<A2uiSurface store={store} surfaceId="s" />);
    return {
      bytes: json.length,
      run: () => flushSync(() => store.process(json)),
      check: () => createTextCheck(ROW_TEXT, size)() && container.querySelectorAll(row).length === size,
    };
  },
});

/** From the JSON of one extended component to the DOM, which then has an element that matches `selector`. */
const createExtendedCase = (component: object, selector: string): BenchmarkCase => ({
  baseSize: 500,
  unit: 'items',
  prepare(size) {
    const json = JSON.stringify(buildExtendedSurface(size, component));
    const store = createA2uiStore({ ...options, catalogs: [extendedCatalog] });
    renderElement(<A2uiSurface store={store} surfaceId="s" />);
    return {
      bytes: json.length,
      run: () => flushSync(() => store.process(json)),
      check: () => container.querySelector(selector) !== null,
    };
  },
});

/** Ten times the base size is just under the length that one Text parses as Markdown. */
const createMarkdownCase = (toTexts: (sections: string[]) => string[]): BenchmarkCase => ({
  ...createMountCase((size) => buildColumn(toTexts(createArray(size, buildMarkdownSection))), 'table'),
  baseSize: 20,
  unit: 'sections',
});

/** A transcript of `size` messages, in which every fifth reply has a surface. `next` is the following reply. */
async function createAgentWithTranscript(
  size: number,
  next: AsyncIterable<string> | string[] = [],
): Promise<A2uiAgent> {
  const turns = createArray(size / 2, (turn) => [
    `Answer ${turn}.`,
    ...(turn % 5 ? [] : buildList(1, `s${turn}`)),
  ]);
  const agent = createA2uiAgent({ ...options, transport: createMockTransport({ turns: [...turns, next] }) });
  for (const turn of turns.keys()) await agent.send(`Question ${turn}?`);
  return agent;
}

const createStreamCases = (isBurst: boolean) =>
  Object.fromEntries(
    Object.entries(transportFixtures).map(([name, fixture]) => [name, createStreamCase(fixture, isBurst)]),
  );

globalThis.burstStats = { commitCount: 0, maxInputDelayMs: 0 };
globalThis.bursts = createStreamCases(true);
globalThis.cases = {
  ...createStreamCases(false),
  'Protocol v0.8': createMountCase(buildListV08),
  'Protocol v0.9': createMountCase(buildList),
  'Protocol 1.0': createMountCase((size) => buildList(size, 's', '1.0')),
  'Markdown, in one Text': createMarkdownCase((sections) => [sections.join('')]),
  'Markdown, in many': createMarkdownCase((sections) => sections),
  ...markdownCases,
  'Extended Table': createExtendedCase(
    {
      component: 'Table',
      rows: { path: '/trails' },
      columns: ['name', 'note', { key: 'km', format: 'number' }],
    },
    'tbody td',
  ),
  'Extended Chart': createExtendedCase(
    { component: 'Chart', type: 'line', data: { path: '/trails' }, xKey: 'name', series: ['km'] },
    'svg path',
  ),
  '100 text deltas in a transcript': {
    baseSize: 500,
    unit: 'messages',
    async prepare(size) {
      async function* streamWords() {
        for (let index = 0; index < 100; index++) {
          const rendered = new Promise((resolve) =>
            new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(container, {
              subtree: true,
              childList: true,
              characterData: true,
            }),
          );
          yield 'word ';
          await rendered;
        }
      }
      const agent = await createAgentWithTranscript(size, streamWords());
      renderElement(<Chat agent={agent} />);
      const bytes = JSON.stringify(agent.save()).length;
      return { bytes, run: () => agent.send('More'), check: createTextCheck('word ', 100) };
    },
  },
  Save: {
    baseSize: 500,
    unit: 'messages',
    async prepare(size) {
      const agent = await createAgentWithTranscript(size);
      let saved = '';
      renderElement(null);
      return {
        get bytes() {
          return saved.length;
        },
        run: () => (saved = JSON.stringify(agent.save())),
        check: () =>
          countOccurrences(saved, 'Answer ') === size / 2 && countOccurrences(saved, ROW_TEXT) >= size / 10,
      };
    },
  },
  Restore: {
    baseSize: 500,
    unit: 'messages',
    async prepare(size) {
      const saved = JSON.stringify((await createAgentWithTranscript(size)).save());
      const agent = renderChat(createMockTransport());
      return {
        bytes: saved.length,
        run: () => flushSync(() => agent.restore(saved)),
        check: createTextCheck(ROW_TEXT, size / 10),
      };
    },
  },
};
