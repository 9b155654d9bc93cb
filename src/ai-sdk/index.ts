'use client';

export { useA2uiChat, type UseA2uiChatOptions, type UseA2uiChatResult } from './use-a2ui-chat';
