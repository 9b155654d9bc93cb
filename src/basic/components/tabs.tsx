import { useId, type FocusEvent, type KeyboardEvent, type ReactElement } from 'react';
import { useA2uiState } from '../../index';
import type { BasicProps } from '../attributes';
import { observeOverflow } from '../overflow';
import { useReveal } from '../use-reveal';

/** Browsers scroll to a focused element only if it is entirely hidden. jsdom has no `scrollIntoView`. */
function scrollTabIntoView({ target }: FocusEvent<HTMLElement>): void {
  target.scrollIntoView?.({ block: 'nearest', inline: 'nearest' });
}

export function Tabs({ tabs, a2ui }: BasicProps<'Tabs'>): ReactElement {
  const id = useId();
  const childIds = tabs.map(({ child }, index) => (child && a2ui.getChildId(child)) ?? String(index));
  // The selection follows its child when the agent adds, removes or reorders tabs.
  const [selection, setSelection] = useA2uiState(a2ui, 'selection', { childId: childIds[0], index: 0 });
  const selectedIndex =
    childIds[selection.index] === selection.childId
      ? selection.index
      : Math.max(0, childIds.indexOf(selection.childId ?? ''));
  const selectTab = (index: number): void => setSelection({ childId: childIds[index], index });

  const ref = useReveal<HTMLDivElement>((field, container) => {
    const panels = [...container.querySelectorAll(':scope > [role=tabpanel]')];
    selectTab(panels.findIndex((panel) => panel.contains(field)));
  });
  const {
    'aria-label': label,
    'aria-description': description,
    ...attributes
  } = a2ui.attributes({ 'data-a2ui': 'Tabs', ref });

  function handleKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const tabList = event.currentTarget;
    const rightStep = getComputedStyle(tabList).direction === 'rtl' ? -1 : 1;
    const targetIndexes = {
      ArrowRight: selectedIndex + rightStep,
      ArrowLeft: selectedIndex - rightStep,
      Home: 0,
      End: -1,
    };
    const targetIndex = targetIndexes[event.key as keyof typeof targetIndexes];
    if (targetIndex === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const index = (targetIndex + tabs.length) % tabs.length;
    selectTab(index);
    (tabList.children[index] as HTMLElement).focus();
  }

  const keys = new Set(childIds).size === tabs.length ? childIds : [...tabs.keys()];
  return (
    <div {...attributes}>
      <div
        ref={(tabList) => observeOverflow(tabList)}
        data-a2ui-part="tablist"
        role="tablist"
        aria-label={label}
        aria-description={description}
        onKeyDown={handleKeyDown}
        onFocus={scrollTabIntoView}
      >
        {tabs.map(({ title }, index) => (
          <button
            key={keys[index]}
            ref={index === selectedIndex ? a2ui.keepFocus() : undefined}
            id={`${id}tab${index}`}
            data-a2ui-part="tab"
            data-state={index === selectedIndex ? 'active' : 'inactive'}
            type="button"
            role="tab"
            aria-selected={index === selectedIndex}
            aria-controls={`${id}panel${index}`}
            tabIndex={index === selectedIndex ? 0 : -1}
            onClick={() => selectTab(index)}
          >
            {title}
          </button>
        ))}
      </div>
      {tabs.map(({ child }, index) => (
        <div
          key={keys[index]}
          id={`${id}panel${index}`}
          data-a2ui-part="tabpanel"
          role="tabpanel"
          aria-labelledby={`${id}tab${index}`}
          tabIndex={0}
          hidden={index !== selectedIndex}
        >
          {child}
        </div>
      ))}
    </div>
  );
}
