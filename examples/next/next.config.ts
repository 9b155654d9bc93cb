import type { NextConfig } from 'next';

process.env.NEXT_TELEMETRY_DISABLED = '1';

export default { agentRules: false, turbopack: { root: import.meta.dirname } } satisfies NextConfig;
