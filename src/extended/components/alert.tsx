import { CircleAlert, CircleCheck, Info, TriangleAlert, type IconNode } from 'lucide';
import type { ReactElement } from 'react';
import { Markdown } from '../../basic/markdown/markdown';
import { Glyph } from '../glyph';
import type { ExtendedProps } from '../props';

function getToneIcon(tone: string): IconNode {
  if (tone === 'success') return CircleCheck;
  if (tone === 'warning') return TriangleAlert;
  return tone === 'danger' ? CircleAlert : Info;
}

export function Alert({ text, title, tone, a2ui }: ExtendedProps<'Alert'>): ReactElement | null {
  if (!text && !title) return null;
  const role = tone === 'danger' ? 'alert' : 'status';
  return (
    <div {...a2ui.attributes({ 'data-a2ui': 'Alert', 'data-tone': tone, role })}>
      <Glyph icon={getToneIcon(tone)} />
      <div>
        {title && <div data-a2ui-part="title">{title}</div>}
        <div data-a2ui="Text" data-markdown="">
          <Markdown>{text}</Markdown>
        </div>
      </div>
    </div>
  );
}
