import type { Json, JsonObject } from '../../protocol/json';

/** The type of the part that holds one A2UI message, in either direction. */
export const A2UI_PART_TYPE = 'data-a2ui';

/** The type of the part that holds the complete shared state. */
export const SHARED_STATE_PART_TYPE = 'data-shared-state';

/** The type of the part that holds a `data` part of the user's input. */
export const INPUT_DATA_PART_TYPE = 'data-input';

/** The AI SDK's `UIMessage`. */
export type UiMessage = {
  id: string;
  role: 'user' | 'assistant';
  parts: readonly JsonObject[];
  metadata?: Json;
};

export const toA2uiPart = <T>(data: T): { type: typeof A2UI_PART_TYPE; data: T } => ({
  type: A2UI_PART_TYPE,
  data,
});

export const isToolPart = ({ type }: JsonObject): boolean =>
  type === 'dynamic-tool' || String(type).startsWith('tool-');

export const getToolName = ({ type, toolName }: JsonObject): string =>
  type === 'dynamic-tool' ? String(toolName) : String(type).slice('tool-'.length);
