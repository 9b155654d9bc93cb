// @vitest-environment jsdom
import { render } from '@testing-library/react';
import { A2uiMessageList } from 'use-a2ui';
import { expect, it, vi } from 'vitest';

const buildMessage = (id, text = id): any => ({ id, role: 'assistant', parts: [{ id, type: 'text', text }] });
const messages = Array.from({ length: 200 }, (_, index) => buildMessage(`m${index}`));

it.each([
  ['a delta', messages.with(-1, buildMessage('m199', 'More')), ['m199']],
  ['a new message', [...messages, buildMessage('new')], ['new']],
  ['a change to an earlier message', messages.with(3, buildMessage('m3', 'Other')), ['m3']],
  ['the removal of an earlier message', messages.toSpliced(3, 1), []],
  ['the removal of later messages', messages.slice(0, 70), []],
])('after %s, renders only what changed and remounts nothing', (_, next, renderedIds) => {
  const Message = vi.fn(({ message }) => <p id={message.id}>{message.parts[0].text}</p>);
  const { container, rerender } = render(<A2uiMessageList messages={messages} component={Message} />);
  const elements = [...container.children];
  Message.mockClear();
  rerender(<A2uiMessageList messages={next} component={Message} />);
  expect([...container.children].map(({ textContent }) => textContent)).toEqual(
    next.map(({ parts }) => parts[0].text),
  );
  expect(Message.mock.calls.map(([{ message }]) => message.id)).toEqual(renderedIds);
  expect(
    [...container.children].filter((element) => !elements.includes(element)).map(({ id }) => id),
  ).toEqual(renderedIds.filter((id) => id === 'new'));
});

it('wraps runs of messages in `groupComponent`, and renders only the run that changed', () => {
  const Message = ({ message }) => <p>{message.id}</p>;
  const Group = vi.fn(({ children }) => <section>{children}</section>);
  const renderList = (list) => <A2uiMessageList messages={list} component={Message} groupComponent={Group} />;
  const { container, rerender } = render(renderList(messages));
  Group.mockClear();
  rerender(renderList([...messages, buildMessage('new')]));
  expect([...container.children].map(({ childElementCount }) => childElementCount)).toEqual([64, 64, 64, 9]);
  expect(Group).toHaveBeenCalledOnce();
});

it('keeps the order of messages that are reordered or replaced', () => {
  const Message = ({ message }) => <p>{message.id}</p>;
  const { container, rerender } = render(<A2uiMessageList messages={messages} component={Message} />);
  for (const next of [messages.toSorted((a, b) => a.id.localeCompare(b.id)), [], messages.toReversed()]) {
    rerender(<A2uiMessageList messages={next} component={Message} />);
    expect(container.textContent).toBe(next.map(({ id }) => id).join(''));
  }
});
