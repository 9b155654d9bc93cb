import type { A2uiComponentProps } from 'use-a2ui';
import type { basicDefinition } from 'use-a2ui/core';

export type Props<TName extends keyof typeof basicDefinition.components> = A2uiComponentProps<
  typeof basicDefinition,
  TName
>;
