import { afterEach } from 'vitest';

process.env.COPILOTKIT_TELEMETRY_DISABLED = 'true';
process.env.STORYBOOK_DISABLE_TELEMETRY = '1';
process.env.NEXT_TELEMETRY_DISABLED = '1';
process.env.DO_NOT_TRACK = '1';

if (typeof document !== 'undefined') {
  const { cleanup, configure } = await import('@testing-library/react');
  // The default of 1 s for `findBy*` and `waitFor` is too short on a busy machine.
  configure({ asyncUtilTimeout: 15_000 });
  Object.assign(globalThis, { IS_REACT_ACT_ENVIRONMENT: true });
  afterEach(cleanup);
}
