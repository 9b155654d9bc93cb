import type { StorybookConfig } from '@storybook/react-vite';
import { mergeConfig } from 'vite';
import { sourceAliases } from '../entries.config.ts';

export default {
  framework: '@storybook/react-vite',
  stories: ['../stories/**/*.mdx', '../stories/**/*.stories.tsx'],
  storySorts: [{ order: ['Introduction', 'Playground', 'Galleries', 'Recipes', 'Components', 'Extended'] }],
  staticDirs: ['../stories/public'],
  addons: ['@storybook/addon-docs', '@storybook/addon-a11y'],
  core: { disableTelemetry: true, disableWhatsNewNotifications: true, enableCrashReports: false },
  features: { backgrounds: false, sidebarOnboardingChecklist: false },
  // Prop tables come from the catalog's definition.
  typescript: { reactDocgen: false },
  viteFinal: (config) =>
    mergeConfig(config, {
      resolve: { alias: sourceAliases },
      // Silences the warning about `'use client'`, which has no effect in this build.
      build: { chunkSizeWarningLimit: 2000, rolldownOptions: { checks: { moduleLevelDirective: false } } },
    }),
} satisfies StorybookConfig;
