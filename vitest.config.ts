import { defineConfig } from 'vitest/config';
import { sourceAliases } from './entries.config.ts';

export default defineConfig({
  resolve: { alias: sourceAliases },
  oxc: { jsx: { runtime: 'automatic' } },
  test: {
    testTimeout: 30_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 15_000, interval: 10 } },
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['test/**/*.test.{ts,tsx}'],
          exclude: ['test/{browser,firefox}/**', '**/node_modules/**'],
          setupFiles: ['test/support/setup.ts'],
          typecheck: {
            enabled: true,
            include: ['test/**/*.test-d.{ts,tsx}'],
            tsconfig: 'test/tsconfig.json',
          },
          server: { deps: { inline: [/@copilotkit\/react-core/] } },
        },
      },
      {
        extends: true,
        test: {
          name: 'browser',
          include: ['test/{browser,firefox}/**/*.test.{ts,tsx}'],
          setupFiles: ['test/support/setup.ts'],
          fileParallelism: false,
          testTimeout: 120_000,
          hookTimeout: 300_000,
        },
      },
    ],
  },
});
