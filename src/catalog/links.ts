const LINK_SCHEMES = ['http:', 'https:', 'mailto:', 'tel:'];

/** Returns `url` in normalized form if it is absolute and its scheme is `http`, `https`, `mailto` or `tel`. */
export function safeLink(url: string): string | undefined {
  if (!URL.canParse(url)) return undefined;
  const { protocol, href } = new URL(url);
  return LINK_SCHEMES.includes(protocol) ? href : undefined;
}
