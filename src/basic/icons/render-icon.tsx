import { Shapes, type IconNode } from 'lucide';
import type { ReactElement } from 'react';
import type { BasicIconName } from '../../core';
import { BASIC_ICONS } from './basic-icons';
import { renderLucideIcon, renderPaths } from './lucide';
import { MATERIAL_ICONS } from './material-icons';

const ICONS = new Map(
  Object.entries({ ...MATERIAL_ICONS, ...BASIC_ICONS }).map(([name, icon]) => [name.toLowerCase(), icon]),
);
const pathsByIcon = new Map<IconNode, ReactElement[]>();

/**
 * `check_circle_outline`, `check-circle` and `CheckCircle` name the same icon. An unknown name gets abstract shapes,
 * which cannot be mistaken for a form control or a status.
 */
const findIcon = (name: string): IconNode =>
  ICONS.get(name.toLowerCase().replace(/[^a-z]|outlined?$|rounded$/g, '')) ?? Shapes;

/** Returns the children of an icon's `<svg>`. They are cached, so that React skips them on later renders. */
export function getIconPaths(name: string): ReactElement[] | undefined {
  if (!name) return undefined;
  const icon = findIcon(name);
  if (!pathsByIcon.has(icon)) pathsByIcon.set(icon, renderPaths(icon));
  return pathsByIcon.get(icon);
}

/** Renders a decorative icon, by its basic catalog name or a common Material name. */
export const renderIcon = (name: BasicIconName | (string & {})): ReactElement =>
  renderLucideIcon(findIcon(name));
