import { useState, type HTMLAttributes, type ReactElement } from 'react';
import { getWeightStyle, toDataAttribute, type BasicProps } from '../attributes';
import { BlockedMedia, UnavailableMedia, type PlaceholderProps } from '../media/placeholders';

type MediaElement = HTMLElement &
  Partial<Pick<HTMLImageElement, 'complete' | 'naturalWidth' | 'decode'>> & { readyState?: number };

/** Renders media whose URL is allowed, and otherwise a placeholder. */
function useMedia(
  props: PlaceholderProps,
  renderMedia: (attributes: HTMLAttributes<HTMLElement> & { src: string }) => ReactElement,
): ReactElement {
  const { kind, url, dataAttributes, a2ui } = props;
  const { src } = url;
  const [failedSrc, setFailedSrc] = useState<string>();
  const [loadedSrc, setLoadedSrc] = useState<string>();

  if (url.blocked) return <BlockedMedia {...props} />;
  if (!src) return <UnavailableMedia {...props} />;
  if (src === failedSrc) return <UnavailableMedia {...props} onRetry={() => setFailedSrc(undefined)} />;

  const handleLoad = (): void => setLoadedSrc(src);
  const handleError = (): void => setFailedSrc(src);
  const focusRef = a2ui.keepFocus();
  function ref(element: MediaElement | null): void {
    focusRef(element);
    // Server-rendered media may have loaded or failed before hydration attached the listeners.
    if (element?.readyState) handleLoad();
    else if (element?.complete && src !== loadedSrc) element.decode?.().then(handleLoad, handleError);
  }
  return renderMedia(
    a2ui.attributes({
      ref,
      ...dataAttributes,
      'data-state': 'ready',
      'data-loading': toDataAttribute(src !== loadedSrc),
      src,
      // A browser that ignores `preload` suspends the download before it has the metadata.
      ...(kind === 'image'
        ? { onLoad: handleLoad }
        : { onLoadedMetadata: handleLoad, onSuspend: handleLoad }),
      onError: handleError,
    }),
  );
}

export function Image({ url, description, variant, fit, a2ui }: BasicProps<'Image'>): ReactElement {
  const dataAttributes = { 'data-a2ui': 'Image', 'data-variant': variant, 'data-fit': fit };
  return useMedia({ kind: 'image', url, description, dataAttributes, a2ui }, (attributes) => (
    <img
      loading="lazy"
      referrerPolicy="no-referrer"
      alt={attributes['aria-label'] ?? description ?? ''}
      {...attributes}
    />
  ));
}

export function Video({ url, posterUrl, a2ui }: BasicProps<'Video'>): ReactElement {
  return useMedia({ kind: 'video', url, dataAttributes: { 'data-a2ui': 'Video' }, a2ui }, (attributes) => (
    <video controls playsInline preload="metadata" poster={posterUrl?.src} {...attributes} />
  ));
}

export function AudioPlayer({ url, description, a2ui }: BasicProps<'AudioPlayer'>): ReactElement {
  const dataAttributes = { 'data-a2ui-part': 'player' };
  const player = useMedia({ kind: 'audio', url, description, dataAttributes, a2ui }, (attributes) => (
    <audio controls preload="metadata" aria-label={description || undefined} {...attributes} />
  ));
  return (
    <div
      data-a2ui="AudioPlayer"
      aria-hidden={a2ui.attributes()['aria-hidden']}
      style={getWeightStyle(a2ui.weight)}
    >
      {description ? <span data-a2ui-part="label">{description}</span> : null}
      {player}
    </div>
  );
}
