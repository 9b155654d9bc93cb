import { Image, Play, Volume2 } from 'lucide';
import { forwardRef, useContext, useRef, type HTMLAttributes, type ReactElement } from 'react';
import type { Media } from '../../index';
import { InsideButtonContext } from '../contexts';
import { renderLucideIcon } from '../icons/lucide';
import { useBasicStrings } from '../strings';

export const MEDIA_KINDS = {
  image: { icon: Image, load: 'loadImage' },
  video: { icon: Play, load: 'loadVideo' },
  audio: { icon: Volume2, load: 'loadAudio' },
} as const;

/** The props of `ClickToLoad`. Other props are passed to its button. */
export interface ClickToLoadProps extends HTMLAttributes<HTMLElement> {
  /** The value of a `prop.media()`. */
  media: Media;
  /** The default is `image`. */
  kind?: keyof typeof MEDIA_KINDS;
  /** The media's text alternative. */
  description?: string;
}

/** A placeholder for `blocked` media. It displays the hostname, and a click allows that one URL. */
export const ClickToLoad = forwardRef<HTMLButtonElement, ClickToLoadProps>(function ClickToLoad(
  { media, kind = 'image', description, ...rest },
  ref,
): ReactElement {
  const isInsideButton = useContext(InsideButtonContext);
  const isHostHidden = useRef(false);
  const { icon, load } = MEDIA_KINDS[kind];
  const actionLabel = useBasicStrings()[load];
  const accessibleName = rest['aria-label'] ?? description;
  const title = `${actionLabel} ${media.host}`.trim();
  const placeholderProps = { ...rest, ref, 'data-a2ui-part': 'placeholder', 'data-state': 'blocked' };
  const hostLabel = (
    <span data-a2ui-part="host">
      <bdi dir="ltr">{media.host}</bdi>
    </span>
  );

  // A click on the surrounding Button must not load the media.
  if (isInsideButton) {
    return (
      <span {...placeholderProps} role="img" aria-label={accessibleName || media.host}>
        {renderLucideIcon(icon)}
        {hostLabel}
      </span>
    );
  }
  return (
    <button
      {...placeholderProps}
      type="button"
      title={title}
      aria-label={accessibleName ? `${title}: ${accessibleName}` : title}
      // A small image displays its hostname on hover or focus. Touch has no hover, so the first tap only focuses.
      onTouchStart={(event) => {
        rest.onTouchStart?.(event);
        isHostHidden.current = !event.currentTarget.lastElementChild!.clientHeight && !!media.host;
      }}
      onClick={(event) => {
        rest.onClick?.(event);
        if (isHostHidden.current) event.currentTarget.focus();
        else media.load();
        isHostHidden.current = false;
      }}
    >
      {renderLucideIcon(icon)}
      <span>{actionLabel}</span> {hostLabel}
    </button>
  );
});
