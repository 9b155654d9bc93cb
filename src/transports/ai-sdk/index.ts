import type { Transport } from '../../agent/transport';
import { getTypeName } from '../../protocol/json';
import { rewindContinuation } from './continuation';
import { sendTurn, type AiSdkTransportOptions } from './send-turn';

export type { AiSdkTransportOptions };

/** Connects a conversation to a chat route of the Vercel AI SDK. It imports no package of the AI SDK. */
export function createAiSdkTransport(options: AiSdkTransportOptions): Transport {
  if (typeof options.url !== 'string')
    throw new TypeError(`Invalid option "url": expected string, received ${getTypeName(options.url)}.`);
  return {
    id: options.url,
    capabilities: { tools: true, files: true, sharedState: true, edit: true },
    send: (turn) => sendTurn(options, turn),
    rewind: rewindContinuation,
  };
}
