import { useContext, type ReactElement } from 'react';
import type { BasicProps } from '../attributes';
import { InsideButtonContext } from '../contexts';
import { VIEW_BOX } from '../icons/lucide';
import { getIconPaths } from '../icons/render-icon';
import { useBasicStrings } from '../strings';

const CONTAINER_TYPES = ['Row', 'Column', 'Card'];

export function Icon({ name, a2ui }: BasicProps<'Icon'>): ReactElement {
  const hasName = typeof name === 'string';
  const attributes = a2ui.attributes({
    'data-a2ui': 'Icon',
    'data-icon': hasName ? name : 'svgPath',
    viewBox: VIEW_BOX,
    children: hasName ? getIconPaths(name) : <path d={name?.svgPath} fill="currentColor" stroke="none" />,
  });
  if (attributes['aria-label']) return <svg role="img" {...attributes} />;
  const isOnlyContent = hasName && name && !CONTAINER_TYPES.some((type) => a2ui.within(type) === 1);
  return isOnlyContent ? (
    <StandaloneIcon name={name} attributes={attributes} />
  ) : (
    <svg aria-hidden {...attributes} />
  );
}

/** Provides the accessible name of a basic Button that has no other content. A custom Button names itself. */
function StandaloneIcon({ name, attributes }: { name: string; attributes: object }): ReactElement {
  const strings = useBasicStrings();
  return useContext(InsideButtonContext) ? (
    <svg role="img" {...attributes} aria-label={strings.icon(name)} />
  ) : (
    <svg aria-hidden {...attributes} />
  );
}
