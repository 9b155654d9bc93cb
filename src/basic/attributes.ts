import type { CSSProperties } from 'react';
import type { basicDefinition } from '../core';
import type { A2uiComponentProps, Attributes } from '../index';

export type BasicProps<TName extends keyof typeof basicDefinition.components> = A2uiComponentProps<
  typeof basicDefinition,
  TName
>;

export type DataAttributes = Record<`data-${string}`, string | undefined>;

/** Converts a condition to the value of a boolean `data-*` attribute. */
export const toDataAttribute = (condition: unknown): '' | undefined => (condition ? '' : undefined);

/** Leaves `min-width` to the stylesheet, so that a Row wraps before a weighted child becomes too narrow. */
export const getWeightStyle = (weight: number | undefined): CSSProperties | undefined =>
  weight ? { flexGrow: weight, flexBasis: '0%', minWidth: undefined } : undefined;

/** Adds `role="group"` to a labelled element, because assistive technology ignores a label without a role. */
export const withGroupRole = <T extends Attributes>(attributes: T): T =>
  attributes['aria-label'] ? { role: 'group', ...attributes } : attributes;
