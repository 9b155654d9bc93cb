import { RefreshCw } from 'lucide';
import { useContext, type CSSProperties, type ReactElement } from 'react';
import type { A2uiNode, Media } from '../../index';
import { getWeightStyle, type DataAttributes } from '../attributes';
import { InsideButtonContext } from '../contexts';
import { renderLucideIcon } from '../icons/lucide';
import { useBasicStrings } from '../strings';
import { ClickToLoad, MEDIA_KINDS } from './click-to-load';
import { useSharedHost } from './use-shared-host';

export interface PlaceholderProps {
  kind: keyof typeof MEDIA_KINDS;
  url: Media;
  description?: string;
  dataAttributes: DataAttributes;
  a2ui: A2uiNode;
}

/** Offers to load this URL, and all of the surface's media from its host if there are several. */
export function BlockedMedia({
  kind,
  url,
  description,
  dataAttributes,
  a2ui,
}: PlaceholderProps): ReactElement {
  const strings = useBasicStrings();
  const isInsideButton = useContext(InsideButtonContext);
  const isHostShared = useSharedHost(a2ui.surfaceId, url.host);
  const { style, ...attributes } = a2ui.attributes<{ ref: unknown; style?: CSSProperties }>({
    ref: a2ui.keepFocus(),
  });
  return (
    <span
      {...dataAttributes}
      data-state="blocked"
      aria-hidden={attributes['aria-hidden']}
      style={{ ...style, ...getWeightStyle(a2ui.weight) }}
    >
      <ClickToLoad {...(attributes as object)} media={url} kind={kind} description={description} />
      {isHostShared && !isInsideButton && (
        <button
          ref={a2ui.keepFocus('all')}
          type="button"
          data-a2ui-part="load-all"
          aria-label={`${strings.loadAll}: ${url.host}`}
          onClick={() => a2ui.loadMediaFrom(url.host)}
        >
          {strings.loadAll}
        </button>
      )}
    </span>
  );
}

/** Replaces media that has no URL, or that failed to load. With `onRetry` it is a button, except inside a Button. */
export function UnavailableMedia(props: PlaceholderProps & { onRetry?: () => void }): ReactElement {
  const { kind, description, dataAttributes, onRetry, a2ui } = props;
  const strings = useBasicStrings();
  const isInsideButton = useContext(InsideButtonContext);
  const attributes = a2ui.attributes({
    ref: a2ui.keepFocus(),
    ...dataAttributes,
    'data-a2ui-part': 'placeholder',
    'data-state': onRetry ? 'broken' : 'empty',
  });
  const label = [attributes['aria-label'] ?? description, onRetry && strings.unavailable]
    .filter(Boolean)
    .join(': ');
  if (onRetry && !isInsideButton) {
    const title = `${label}. ${strings.retry}`;
    return (
      <button {...attributes} type="button" title={title} aria-label={title} onClick={onRetry}>
        {renderLucideIcon(RefreshCw)}
        <span>{strings.unavailable}</span> <span data-a2ui-part="retry">{strings.retry}</span>
      </button>
    );
  }
  return (
    <span {...attributes} {...(label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': true })}>
      {renderLucideIcon(MEDIA_KINDS[kind].icon)}
      {onRetry && <span>{strings.unavailable}</span>}
    </span>
  );
}
