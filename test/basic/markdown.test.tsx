// @vitest-environment jsdom
import { render, screen } from '@testing-library/react';
import * as fc from 'fast-check';
import { renderToStaticMarkup } from 'react-dom/server';
import { Markdown, MarkdownProvider } from 'use-a2ui/basic';
import { describe, expect, test, vi } from 'vitest';

const renderHtml = (text: string, inline?: boolean) =>
  renderToStaticMarkup(<Markdown inline={inline}>{text}</Markdown>);
const escapeHtml = (text: string) => renderToStaticMarkup(<>{text}</>);
const buildLink = (href: string, label = href) =>
  `<a href="${href}" target="_blank" rel="noopener noreferrer">${label}</a>`;

test.each([
  ['**a** *b* _c_ ~~d~~ `e`', '<strong>a</strong> <em>b</em> <em>c</em> <del>d</del> <code>e</code>'],
  ['***a***', '<em><strong>a</strong></em>'],
  ['**a *b* c**', '<strong>a <em>b</em> c</strong>'],
  ['**Total:** 2 * 3', '<strong>Total:</strong> 2 * 3'],
  ['### Title', '<h3>Title</h3>'],
  ['a\n\nb', '<p>a</p><p>b</p>'],
  ['- a\n  - b\n- c', '<ul><li>a<ul><li>b</li></ul></li><li>c</li></ul>'],
  ['- a', '<ul><li>a</li></ul>'],
  ['3. a\n4. b', '<ol start="3"><li>a</li><li>b</li></ol>'],
  ['- [x] a\n- [ ] b', '<ul><li data-checked="true">☑ a</li><li data-checked="false">☐ b</li></ul>'],
  ['> a', '<blockquote><p>a</p></blockquote>'],
  ['---\na\n\n---', '<hr/><p>a</p><hr/>'],
  ['```js\n*a* &amp;\n```', '<pre><code data-language="js">*a* &amp;amp;</code></pre>'],
  ['a[^1]\n\n[^1]: b', '<p>a[^1]</p><p>[^1]: b</p>'],
  [
    '| a | b |\n|---|--:|\n| 1 | 2 |',
    '<table tabindex="0"><thead><tr><th>a</th><th data-align="right">b</th></tr></thead><tbody><tr><td>1</td><td data-align="right">2</td></tr></tbody></table>',
  ],
  ['\\*a\\* &copy; &#65;&#x42; &nope;', '*a* © AB &amp;nope;'],
  ['![A cat](https://example.com/cat.png)', 'A cat'],
  ['[a](https://example.com/)', buildLink('https://example.com/', 'a')],
  [
    '[a](mailto:a@example.com) [b](tel:+123)',
    `${buildLink('mailto:a@example.com', 'a')} ${buildLink('tel:+123', 'b')}`,
  ],
  ['See https://example.com/a_b_(c).', `See ${buildLink('https://example.com/a_b_(c)')}.`],
  ['<https://example.com/>', buildLink('https://example.com/')],
  ['[https://example.com/](https://example.org/)', buildLink('https://example.org/', 'https://example.com/')],
  ['a\r\nb\r\n\r\n- c\r\n', '<p>a\nb</p><ul><li>c</li></ul>'],
  ['**a**/**b** 请**注意：**谢谢', '<strong>a</strong>/<strong>b</strong> 请<strong>注意：</strong>谢谢'],
  ['见https://example.com/a。谢谢', `见${buildLink('https://example.com/a')}。谢谢`],
  ['a\n[1]: https://example.com/', `a\n[1]: ${buildLink('https://example.com/')}`],
  ['```\n[key]: value\n```', '<pre><code>[key]: value</code></pre>'],
  ['```\n```js\n```\n[key]: value', '<pre><code>```js</code></pre><p>[key]: value</p>'],
  ['```npm test```', '<code>npm test</code>'],
  ['1. a\n  - b\n2. c', '<ol start="1"><li>a</li></ol><ul><li>b</li></ul><ol start="2"><li>c</li></ol>'],
  ['1. a\n   - b\n2. c', '<ol start="1"><li>a<ul><li>b</li></ul></li><li>c</li></ol>'],
  ['**Name *(optional)***', '<strong>Name <em>(optional)</em></strong>'],
  ...['> ', '  '].map((prefix) => [
    `${prefix === '> ' ? prefix : '- '}a | b\n${prefix}--|--\n${prefix}1 | *2*\n${prefix}| 3 |`,
    expect.stringContaining(
      '<tbody><tr><td>1</td><td><em>2</em></td></tr><tr><td>3</td><td></td></tr></tbody>',
    ),
  ]),
  ['**Name:**Ada', '<strong>Name:</strong>Ada'],
  ['*Pass `*args` here*', '<em>Pass <code>*args</code> here</em>'],
  ['- a\n\t- b', '<ul><li>a<ul><li>b</li></ul></li></ul>'],
  ['Title\n=====', '<h1>Title</h1>'],
  ['a\n\n    __name__', '<p>a</p><pre><code>__name__</code></pre>'],
  ['It&rsquo;s &le; 5', 'It’s ≤ 5'],
  ['<ada@example.com>', buildLink('mailto:ada@example.com', 'ada@example.com')],
  [
    'https://a.example/；https://b.example/',
    `${buildLink('https://a.example/')}；${buildLink('https://b.example/')}`,
  ],
  ['[[1]](https://example.com/)', buildLink('https://example.com/', '[1]')],
  ['[a][docs]\n\n[docs]: https://example.com/', `<p>${buildLink('https://example.com/', 'a')}</p>`],
  [
    'a [1][2]\n\n[2]: https://example.com/',
    `<p>a [1]${buildLink('https://example.com/', '[2]')}</p><p>[2]: ${buildLink('https://example.com/')}</p>`,
  ],
  ...['\n', '\r\n'].map((end) => [
    ['| a | b |', '|---|---|', '| 1 | 2 | 3 |', '|| `x|y` |'].join(end),
    '<table tabindex="0"><thead><tr><th>a</th><th>b</th></tr></thead><tbody><tr><td>1</td><td>2 | 3</td></tr><tr><td></td><td><code>x|y</code></td></tr></tbody></table>',
  ]),
])('renders %j', (text, expected) => expect(renderHtml(text)).toEqual(expected));

