// @vitest-environment jsdom
import { expect, test } from 'vitest';
import { renderSurface } from '../support/surface';
import { parseReply, wrapInTags } from './support';

test.each([
  ['"#1 pick"', '#1 pick'],
  ['"Order #"', 'Order #'],
  ['$/title', 'Menu'],
  ['""', ''],
  ['$/empty', ''],
  ['$/missing', ''],
])('the heading %s keeps its text when it becomes Markdown in 1.0', (text, expected) => {
  const source = `root = Text(${text}, "h2")\n$/title = "Menu"\n$/empty = ""`;
  const { messages } = parseReply(wrapInTags(source), { version: '1.0', surfaceId: () => 's' });
  const { container, getRenderedText } = renderSurface(messages);
  expect(getRenderedText()).toBe(expected);
  expect(container.querySelector('h2')?.textContent ?? '').toBe(expected);
});
