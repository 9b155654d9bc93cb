'use client';

export { useCopilotA2uiStore, type StatusPart } from './context';
export { CopilotA2ui, copilotA2uiProps, type CopilotA2uiProps } from './provider';
