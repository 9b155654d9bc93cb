import type { IconNode } from 'lucide';
import { createElement, type ReactElement } from 'react';

export const VIEW_BOX = '0 0 24 24';

export const renderPaths = (icon: IconNode): ReactElement[] =>
  icon.map(([tag, attributes], key) => createElement(tag, { ...attributes, key }));

/** Renders a decorative icon. Unlike `renderIcon`, it does not add the whole icon set to a bundle. */
export const renderLucideIcon = (icon: IconNode): ReactElement => (
  <svg data-a2ui="Icon" viewBox={VIEW_BOX} aria-hidden>
    {renderPaths(icon)}
  </svg>
);
