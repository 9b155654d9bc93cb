import { addons, type State } from 'storybook/manager-api';
import { create } from 'storybook/theming';

addons.setConfig({
  theme: create({ base: 'light', brandTitle: 'use-a2ui' }),
  layoutCustomisations: {
    // The playground has its own controls and needs the full height.
    showPanel: ({ storyId }: State, isVisible: boolean) => !storyId?.startsWith('playground') && isVisible,
  },
});
