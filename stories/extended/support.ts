import { extendedCatalog } from 'use-a2ui/extended';
import 'use-a2ui/extended.css';
import { createComponentMeta } from '../support/component';

const SHARED_DESCRIPTIONS = {
  label: 'The visible label.',
  title: 'The visible title.',
  placeholder: 'Text shown while the input is empty.',
  tone: 'neutral, info, success, warning or danger.',
  format: 'How numbers are shown. `percent` shows 0.25 as 25%.',
  currency: 'An ISO 4217 code, such as USD.',
  decimals: 'The number of fraction digits.',
};

export function createExtendedMeta(
  component: keyof typeof extendedCatalog.components,
  defaultArgs: Parameters<typeof createComponentMeta>[1],
  descriptions: Record<string, string>,
  fixedProps?: object,
): ReturnType<typeof createComponentMeta> {
  return createComponentMeta(component, defaultArgs, {
    catalog: extendedCatalog,
    descriptions: { ...SHARED_DESCRIPTIONS, ...descriptions },
    fixedProps,
  });
}

export const TONES = ['neutral', 'info', 'success', 'warning', 'danger'];
