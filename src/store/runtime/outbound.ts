import type { Json } from '../../protocol/json';
import type { A2uiAction, ClientMessage, ProtocolVersion } from '../../protocol/messages';
import type { Path } from '../../protocol/pointer';

/** A message from the store to the agent. */
export interface Outbound {
  kind: 'action' | 'error' | 'functionCall' | 'functionResponse';
  protocolVersion: ProtocolVersion;
  surfaceId?: string;
  /** The message in wire format. */
  message: ClientMessage;
  action?: A2uiAction;
  /** `action` without its secrets, for the transcript and for storage. */
  redactedAction?: A2uiAction;
  /** Aborts when the message should no longer be sent: its surface was deleted, or nothing awaits the call. */
  signal?: AbortSignal;
  /** For an action: the data model at dispatch, secrets included, and the absolute paths that its context read. */
  carriedData?: { data: Json; paths: readonly Path[] };
}
