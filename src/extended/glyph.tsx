import type { IconNode } from 'lucide';
import { createElement, type ReactElement } from 'react';

/** A decorative Lucide icon. It takes the icon itself, so that a component bundles only the icons it shows. */
export function Glyph({ icon }: { icon: IconNode }): ReactElement {
  return (
    <svg data-a2ui-part="glyph" viewBox="0 0 24 24" aria-hidden>
      {icon.map(([tag, attributes], key) => createElement(tag, { ...attributes, key }))}
    </svg>
  );
}
