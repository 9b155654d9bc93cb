import type { ReactElement, ReactNode } from 'react';
import type { A2uiNode, Attributes } from '../../index';
import { withGroupRole, getWeightStyle, type BasicProps } from '../attributes';
import { MIN_COLUMN_COUNT, scheduleTableLayout } from '../table-layout';

/** Renders a `div`, or a `span` inside a Button. */
function renderContainer(a2ui: A2uiNode, attributes: Attributes, children: ReactNode): ReactElement {
  const Tag = a2ui.within('Button') ? 'span' : 'div';
  return <Tag {...withGroupRole(attributes)}>{children}</Tag>;
}

/** Default values are omitted from the DOM, because long lists consist mostly of Rows and Columns. */
function renderFlexContainer(
  name: 'Row' | 'Column',
  { children, justify, align, a2ui }: BasicProps<typeof name>,
): ReactElement {
  const attributes = a2ui.attributes({
    'data-a2ui': name,
    'data-justify': justify === 'start' ? undefined : justify,
    'data-align': align === 'stretch' ? undefined : align,
    style: getWeightStyle(a2ui.weight),
    // A new function makes React call it after every render.
    ref:
      name === 'Row' && children.items.length >= MIN_COLUMN_COUNT
        ? (row: HTMLElement | null) => scheduleTableLayout(row)
        : undefined,
  });
  return renderContainer(a2ui, attributes, children);
}

export function Row(props: BasicProps<'Row'>): ReactElement {
  return renderFlexContainer('Row', props);
}

export function Column(props: BasicProps<'Column'>): ReactElement {
  return renderFlexContainer('Column', props);
}

export function Card({ child, a2ui }: BasicProps<'Card'>): ReactElement {
  return renderContainer(
    a2ui,
    a2ui.attributes({ 'data-a2ui': 'Card', style: getWeightStyle(a2ui.weight) }),
    child,
  );
}

export function List({ children, direction, align, listStyle, a2ui }: BasicProps<'List'>): ReactElement {
  const attributes = a2ui.attributes({
    'data-a2ui': 'List',
    'data-direction': direction,
    'data-align': align === 'stretch' ? undefined : align,
    style: getWeightStyle(a2ui.weight),
    'data-list-style': listStyle,
    // Keyboard users can scroll the list only if it is focusable.
    tabIndex: direction === 'horizontal' ? 0 : undefined,
  });
  if (listStyle === 'none') return <div {...withGroupRole(attributes)}>{children}</div>;
  const Tag = listStyle === 'ordered' ? 'ol' : 'ul';
  return (
    <Tag {...attributes}>
      {children.items.map((item) => (
        <li key={item.key} data-a2ui-part="item">
          {item}
        </li>
      ))}
    </Tag>
  );
}

export function Divider({ axis, a2ui }: BasicProps<'Divider'>): ReactElement {
  return <hr {...a2ui.attributes({ 'data-a2ui': 'Divider', 'data-axis': axis, 'aria-orientation': axis })} />;
}
