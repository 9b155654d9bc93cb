'use client';

// Not through `core`, or the built entry would include the basic definition.
export { createA2uiAgent } from './agent/create-agent';
export { defineTool } from './agent/define-tool';
export { defineCatalog } from './catalog/define';
export { prop } from './catalog/prop';
export type * from './core-types';
export * from './react';
export { createA2uiStore } from './store/create-store';
