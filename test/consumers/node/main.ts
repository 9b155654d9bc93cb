// Compiled twice: as main.mts it imports, and as main.cts it requires.
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { A2uiSurface } from 'use-a2ui';
import { createAiSdkTransport } from 'use-a2ui/ai-sdk';
import { basicDefinition, createA2uiAgent, extendedDefinition, type Transport } from 'use-a2ui/core';
import { extendedCatalog } from 'use-a2ui/extended';
import { createMcpResult } from 'use-a2ui/mcp';
import { createA2uiParser, createSurfaceBuilder, toExpress, validateMessages } from 'use-a2ui/server';
import { createMockTransport } from 'use-a2ui/testing';

const catalog = extendedDefinition;
const builtMessages = createSurfaceBuilder(catalog).createSurface(
  { surfaceId: 's', data: { total: 1200 } },
  (ui, { path }) =>
    ui.Column({
      children: [ui.Text({ text: 'Hello, **Node**' }), ui.Metric({ label: 'Total', value: path('/total') })],
    }),
);
const parser = createA2uiParser({ catalog });
const messages = [...parser.push(toExpress(builtMessages, { catalog })), ...parser.end()].flatMap((event) =>
  event.type === 'message' ? [event.message] : [],
);
const errors = validateMessages(messages, { catalog });
if (errors.length) throw new Error(JSON.stringify(errors));
if (createMcpResult(messages).content[0]?.type !== 'resource') throw new Error('Expected an MCP resource.');

async function renderReply(transport: Transport): Promise<string> {
  const { store, send } = createA2uiAgent({ transport, catalogs: [extendedCatalog], locale: 'en-US' });
  await send('Hello');
  return renderToString(createElement(A2uiSurface, { store, surfaceId: 's' }));
}

async function fetchUiMessageStream(): Promise<Response> {
  const chunks = [{ type: 'start' }, { type: 'data-a2ui', data: messages }, { type: 'finish' }];
  const body = chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('');
  return new Response(body, { headers: { 'Content-Type': 'text/event-stream' } });
}

void Promise.all([
  renderReply(createMockTransport({ turns: [messages] })),
  renderReply(createAiSdkTransport({ url: '/chat', fetch: fetchUiMessageStream })),
]).then((pages) => {
  for (const html of pages)
    if (!html.includes('1,200')) throw new Error(`Expected a formatted Metric in: ${html}`);
  console.log(pages[0]);
});

// @ts-expect-error: this stops being an error if the declarations decay to `any`.
void basicDefinition.components.Missing;
