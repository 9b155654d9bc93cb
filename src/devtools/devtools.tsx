import { useCallback, useEffect, useMemo, useRef, useState, type ReactElement } from 'react';
import { createPortal } from 'react-dom';
import { useStore, type StoreOption } from '../react/provider';
import { Panel } from './panel';
import { Recorder } from './recorder';
import { STYLES } from './styles';

/** The props of `A2uiDevtools`. */
export interface A2uiDevtoolsProps extends StoreOption {
  /** Starts with the panel open. */
  defaultOpen?: boolean;
  /** Opens and closes the panel from your own control, and hides the floating button. */
  open?: boolean;
  /** Called when the user opens or closes the panel. */
  onOpenChange?: (open: boolean) => void;
  /** Positions the panel, which by default is fixed to the right edge of the viewport. */
  className?: string;
}

/** Shows what a store has received, rendered and sent, and why a surface is blank. It records while it is mounted. */
export function A2uiDevtools(props: A2uiDevtoolsProps): ReactElement {
  const store = useStore(props.store);
  const recorder = useMemo(() => new Recorder(store), [store]);
  useEffect(() => recorder.start(), [recorder]);

  const [root, setRoot] = useState<ShadowRoot>();
  const attachShadowRoot = useCallback((host: HTMLElement | null) => {
    if (host) setRoot(host.shadowRoot ?? createShadowRoot(host));
  }, []);

  const launcher = useRef<HTMLButtonElement>(null);
  const [uncontrolledOpen, setUncontrolledOpen] = useState(props.defaultOpen ?? false);
  const open = props.open ?? uncontrolledOpen;
  function setOpen(next: boolean): void {
    setUncontrolledOpen(next);
    props.onOpenChange?.(next);
    launcher.current?.focus();
  }

  const content = (
    <>
      {props.open === undefined && (
        <button
          ref={launcher}
          type="button"
          className="launcher"
          aria-expanded={open}
          onClick={() => setOpen(!open)}
        >
          A2UI devtools
        </button>
      )}
      {open && <Panel recorder={recorder} onClose={() => setOpen(false)} />}
    </>
  );
  return (
    <div ref={attachShadowRoot} className={props.className} data-a2ui-devtools={open ? 'open' : 'closed'}>
      {root && createPortal(content, root)}
    </div>
  );
}

/** The shadow root isolates the styles. A constructed stylesheet is allowed under any Content Security Policy. */
function createShadowRoot(host: HTMLElement): ShadowRoot {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLES);
  return Object.assign(host.attachShadow({ mode: 'open' }), { adoptedStyleSheets: [sheet] });
}
