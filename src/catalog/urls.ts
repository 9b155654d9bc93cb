/** A placeholder for the page's origin, so that a server and a browser resolve URLs in the same way. */
export const PAGE_ORIGIN = 'https://self.invalid';

/** `https:example.com` is relative on an https page and remote on an http page, so both schemes are tried. */
const BASE_ORIGINS = [PAGE_ORIGIN, 'http://other.invalid'];

/** The JSON Schema keyword with which a catalog says what a URL is used for. */
export const URL_CONTEXT_KEYWORD = 'x-a2ui-url-context';

const LINK_NAME = /^(href|link(_?ur[li])?)$/i;
const TEXT_NAME = /^(text|label|title|description|caption|placeholder|message|alt(_?text)?)$/i;

/** Returns the http or https URL on another origin that a browser would resolve `text` to, if there is one. */
export function getRemoteUrl(text: string): URL | undefined {
  if (!/[:/\\]/.test(text)) return undefined;
  for (const base of BASE_ORIGINS) {
    const url = URL.parse(text, base);
    if (url && url.origin !== base && /^https?:$/.test(url.protocol)) return url;
  }
  return undefined;
}

export const isLinkPropName = (name: string): boolean => LINK_NAME.test(name);

/** Whether a prop named exactly `name` is a link or display text, neither of which loads anything. */
export const isTextPropName = (name: string): boolean => isLinkPropName(name) || TEXT_NAME.test(name);
