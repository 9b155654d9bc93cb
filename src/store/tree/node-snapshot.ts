import type { ValidationResult } from '../../catalog/values';
import type { CompiledComponent } from '../compiler/component';

export interface Accessibility {
  label?: string;
  description?: string;
  live?: 'off' | 'polite' | 'assertive';
  hidden?: boolean;
}

/** Everything needed to render a node. It is immutable, and keeps its identity until a field changes. */
export interface NodeSnapshot {
  /** `waiting`: the component, or the data of a required prop, has not arrived. */
  readonly status: 'ready' | 'waiting' | 'failed';
  readonly compiled: CompiledComponent | undefined;
  /** A child is a `ViewNode`, and a list of children a `ChildList`. */
  readonly props: Readonly<Record<string, unknown>>;
  readonly weight: number | undefined;
  readonly accessibility: Accessibility | undefined;
  /** The failed checks. */
  readonly checks: readonly ValidationResult[];
  /** The failed checks to display. */
  readonly messages: readonly ValidationResult[];
  readonly pending: boolean;
  readonly loading: boolean;
  /** Its actions are disabled: one of its own checks fails, or the surface is busy. */
  readonly blocked: boolean;
  readonly locale: string;
  readonly timeZone: string | undefined;
}

export const EMPTY_LIST: readonly never[] = [];

export const WAITING_SNAPSHOT: NodeSnapshot = {
  status: 'waiting',
  compiled: undefined,
  props: {},
  weight: undefined,
  accessibility: undefined,
  checks: EMPTY_LIST,
  messages: EMPTY_LIST,
  pending: false,
  loading: false,
  blocked: false,
  locale: '',
  timeZone: undefined,
};

export const FAILED_SNAPSHOT: NodeSnapshot = { ...WAITING_SNAPSHOT, status: 'failed' };

export const isError = ({ severity }: ValidationResult): boolean => severity === 'error';