test.each([
  ...[
    '$1,299.00',
    '-5%',
    '- $12.50',
    '+ Add',
    '> 5 kg',
    '#1',
    '1.',
    '-',
    '+',
    '*',
    '#',
    '---',
    '***',
    '~5 to ~10 min',
  ],
  ...[
    'first_last@example.com',
    'snake_case_name',
    '2 * 3 * 4',
    '**** **** **** 4242',
    '****4242',
    'Name *',
    'AT&T',
  ],
  ...[
    '*Terms apply. *Tax excluded.',
    '2027-03-09',
    '[draft]',
    'C:\\temp',
    '[Note]: soon',
    '___',
    'Sign: ____ Date: ____',
  ],
  ...[
    '<b>bold</b>',
    '<script>alert(1)</script> *',
    '<img src=x onerror=alert(1)>\nnext',
    '5*3 and 4*2',
    '9~5 or 10~6',
  ],
  ...['j***@example.com or k***@example.org', '***-**-1234', '$5*/mo, $6*/yr', 'COUNT(*) or COUNT(*)'],
  ...['src/**/*.ts and lib/**/*.js', '__init__.py', '**bol', 'a [link](https://exa', '*️⃣ or *️⃣ 👨‍👩‍👧'],
  ...['[Note]: soon\nMore', 'See [1]\n[1]: Atlas', 'a\n[^1]: uncited'],
])('renders %j as plain text', (text) => expect(renderHtml(text)).toBe(escapeHtml(text)));

test.each([
  'javascript:alert(1)',
  'JaVaScRiPt:alert(1)',
  'data:text/renderHtml,x',
  '//example.com',
  '/admin',
  'file:///etc',
])('shows a link to %s as its label', (url) => expect(renderHtml(`[label](${url})`)).toBe('label'));

test('inline text has no blocks', () => {
  expect(renderHtml('## **A** title', true)).toBe('<strong>A</strong> title');
  expect(renderHtml('1. Start', true)).toBe('1. Start');
});

test.each([
  ['length', '**a** b\n'.repeat(25_000)],
  ['lines', '- a\n'.repeat(3000)],
  ['line length', '[a]('.repeat(3000)],
  ['quote depth', `${'> '.repeat(17)}a`],
  ['list depth', `${'- '.repeat(4000)}a`],
  ['indented depth', Array.from({ length: 120 }, (_, depth) => `${'  '.repeat(depth)}- a`).join('\n')],
  ['table size', `${'|a'.repeat(1000)}\n${'|-'.repeat(1000)}\n${'b\n'.repeat(2000)}`],
])('shows plain text past the limit on %s', (_, text) => expect(renderHtml(text)).toBe(escapeHtml(text)));

