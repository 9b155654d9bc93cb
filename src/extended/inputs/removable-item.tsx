import { X } from 'lucide';
import type { ReactElement } from 'react';
import { Glyph } from '../glyph';
import { useExtendedStrings } from '../strings';

interface RemovableItemProps {
  name: string;
  status?: string;
  /** The DOM id of the control that receives the focus when the remove button disappears. */
  controlId: string;
  onRemove: (() => void) | undefined;
}

/** A selected option or an attached file. */
export function RemovableItem({ name, status, controlId, onRemove }: RemovableItemProps): ReactElement {
  const strings = useExtendedStrings();
  return (
    <li>
      <bdi>{name}</bdi>
      {status && <span data-a2ui-part="item-status">{status}</span>}
      {onRemove && (
        <button
          type="button"
          data-a2ui-part="icon-button"
          aria-label={strings.remove(name)}
          onClick={({ currentTarget }) => {
            (currentTarget.getRootNode() as Document | ShadowRoot).getElementById(controlId)?.focus();
            onRemove();
          }}
        >
          <Glyph icon={X} />
        </button>
      )}
    </li>
  );
}
