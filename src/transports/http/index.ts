import type { Capabilities, Transport } from '../../agent/transport';
import type { HttpOptions } from '../shared/request';
import { rewindContinuation } from './continuation';
import { readPushStream } from './push-stream';
import { sendTurn } from './send-turn';

export type { HttpOptions } from '../shared/request';
export type { HttpTurn } from './send-turn';

/** How to reach an HTTP agent. Set `url`, `streamUrl`, or both. */
export type HttpTransportOptions = HttpOptions & {
  /** Each turn is posted here, and the response is the agent's reply. */
  url?: string;
  /** A stream of server pushes. It is opened with GET, and again whenever it ends. */
  streamUrl?: string;
  /** Set a capability to false if your server ignores its fields, so that using it is an error. */
  capabilities?: Partial<Capabilities>;
} & ({ url: string } | { streamUrl: string });

/** Connects a conversation to any server that responds with A2UI as JSON, JSON Lines or server-sent events. */
export function createHttpTransport(options: HttpTransportOptions): Transport {
  const { url, streamUrl } = options;
  const canSend = !!url;
  return {
    id: url ?? streamUrl,
    capabilities: {
      tools: canSend,
      files: canSend,
      sharedState: canSend,
      edit: canSend,
      ...options.capabilities,
    },
    send: (turn) => sendTurn(url, options, turn),
    connect: streamUrl ? (context) => readPushStream(streamUrl, options, context) : undefined,
    rewind: rewindContinuation,
  };
}
