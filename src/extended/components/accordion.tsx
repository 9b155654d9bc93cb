import { ChevronDown } from 'lucide';
import { useEffect, useRef, type ReactElement } from 'react';
import { withGroupRole } from '../../basic/attributes';
import { useA2uiState, type A2uiNode } from '../../index';
import { Glyph } from '../glyph';
import type { ExtendedProps } from '../props';

type AccordionItem = ExtendedProps<'Accordion'>['items'][number];

export function Accordion({ items, a2ui }: ExtendedProps<'Accordion'>): ReactElement {
  // A section's state follows its child when the agent adds, removes or reorders items.
  const childIds = items.map(({ child }) => a2ui.getChildId(child));
  const hasUniqueIds = new Set(childIds).size === items.length;
  return (
    <div {...withGroupRole(a2ui.attributes({ 'data-a2ui': 'Accordion' }))}>
      {items.map((item, index) => {
        const sectionId = String(hasUniqueIds ? childIds[index] : index);
        return <Section key={sectionId} {...item} sectionId={sectionId} a2ui={a2ui} />;
      })}
    </div>
  );
}

function Section(props: AccordionItem & { sectionId: string; a2ui: A2uiNode }): ReactElement {
  const { title, child, open, sectionId, a2ui } = props;
  // Undefined until the user toggles the section, so that a streamed or bound `open` applies until then.
  const [userOpen, setUserOpen] = useA2uiState<boolean | undefined>(a2ui, `open:${sectionId}`, undefined);
  const isOpen = userOpen ?? open;
  const detailsRef = useRef<HTMLDetailsElement>(null);

  useEffect(() => {
    const details = detailsRef.current!;
    // Opened on the element, because the invalid field receives focus right after this event.
    const openSection = (): void => void (details.open = true);
    details.addEventListener('a2ui-reveal', openSection);
    return () => details.removeEventListener('a2ui-reveal', openSection);
  }, []);

  return (
    <details
      ref={detailsRef}
      data-a2ui-part="section"
      open={isOpen}
      onToggle={({ currentTarget }) => currentTarget.open !== isOpen && setUserOpen(currentTarget.open)}
    >
      <summary data-a2ui-part="section-title" ref={a2ui.keepFocus(sectionId)}>
        <bdi>{title}</bdi>
        <Glyph icon={ChevronDown} />
      </summary>
      <div data-a2ui-part="section-content">{child}</div>
    </details>
  );
}
