// @vitest-environment jsdom
import { fireEvent, render, screen, within } from '@testing-library/react';
import { basicDefinition } from 'use-a2ui/core';
import { describe, expect, it } from 'vitest';
import { Playground } from '../../stories/playground/playground';
import { buildButton, buildSurface, buildText } from '../../stories/support/messages';

const getInput = () => screen.getByRole<HTMLTextAreaElement>('textbox', { name: 'Messages' });
const getPanel = (name: string | RegExp) => screen.getByRole('region', { name });
const toJsonLines = (messages: object[]) => messages.map((message) => JSON.stringify(message));

function pasteText(value: string) {
  render(<Playground initialSample="Empty" />);
  fireEvent.change(getInput(), { target: { value } });
}

const messages = buildSurface([buildText('root', 'Hello')]);
const json = JSON.stringify(messages, null, 2);

it.each([
  ['a JSON document', json],
  ['JSON Lines', toJsonLines(messages).join('\n')],
  ['JSON with a comment and a trailing comma', json.replace('[', '[ // Note').replace(/\n\]$/, ',\n]')],
  ['an a2ui fence', `Here it is.\n\`\`\`a2ui\n${json}\n\`\`\`\nDone.`],
  ['a json fence', `\`\`\`json\n${json}\n\`\`\``],
  ['a recorded A2A response', JSON.stringify({ result: { parts: [{ data: messages }] } })],
  ['tags', `<a2ui-json>${json}</a2ui-json>`],
  ['Express', 'Here it is.\n<a2ui>\nroot = Text("Hello")\n</a2ui>'],
  [
    'SSE lines',
    `: ping\n\nevent: a2ui\n${toJsonLines(messages)
      .map((line) => `data: ${line}\n`)
      .join('')}\ndata: [DONE]`,
  ],
  ['Express with an extended component', '<a2ui>root = Badge("Hello")</a2ui>'],
  ['one SSE event on many lines', json.replace(/^/gm, 'data: ')],
  [
    'AG-UI events',
    toJsonLines([
      { type: 'RUN_STARTED' },
      { type: 'ACTIVITY_SNAPSHOT', content: { a2ui_operations: messages } },
    ])
      .map((line) => `data: ${line}\n\n`)
      .join(''),
  ],
])('reads %s', (_format, text) => {
  pasteText(text);
  expect(within(getPanel('Surfaces')).getByText('Hello')).toBeTruthy();
  expect(getPanel('Problems').textContent).toContain('No problems.');
});

describe('a syntax error', () => {
  const [first, second] = toJsonLines(messages);
  it.each([
    ['JSON Lines', `${first}\n{"version": oops}\n${second}`],
    ['SSE', `data: ${first}\n\ndata: {"version": oops}\n\ndata: ${second}`],
    ['a JSON document', json.replace('"text": "Hello"', '"text" oops "Hello"')],
    ['Express', '<a2ui>\nroot = Column([a, b])\na = Text("x" oops)\nb = Text("y")\n</a2ui>'],
  ])('in %s selects its line', (_format, text) => {
    pasteText(text);
    fireEvent.click(within(getPanel('Problems')).getAllByRole('button')[0]!);
    const { selectionStart, selectionEnd } = getInput();
    expect(text.slice(selectionStart, selectionEnd)).toBe(
      text.split('\n').find((line) => line.includes('oops')),
    );
  });
});

it('counts rejected messages as rejected', () => {
  pasteText(toJsonLines([...messages, { render: {} }]).join('\n') + '\n{');
  expect(screen.getByText(/2 of 4 messages applied, 2 rejected/)).toBeTruthy();
});

it('shows the end-of-turn findings instead of a loading state, but not before the last message', () => {
  pasteText(toJsonLines(buildSurface([], { total: 1 }).slice(0, 2)).join('\n'));
  expect(getPanel('Problems').textContent).toContain('"root"');
  expect(getPanel('Surfaces').textContent).toContain('cannot be rendered');
  fireEvent.click(screen.getByText('Step'));
  expect(getPanel('Problems').textContent).toContain('No problems.');
  expect(getPanel('Surfaces').textContent).toContain('Loading');
});

it('lists the newest action first, with its metadata', () => {
  const components = [
    { id: 'root', component: 'Row', children: ['first', 'second'] },
    ...buildButton('first', 'First'),
    ...buildButton('second', 'Second'),
  ];
  const createSurface = { surfaceId: 'story', catalogId: basicDefinition.id, sendDataModel: true };
  pasteText(
    JSON.stringify(buildSurface(components, { total: 7 }).with(0, { version: 'v0.9', createSurface })),
  );
  for (const label of ['First', 'Second']) fireEvent.click(screen.getByText(label));
  const requests = JSON.parse(getPanel(/^Actions/).querySelector('pre')!.textContent);
  expect(requests.map(({ message }) => message.action.name)).toEqual(['second', 'first']);
  expect(requests[0].metadata.a2uiClientDataModel.surfaces).toEqual({ story: { total: 7 } });
});

it('offers to render an unknown catalog id with the basic components', () => {
  pasteText(JSON.stringify(buildSurface([buildText('root', 'Hello')], undefined, 'urn:example:unknown')));
  expect(getPanel('Problems').textContent).toContain('CATALOG_NOT_FOUND');
  expect(getPanel('Surfaces').textContent).not.toContain('Loading');
  fireEvent.click(screen.getByText('Render with the basic components'));
  expect(within(getPanel('Surfaces')).getByText('Hello')).toBeTruthy();
  expect(getPanel('Problems').textContent).toContain('No problems.');
});
