import { useEffect, useImperativeHandle, useMemo, useState } from 'react';
import type { Catalog } from '../react/implement-catalog';
import { useCatalogSelector } from '../react/use-catalog-selector';
import type { A2uiStore, A2uiStoreOptions } from '../store/types';
import { ChatController } from './chat-controller';
import { mapPartsToSurfaces } from './surface-parts';
import type { ChatHelpers, ChatPart } from './types';

/** The options of `useA2uiChat`, which are those of a store. */
export interface UseA2uiChatOptions extends Omit<A2uiStoreOptions, 'catalogs'> {
  catalogs: readonly Catalog[];
}

/** What `useA2uiChat` returns. `store` and `sendMessage` keep their identity until the chat's `id` changes. */
export interface UseA2uiChatResult<TChat extends ChatHelpers = ChatHelpers> {
  store: A2uiStore;
  /** The surfaces to render at a part of a message. Each surface belongs to one part, so most parts have none. */
  getSurfaceIds(part: ChatPart): readonly string[];
  /** The chat's `sendMessage`, which also sends the surfaces' errors and data models to the model. */
  sendMessage: TChat['sendMessage'];
}

const NO_SURFACE_IDS: readonly string[] = [];

/** Renders the A2UI in the messages of the AI SDK's `useChat`, and sends the surfaces' actions through that chat. */
export function useA2uiChat<TChat extends ChatHelpers>(
  chat: TChat,
  options: UseA2uiChatOptions,
): UseA2uiChatResult<TChat> {
  const [storedController, setStoredController] = useState(() => new ChatController(chat, options));
  let controller = storedController;
  if (controller.chatId !== chat.id) {
    controller = new ChatController(chat, options);
    setStoredController(controller);
  }
  const selectCatalogs = useCatalogSelector();

  // A layout effect that React 18 allows on a server, so that the store is current before a child's effect runs.
  useImperativeHandle(noop, () =>
    controller.update(chat, { ...options, catalogs: selectCatalogs(options.catalogs) }),
  );
  useEffect(() => {
    controller.setMounted(true);
    return () => controller.setMounted(false);
  }, [controller]);

  return useMemo(() => {
    const surfaceIdsByData = mapPartsToSurfaces(chat.messages);
    return {
      store: controller.store.api,
      getSurfaceIds: ({ data }) => surfaceIdsByData.get(data) ?? NO_SURFACE_IDS,
      sendMessage: controller.sendMessage,
    };
  }, [controller, chat.messages]);
}

function noop(): void {}
