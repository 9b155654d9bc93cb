export { a2uiEnvelopesFromParts, actionToMessage, streamA2uiAgent } from './helpers';
export type { HttpOptions } from '../shared/request';
export type {
  A2uiClientAction,
  A2uiEnvelope,
  A2uiStreamEvent,
  GenkitMessage,
  StreamA2uiAgentOptions,
} from './helpers';
export type { GenkitTransportOptions } from './client';
export { createGenkitTransport } from './transport';
