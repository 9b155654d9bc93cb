import type { ComponentType } from 'react';
import { Streamdown } from 'streamdown';
import { Markdown } from 'use-a2ui/basic';
import { countOccurrences, type BenchmarkCase } from './case';
import { buildMarkdownSection, ROW_TEXT } from './inputs';
import { createTextCheck, renderElement } from './page';

const DELTA_LENGTH = 40;

/** Renders a growing prefix of a text, with one commit for each delta. */
const createStreamCase = (
  Renderer: ComponentType<{ children: string }>,
  buildBlock: (index: number) => string,
  firstLine = '',
): BenchmarkCase => ({
  baseSize: 4000,
  unit: 'characters',
  prepare(size) {
    let text = firstLine;
    for (let index = 0; text.length < size; index++) text += buildBlock(index);
    renderElement(null);
    return {
      bytes: text.length,
      async run() {
        for (let end = DELTA_LENGTH; end < text.length + DELTA_LENGTH; end += DELTA_LENGTH)
          await scheduler.postTask(() => renderElement(<Renderer>{text.slice(0, end)}</Renderer>));
      },
      // Text that is not parsed would still contain its delimiters.
      check: () =>
        createTextCheck(ROW_TEXT, countOccurrences(text, ROW_TEXT))() && createTextCheck('**', 0)(),
    };
  },
});

export const markdownCases: Record<string, BenchmarkCase> = {
  'Streaming Markdown': createStreamCase(Markdown, buildMarkdownSection),
  'Streaming Markdown, Streamdown': createStreamCase(Streamdown, buildMarkdownSection),
  'Streaming one Markdown list': createStreamCase(Markdown, (index) => `- **Day ${index}**: ${ROW_TEXT}\n`),
  'Streaming one code block': createStreamCase(
    Markdown,
    (index) => `const day${index} = '${ROW_TEXT}';\n`,
    '```js\n',
  ),
};