test('no text gives an element or a URL outside the allowed ones', async () => {
  const token = fc.constantFrom(
    ...'* ** _ ` [ ] ( ) ! < > <a> \n # - | : \\ &# ; a javascript: https://a.b'.split(' '),
    ' ',
  );
  const allowed = /^<\/?(p|h\d|ul|ol|li|em|strong|code|pre|a|br|hr|blockquote|table|thead|tbody|tr|th|td)\b/;
  await fc.assert(
    fc.property(fc.array(token, { maxLength: 40, size: 'max' }), (tokens) => {
      for (const [tag] of renderHtml(tokens.join('')).matchAll(/<[^>]*>/g)) {
        expect(tag).toMatch(allowed);
        expect(tag).not.toMatch(/ src=| href="(?!https:)/);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  ['emphasis', `${'*a\n'.repeat(1000)}${'a*\n'.repeat(1000)}`],
  ['images', `${'!['.repeat(4000)}\n${'](a)'.repeat(2400)}`],
  ['strikethrough', `${'~~a '.repeat(2400)}\n${' a~~'.repeat(2400)}`],
])('deeply nested %s has a bounded depth', (_, text) => {
  expect(renderHtml(text).match(/<(em|del)>/g)?.length ?? 0).toBeLessThanOrEqual(32);
});

describe('streaming', () => {
  // prettier-ignore
  const line = fc.constantFrom(
    '', '', '', 'Some **bold** text', '# Title', '===', '---', '- item', '  - nested', '1. first', '2. second', '- [x] done',
    '> quote', '>', '```js', '```', '    code', '| a | b |', '|---|---|', 'See [docs] and [1]', '[docs]: https://example.com/',
    '[1]: https://example.org/',
  );
  const PREFIX = 'A paragraph that is long enough to be parsed incrementally. '.repeat(10);

  test('each prefix renders as it does when it is parsed at once', async () => {
    await fc.assert(
      fc.property(
        fc.array(line, { minLength: 10, maxLength: 25 }),
        fc.integer({ min: 1, max: 12 }),
        (lines, chunkSize) => {
          const text = `${PREFIX}\n\n${lines.join('\n')}`;
          const { container, rerender, unmount } = render(null);
          const expected = document.createElement('div');
          for (let end = PREFIX.length; end < text.length; end += chunkSize) {
            rerender(<Markdown>{text.slice(0, end)}</Markdown>);
            expected.innerHTML = renderHtml(text.slice(0, end));
            expect(container.innerHTML).toBe(expected.innerHTML);
          }
          unmount();
        },
      ),
      { seed: 1, numRuns: 15 },
    );
  });

  test.each([
    ['paragraphs', '[a](https://example.com/)\n\n'],
    ['list items', '- [a](https://example.com/)\n\n'],
    ['table rows', '[a](https://example.com/) | b\n'],
    ['tight list items', '- [a](https://example.com/)\n'],
  ])('finished %s are not rendered again', (_, block) => {
    const link = vi.fn(({ children }) => children);
    const { rerender } = render(null);
    const stream = (blockCount: number) =>
      rerender(
        <MarkdownProvider link={link}>
          <Markdown>{`a | b\n--|--\n${block.includes('|') ? '' : '\n'}${block.repeat(blockCount)}`}</Markdown>
        </MarkdownProvider>,
      );
    stream(200);
    link.mockClear();
    stream(201);
    expect(link.mock.calls.length).toBeLessThan(10);
  });
});

describe('MarkdownProvider', () => {
  test('replaces links and code blocks, and receives only allowed URLs', () => {
    const { container } = render(
      <MarkdownProvider link={({ href }) => <b>{href}</b>}>
        <MarkdownProvider codeBlock={({ code, language }) => <i>{`${language}:${code}`}</i>}>
          <Markdown>{'[a](https://example.com/) [b](javascript:x)\n```js\ncode\n```'}</Markdown>
        </MarkdownProvider>
      </MarkdownProvider>,
    );
    expect(container.innerHTML).toBe('<p><b>https://example.com/</b> b</p><i>js:code</i>');
  });

  test.each([
    ['/orders/1?tab=items', true],
    ['orders/1', false],
    ['//example.com', false],
    ['/\\example.com', false],
    ['/&#9;/example.com', false],
    ['/orders/../admin', false],
    ['/orders/%2e%2E/admin', false],
  ])('allowRelativeLink: %s is a link: %s', (url, isLink) => {
    render(
      <MarkdownProvider allowRelativeLink={(href) => href.startsWith('/')}>
        <Markdown>{`[label](${url})`}</Markdown>
      </MarkdownProvider>,
    );
    expect(screen.queryByRole('link')?.outerHTML).toBe(isLink ? `<a href="${url}">label</a>` : undefined);
  });
});
