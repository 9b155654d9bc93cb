// `@ai-sdk/react` installs its own copy of `ai`, so these types are structural.

/** A part of the AI SDK's `UIMessage`. */
export interface ChatPart {
  readonly type: string;
  readonly data?: unknown;
}

/** The AI SDK's `UIMessage`. */
export interface ChatMessage {
  readonly id: string;
  readonly role: string;
  readonly parts: readonly ChatPart[];
}

/** What `useA2uiChat` needs from the result of `useChat`. */
export interface ChatHelpers {
  readonly id: string;
  readonly messages: readonly ChatMessage[];
  readonly status: 'submitted' | 'streaming' | 'ready' | 'error';
  sendMessage(message?: never, options?: never): Promise<void>;
}

export const isResponding = ({ status }: ChatHelpers): boolean =>
  status === 'submitted' || status === 'streaming';
