import type { Preview } from '@storybook/react-vite';
import type { StoryContextForEnhancers, StrictArgTypes } from 'storybook/internal/types';
import { configure } from 'storybook/test';
import 'use-a2ui/basic.css';
import 'use-a2ui/extended.css';
import './preview.css';

// Play functions wait for media and for a scripted agent, on slow machines too.
configure({ asyncUtilTimeout: 10_000 });

/** The control of an unset object arg offers only "Set object", whose `{}` is not a valid value for any prop. */
function disableUnsetObjectControls({ argTypes, initialArgs }: StoryContextForEnhancers): StrictArgTypes {
  return Object.fromEntries(
    Object.entries(argTypes).map(([name, argType]) => {
      const { control } = argType;
      const isUnset = typeof control === 'object' && control.type === 'object' && !(name in initialArgs);
      return [name, isUnset ? { ...argType, control: false } : argType];
    }),
  );
}

export default {
  globalTypes: {
    theme: { toolbar: { title: 'Theme', icon: 'mirror', items: ['light', 'dark'], dynamicTitle: true } },
    direction: {
      toolbar: { title: 'Direction', icon: 'transfer', items: ['ltr', 'rtl'], dynamicTitle: true },
    },
  },
  initialGlobals: { theme: 'light', direction: 'ltr' },
  argTypesEnhancers: [disableUnsetObjectControls],
  decorators: [
    (Story, { globals, viewMode }) => (
      <div className="page" data-view={viewMode} data-theme={globals.theme} dir={globals.direction}>
        <Story />
      </div>
    ),
  ],
  parameters: {
    layout: 'fullscreen',
    controls: { expanded: true, disableSaveFromUI: true },
    a11y: { test: 'error', options: { preload: false } },
  },
} satisfies Preview;
