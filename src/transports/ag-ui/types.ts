import type * as AgUi from '@ag-ui/core';
import type { Json } from '../../protocol/json';

/** The fields of one of AG-UI's types. Nothing validates them on arrival, so each may be absent or any JSON. */
export type Unvalidated<T> = T extends unknown ? { readonly [Key in keyof T]?: Json } : never;

/** Events that AG-UI removed in 1.0, and that older servers still send. */
type ThinkingEvent = { type: `THINKING_TEXT_MESSAGE_${'START' | 'CONTENT'}`; delta: string };

/** Replaces the `EventType` enum with its strings, since the enum would be a run-time import. */
type ToEvent<T> = T extends { type: infer Type extends string }
  ? { readonly type: `${Type}` } & Unvalidated<Omit<T, 'type'>>
  : never;

type AnyEvent = ToEvent<AgUi.Event | ThinkingEvent>;

/** An AG-UI event, or the events whose `type` matches `Type`. */
export type AgUiEvent<Type extends string = string> = Extract<AnyEvent, { type: Type }>;

export type ToolCall = Unvalidated<Omit<AgUi.ToolCall, 'function'>> & {
  readonly id: string;
  readonly function: Readonly<AgUi.FunctionCall>;
};

/** A message with any role. Unknown fields are kept and sent back unchanged. */
export type Message = {
  readonly [Key in AgUi.Message extends infer T ? (T extends unknown ? keyof T : never) : never]?: Json;
} & {
  readonly id: string;
  readonly role?: AgUi.Role;
  readonly toolCalls?: readonly ToolCall[];
  /** Set on an activity whose later operations were applied but not stored. Activities are never sent. */
  readonly isTruncated?: boolean;
};
