import type { extendedDefinition } from '../core';
import type { A2uiComponentProps } from '../index';

export type ExtendedProps<TName extends keyof typeof extendedDefinition.components> = A2uiComponentProps<
  typeof extendedDefinition,
  TName
>;
