import type { ReactElement } from 'react';
import { toDataAttribute, withGroupRole, getWeightStyle, type BasicProps } from '../attributes';
import { InsideButtonContext } from '../contexts';
import { Markdown } from '../markdown/markdown';
import { mayContainMarkdown } from '../markdown/parser';

export function Text({ text, variant, a2ui }: BasicProps<'Text'>): ReactElement {
  const isInsideButton = a2ui.within('Button') > 0;
  const isHeading = variant !== 'body' && variant !== 'caption';
  const isMarkdown = mayContainMarkdown(text);
  // Plain text is a span, which is also valid inside a custom button or paragraph.
  const Tag = isInsideButton || !text ? 'span' : isHeading ? variant : isMarkdown ? 'div' : 'span';
  const attributes = a2ui.attributes({
    'data-a2ui': 'Text',
    // The default is omitted from the DOM, because long lists consist mostly of plain text.
    'data-variant': variant === 'body' ? undefined : variant,
    'data-markdown': toDataAttribute(isMarkdown),
    'data-loading': toDataAttribute(a2ui.loading),
    style: getWeightStyle(a2ui.weight),
    children: isMarkdown ? renderMarkdown(text, isHeading, isInsideButton) : text,
  });
  return <Tag {...(Tag === variant ? attributes : withGroupRole(attributes))} />;
}

function renderMarkdown(text: string, inline: boolean, isInsideButton: boolean): ReactElement {
  const element = <Markdown inline={inline}>{text}</Markdown>;
  // A custom Button does not provide this context.
  return isInsideButton ? (
    <InsideButtonContext.Provider value>{element}</InsideButtonContext.Provider>
  ) : (
    element
  );
}
