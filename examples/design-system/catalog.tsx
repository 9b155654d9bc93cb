import * as UI from '@radix-ui/themes';
import '@radix-ui/themes/styles.css';
import { createContext, useContext, type ReactNode } from 'react';
import { implementCatalog, type Media } from 'use-a2ui';
import { basicComponents, Markdown } from 'use-a2ui/basic';
import 'use-a2ui/basic.css';
import { basicDefinition } from 'use-a2ui/core';
import './catalog.css';
import { CheckBox, CheckMessages, ChoicePicker, DateTimeInput, Slider, TextField } from './fields';
import { useDirection } from './use-direction';

const HEADING_SIZES = { h1: '7', h2: '6', h3: '5', h4: '4', h5: '3' } as const;
const BUTTON_VARIANTS = { default: 'soft', primary: 'solid', borderless: 'outline' } as const;

const InsideButtonContext = createContext(false);

/** Renders media once the user or `mediaOrigins` has allowed its URL, and until then a button that allows it. */
function MediaGate({ media, layout, children }: { media: Media; layout: object; children: ReactNode }) {
  const isInsideButton = useContext(InsideButtonContext);
  if (!media.blocked) return media.src && children;
  if (isInsideButton) return <UI.Badge>{media.host}</UI.Badge>;
  const label = `Load ${media.host}`;
  return (
    <span {...layout} data-state="blocked">
      <UI.Button
        className="load-media"
        type="button"
        color="gray"
        variant="soft"
        size="1"
        title={label}
        onClick={media.load}
      >
        <UI.Text truncate dir="ltr">
          {label}
        </UI.Text>
      </UI.Button>
    </span>
  );
}

/**
 * A2UI's basic catalog, implemented with Radix Themes. Render its surfaces inside a `<Theme>`.
 * The `data-a2ui` attributes give a component the basic stylesheet's size and wrapping rules.
 */
export const radixCatalog = implementCatalog(basicDefinition, {
  // Row, Column and List have no appearance of their own, so the basic ones are kept, with their weight wrapper.
  ...basicComponents,
  TextField,
  DateTimeInput,
  CheckBox,
  Slider,
  ChoicePicker,
  Icon(props) {
    const icon = <basicComponents.Icon {...props} />;
    const label = useContext(InsideButtonContext) && props.name;
    return typeof label === 'string' ? <UI.AccessibleIcon label={label}>{icon}</UI.AccessibleIcon> : icon;
  },
  // `a2ui.attributes(props)` adds ARIA attributes, focus tracking, and the props of an `asChild` parent.
  Card: ({ child, a2ui }) => <UI.Card {...a2ui.attributes({ size: '2' })}>{child}</UI.Card>,
  Divider: ({ axis, a2ui }) => (
    <UI.Separator {...a2ui.attributes({ orientation: axis, size: axis === 'vertical' ? '2' : '4' })} />
  ),
  Text({ text, variant, a2ui }) {
    const isHeading = variant !== 'body' && variant !== 'caption';
    const children = <Markdown inline={isHeading}>{text}</Markdown>;
    const props = { 'data-a2ui': 'Text', 'data-variant': variant, 'data-markdown': '', children };
    if (useContext(InsideButtonContext)) return <bdi {...a2ui.attributes()}>{text}</bdi>;
    if (isHeading)
      return <UI.Heading {...a2ui.attributes({ ...props, as: variant, size: HEADING_SIZES[variant] })} />;
    const captionProps = variant === 'caption' && ({ size: '2', color: 'gray' } as const);
    return <UI.Text {...a2ui.attributes({ ...props, as: 'div', ...captionProps })} />;
  },
  Image({ url, description = '', fit, variant, a2ui }) {
    const layout = { 'data-a2ui': 'Image', 'data-variant': variant, 'data-fit': fit };
    return (
      <MediaGate media={url} layout={layout}>
        <img {...a2ui.attributes(layout)} src={url.src} alt={description} referrerPolicy="no-referrer" />
      </MediaGate>
    );
  },
  Video({ url, posterUrl, a2ui }) {
    const layout = { 'data-a2ui': 'Video' };
    return (
      <MediaGate media={url} layout={layout}>
        <video {...a2ui.attributes(layout)} src={url.src} poster={posterUrl?.src} controls />
      </MediaGate>
    );
  },
  AudioPlayer: ({ url, description, a2ui }) => (
    <div data-a2ui="AudioPlayer">
      <MediaGate media={url} layout={{ 'data-a2ui-part': 'player' }}>
        <audio {...a2ui.attributes({ 'aria-label': description })} src={url.src} controls />
      </MediaGate>
    </div>
  ),
  Tabs({ tabs, a2ui }) {
    const { dir, ref } = useDirection();
    return (
      <div ref={ref} data-a2ui="Tabs">
        <UI.Tabs.Root dir={dir} defaultValue="0">
          <UI.Tabs.List {...a2ui.attributes({ mb: '3' })}>
            {tabs.map(({ title }, index) => (
              <UI.Tabs.Trigger key={index} value={String(index)} children={title} />
            ))}
          </UI.Tabs.List>
          {tabs.map(({ child }, index) => (
            <UI.Tabs.Content key={index} value={String(index)} children={child} />
          ))}
        </UI.Tabs.Root>
      </div>
    );
  },
  Modal({ trigger, content, a2ui }) {
    const { dir, ref } = useDirection();
    return (
      <UI.Dialog.Root>
        {/* An `asChild` trigger: the agent's Button receives Radix's handler, ARIA attributes and ref. */}
        <UI.Dialog.Trigger ref={ref}>{trigger}</UI.Dialog.Trigger>
        <UI.Dialog.Content dir={dir} aria-describedby={undefined}>
          <UI.VisuallyHidden>
            <UI.Dialog.Title>{a2ui.attributes()['aria-label'] ?? 'Details'}</UI.Dialog.Title>
          </UI.VisuallyHidden>
          {content}
          <UI.Dialog.Close>
            <UI.Button mt="4" color="gray" variant="soft" children="Close" />
          </UI.Dialog.Close>
        </UI.Dialog.Content>
      </UI.Dialog.Root>
    );
  },
  // With `aria-disabled`, a blocked Button stays focusable, and a click displays the errors.
  Button: ({ child, variant, action, a2ui }) => (
    <>
      <UI.Button
        {...a2ui.attributes({
          type: 'button',
          className: 'surface-button',
          variant: BUTTON_VARIANTS[variant],
          onClick: action,
        })}
        aria-disabled={a2ui.disabled || undefined}
        loading={a2ui.pending}
      >
        <InsideButtonContext.Provider value>{child}</InsideButtonContext.Provider>
      </UI.Button>
      <CheckMessages a2ui={a2ui} />
    </>
  ),
});
