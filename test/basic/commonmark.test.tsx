// @vitest-environment jsdom
import { tests as examples } from 'commonmark-spec';
import { renderToStaticMarkup } from 'react-dom/server';
import { Markdown, MarkdownProvider } from 'use-a2ui/basic';
import { expect, test } from 'vitest';

/** Removes differences that are not visible: attributes, whitespace between tags and the `<p>` of a single paragraph. */
function normalizeHtml(html) {
  const root = Object.assign(document.createElement('div'), { innerHTML: html });
  for (const image of root.querySelectorAll('img')) image.replaceWith(image.alt);
  for (const code of root.querySelectorAll('pre code'))
    code.textContent = JSON.stringify(code.textContent.replace(/\n+$/, ''));
  for (const element of root.querySelectorAll('*')) {
    const href = element.getAttribute('href');
    if (href !== null) element.setAttribute('href', URL.parse(href, 'https://example.com')?.href ?? href);
    for (const { name, value } of [...element.attributes])
      if (!['href', 'title', 'start'].includes(name) || (name === 'start' && value === '1'))
        element.removeAttribute(name);
  }
  const isSingleParagraph = root.children.length === 1 && root.firstChild.nodeName === 'P';
  return (isSingleParagraph ? root.firstElementChild : root).innerHTML
    .replace(/\s*(<\/?(?:p|ul|ol|li|blockquote|pre|h\d|hr|br)\b[^>]*>)\s*/g, '$1')
    .trim();
}

function matchesSpecification({ markdown, html }) {
  const actual = renderToStaticMarkup(
    <MarkdownProvider allowRelativeLink={() => true}>
      <Markdown>{markdown.replaceAll('→', '\t')}</Markdown>
    </MarkdownProvider>,
  );
  return normalizeHtml(actual) === normalizeHtml(html.replaceAll('→', '\t'));
}

// The failures are mostly deliberate: see "Differences from CommonMark" in docs/styling.md.
test('renders the CommonMark examples, excluding the sections on HTML', () => {
  const supported = examples.filter(({ section }) => !section.includes('HTML'));
  expect(supported).toHaveLength(588);
  expect(supported.filter(matchesSpecification).length).toBeGreaterThanOrEqual(491);
});
