import { useCopilotChatConfiguration } from '@copilotkit/react-core/v2';
import { createContext, useContext, useSyncExternalStore, type ReactNode } from 'react';
import type { A2uiAgent, MessagePart } from '../agent/types';
import type { ChatThread, ChatThreads } from './threads';

/** The status of a surface that is being generated, or whose generation failed. */
export type StatusPart = Extract<MessagePart, { type: 'status' }>;

/** How the chat renders surfaces and their statuses. */
export interface Appearance {
  /** Renders a surface, for example with a wrapper or other props. The default is `<A2uiSurface {...surface} />`. */
  renderSurface?: (surface: { store: A2uiAgent['store']; surfaceId: string }) => ReactNode;
  /** Renders a surface's status. By default, only `failed` is rendered, as one sentence. */
  renderStatus?: (status: StatusPart) => ReactNode;
}

export const ChatContext = createContext<(Appearance & { threads: ChatThreads }) | undefined>(undefined);

export function useChatContext(): Appearance & { threads: ChatThreads } {
  const context = useContext(ChatContext);
  if (!context)
    throw new Error('No <CopilotA2ui> was found. Render it around the chat, inside <CopilotKitProvider>.');
  return context;
}

/** Selects a value from the thread with `threadId`, else the enclosing chat's thread, else the last one opened. */
export function useThread<T>(select: (thread: ChatThread) => T, threadId?: string): T | undefined {
  const { threads } = useChatContext();
  const chat = useCopilotChatConfiguration();
  const getSnapshot = (): T | undefined => {
    const thread = threads.get(threadId ?? chat?.threadId);
    return thread && select(thread);
  };
  return useSyncExternalStore(threads.subscribe, getSnapshot, getSnapshot);
}

/**
 * Returns a thread's store, for `useA2uiData` or a surface outside the chat. It is undefined until the thread has run or
 * loaded. The default is the enclosing chat's thread, or else the last one that was opened.
 */
export function useCopilotA2uiStore(threadId?: string): A2uiAgent['store'] | undefined {
  return useThread((thread) => thread.conversation.store, threadId);
}
