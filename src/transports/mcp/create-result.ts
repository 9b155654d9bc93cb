import { A2UI_MIME_TYPE } from '../../protocol/data-part';

/** A `CallToolResult` of either SDK version. */
export type McpResult = {
  content: (
    | { type: 'text'; text: string }
    | {
        type: 'resource';
        resource: { uri: string; mimeType: string; text: string };
        annotations: { audience: 'user'[] };
      }
  )[];
};

export interface CreateMcpResultOptions {
  /** What a model reads, and what a host without an A2UI renderer displays. */
  text?: string;
  /** The URI of the embedded resource. The default is `a2ui://result`. */
  uri?: string;
}

/** Creates the result of a server's tool, with `messages` as an embedded resource. */
export function createMcpResult(
  messages: object | readonly object[],
  { text, uri = 'a2ui://result' }: CreateMcpResultOptions = {},
): McpResult {
  const resource = { uri, mimeType: A2UI_MIME_TYPE, text: JSON.stringify([messages].flat()) };
  return {
    content: [
      ...(text ? [{ type: 'text' as const, text }] : []),
      { type: 'resource', resource, annotations: { audience: ['user'] } },
    ],
  };
}
