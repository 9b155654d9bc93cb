'use client';

export { basicCatalog, basicComponents } from './catalog';
export { CheckMessages, type CheckMessagesProps } from './forms/check-messages';
export { useDateTimeInput } from './forms/use-date-time-input';
export { useField, type Field } from './forms/use-field';
export { useNumberInput, type NumberInputOptions } from './forms/use-number-input';
export { useSlider, type SliderState } from './forms/use-slider';
export { renderIcon } from './icons/render-icon';
export { Markdown, type MarkdownProps } from './markdown/markdown';
export {
  MarkdownProvider,
  type MarkdownCodeBlockProps,
  type MarkdownLinkProps,
  type MarkdownOptions,
} from './markdown/options';
export { ClickToLoad, type ClickToLoadProps } from './media/click-to-load';
export { BasicStringsProvider, useBasicStrings, type BasicStrings } from './strings';
export { SurfaceStatus, type SurfaceStatusProps } from './surface-status';
