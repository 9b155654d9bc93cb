import type { ReactElement } from 'react';

export type Hookless<TProps> = (props: TProps) => ReactElement | null;

const hooklessComponents = new WeakSet<object>();

/**
 * Marks a component that calls no hooks. It is then called as a plain function and inlined into a hookless parent,
 * so that a template row of such components is one React component. If it does call a hook, it is rendered normally.
 */
export function hookless<T extends Hookless<never>>(component: T): T {
  hooklessComponents.add(component);
  return component;
}

export const isHookless = (component: object | undefined): component is Hookless<Record<string, unknown>> =>
  hooklessComponents.has(component!);
