import {
  createContext,
  useContext,
  useMemo,
  type ComponentType,
  type ReactElement,
  type ReactNode,
} from 'react';
import { safeLink } from '../../core';
import { InsideButtonContext } from '../contexts';

const MAX_URL_LENGTH = 2048;

/** The props of a custom link component. */
export interface MarkdownLinkProps {
  /** An `http`, `https`, `mailto` or `tel` URL, or a relative URL that `allowRelativeLink` accepted. */
  href: string;
  title: string | undefined;
  isRelative: boolean;
  children: ReactNode;
}

/** The props of a custom code block component. */
export interface MarkdownCodeBlockProps {
  code: string;
  /** The first word after the opening fence. It is untrusted. */
  language: string | undefined;
}

/** The options of `MarkdownProvider`. */
export interface MarkdownOptions {
  /** Renders each allowed link. */
  link?: ComponentType<MarkdownLinkProps>;
  /** Renders each fenced or indented code block. */
  codeBlock?: ComponentType<MarkdownCodeBlockProps>;
  /** Decides whether a same-origin relative URL becomes a link. `href` has no `..` segment. */
  allowRelativeLink?: (href: string) => boolean;
}

function DefaultLink({ isRelative, ...props }: MarkdownLinkProps): ReactElement {
  return isRelative ? <a {...props} /> : <a {...props} target="_blank" rel="noopener noreferrer" />;
}

function DefaultCodeBlock({ code, language }: MarkdownCodeBlockProps): ReactElement {
  return (
    <pre>
      <code data-language={language}>{code}</code>
    </pre>
  );
}

const OptionsContext = createContext<Required<MarkdownOptions>>({
  link: DefaultLink,
  codeBlock: DefaultCodeBlock,
  allowRelativeLink: () => false,
});

/** Configures every `Markdown` and basic Text below it. An omitted option is inherited. */
export function MarkdownProvider(props: MarkdownOptions & { children?: ReactNode }): ReactElement {
  const inherited = useContext(OptionsContext);
  const {
    link = inherited.link,
    codeBlock = inherited.codeBlock,
    allowRelativeLink = inherited.allowRelativeLink,
  } = props;
  const options = useMemo(
    () => ({ link, codeBlock, allowRelativeLink }),
    [link, codeBlock, allowRelativeLink],
  );
  return <OptionsContext.Provider value={options}>{props.children}</OptionsContext.Provider>;
}

/** Whether `url` stays on the page's origin, and its prefix is reliable: `/docs/../admin` is rejected. */
function isPlainRelativeUrl(url: string): boolean {
  const hasParentSegment = /(^|\/)(\.|%2e){2}([/?#]|$)/i.test(url);
  // Browsers read a backslash as a slash, and remove tabs and newlines.
  const mayChangeOrigin = /^\/\/|^[^/?#]*:|[\\\s\p{Cc}]/u.test(url);
  return url !== '' && !hasParentSegment && !mayChangeOrigin;
}

/** Renders a link if its URL is allowed, and otherwise only its label. */
export function MarkdownLink(props: { url: string; title?: string; children: ReactNode }): ReactNode {
  const { url, title, children } = props;
  const { link: Link, allowRelativeLink } = useContext(OptionsContext);
  if (useContext(InsideButtonContext) || url.length > MAX_URL_LENGTH) return children;
  const isRelative = isPlainRelativeUrl(url);
  const href = isRelative ? allowRelativeLink(url) && url : safeLink(url);
  return href ? (
    <Link href={href} title={title} isRelative={isRelative}>
      {children}
    </Link>
  ) : (
    children
  );
}

export function MarkdownCodeBlock(props: MarkdownCodeBlockProps): ReactElement {
  const { codeBlock: CodeBlock } = useContext(OptionsContext);
  return <CodeBlock {...props} />;
}
