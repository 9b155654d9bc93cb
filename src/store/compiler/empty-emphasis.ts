// Unicode noncharacters stand for the values, so that asterisks inside a value are never changed.
const VALUE = '\ufdd0';
const EMPTY_VALUE = '\ufdd1';
const EMPHASIS = /(?<![\w*~\ufdd0])(\*{1,3}|_{1,3}|~~)([^\s*_~](?:[^*_~\n]*[^\s*_~])?)\1(?![\w*~\ufdd0])/g;
const EMPTY_HEADING = /^#{1,6} [ \ufdd1]+$/gm;

/**
 * Joins the parts of a Markdown template. With an empty `name`, `**${name}**` and `**Hello ${name}**` would display
 * their asterisks, and only here can they be told from a mask such as `****`. Likewise, `## ${name}` would display `##`.
 */
export function joinMarkdownTemplate(
  texts: readonly string[],
  isLiteral: (index: number) => boolean,
): string {
  const values = texts.filter((text, index) => !isLiteral(index) && text !== '').values();
  return texts
    .map((text, index) => (isLiteral(index) ? text : text ? VALUE : EMPTY_VALUE))
    .join('')
    .replace(EMPTY_HEADING, '')
    .replace(EMPHASIS, (_, delimiter: string, content: string) => {
      const text = content.replaceAll(EMPTY_VALUE, '');
      const trimmed = text.trim();
      return text.replace(trimmed, () => trimmed && delimiter + trimmed + delimiter);
    })
    .replace(/[\ufdd0\ufdd1]/g, (marker) => (marker === VALUE ? (values.next().value ?? '') : ''));
}
