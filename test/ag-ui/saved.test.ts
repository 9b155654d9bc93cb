import { HttpAgent } from '@ag-ui/client';
import { describe, expect, it } from 'vitest';
import { createChat, getContents } from './conversation';
import { buildActivityDelta, buildAppend, buildDataUpdate, buildTextEvents } from './events';
import { createFetchMock } from './server';
import savesBySource from './saved-v1.json';

// Release 0.2.0 wrote these saves: a complete turn, a typed edit, and a turn that was stopped during a tool call.
describe.each(['url', 'agent', 'events', 'runtime'])('a format 1 save from %s', (name) => {
  function restoreChat() {
    const reply = [
      buildActivityDelta('m', [buildAppend(buildDataUpdate('s', '/title', 'Patched'))]),
      ...buildTextEvents('d', 'Complete'),
    ];
    const { fetch, requests, buildEvents } = createFetchMock(() => reply);
    let emit;
    const source = {
      url: { url: '/agent', fetch },
      agent: { agent: new HttpAgent({ url: '/agent', fetch, fetchHonorsManualRedirect: true }) },
      events: { events: (next) => void (emit = next), send: (input) => buildEvents(input).forEach(emit) },
      runtime: { url: '/api/copilotkit/agent/default/run', fetch },
    }[name];
    return { requests, chat: createChat(source, { initial: JSON.stringify(savesBySource[name]) }) };
  }

  it('continues its thread with a repaired history', async () => {
    const { chat, requests } = restoreChat();
    await chat.send('third');
    const { threadId } = savesBySource[name].continuations[0].continuation;
    expect(requests).toMatchObject([{ threadId, state: { step: 1 } }]);
    expect(requests[0].messages).toMatchObject([
      ...['first', 'One', 'second', 'Half'].map((content) => ({ content })),
      { toolCalls: [{ id: 'c', function: { arguments: '{}' } }] },
      { toolCallId: 'c', error: expect.any(String) },
      { content: 'third' },
    ]);
    expect(chat.store.getData('s')).toEqual({ note: 'typed', title: 'Patched' });
    expect(chat.getLines().join()).toBe(
      'user: first,assistant: One,[s],user: second,assistant: Half,user: third,assistant: Complete',
    );
    expect(chat.errors).toEqual([]);
  });

  it('retries the stopped turn', async () => {
    const { chat, requests } = restoreChat();
    await chat.retry();
    expect(requests.map(getContents)).toEqual([['first', 'One', 'second']]);
    expect(chat.getLines().slice(-2)).toEqual(['user: second', 'assistant: Complete']);
  });
});
