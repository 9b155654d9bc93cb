import { getRemoteUrl, PAGE_ORIGIN } from '../../catalog/urls';
import { ProtocolError } from '../../protocol/errors';
import { MediaSource } from '../compiler/media-source';

/**
 * Where media may load from without user consent: origins (`https://cdn.example.com`), hosts (`*.example.com`),
 * `'self'` for relative URLs, `'*'` for everything, or a predicate on the URL.
 */
export type MediaOrigins = readonly string[] | ((url: URL) => boolean);

/** Applies the media policy to `source`. `grantConsent` records the user's consent to this URL. */
export function resolveMedia(
  source: string,
  origins: MediaOrigins,
  hasConsent: boolean,
  grantConsent: () => void,
): MediaSource {
  if (!source) return new MediaSource();
  if (/^(data|blob):/i.test(source)) return new MediaSource(source);
  const remoteUrl = getRemoteUrl(source);
  const url = remoteUrl ?? URL.parse(source, PAGE_ORIGIN);
  if (!url || !(remoteUrl || url.origin === PAGE_ORIGIN)) {
    throw new ProtocolError(
      'VALIDATION_FAILED',
      'Unsupported media URL. Expected a valid http:, https:, data: or blob: URL.',
    );
  }
  const isAllowed =
    hasConsent ||
    (typeof origins === 'function'
      ? origins(url)
      : origins.some((rule) => matchesRule(rule.toLowerCase(), remoteUrl)));
  return new MediaSource(remoteUrl?.href ?? source, !isAllowed, remoteUrl?.host, grantConsent);
}

function matchesRule(rule: string, remoteUrl: URL | undefined): boolean {
  if (rule === '*') return true;
  if (rule === 'self' || !remoteUrl) return rule === 'self' && !remoteUrl;
  const [, scheme, wildcard, host] = /^(?:(https?:)\/\/)?(\*\.)?([^/]*)\/?$/.exec(rule) ?? [];
  if (!host || (scheme && scheme !== remoteUrl.protocol)) return false;
  return wildcard ? remoteUrl.host.endsWith(`.${host}`) : remoteUrl.host === host;
}
