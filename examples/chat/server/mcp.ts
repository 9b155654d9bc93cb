import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, McpServer, type CallToolResult } from '@modelcontextprotocol/server';
import { Router } from 'express';
import { createMcpResult } from 'use-a2ui/mcp';
import { z } from 'zod';
import type { Prompt, Script } from './script';

const actionSchema = z.object({
  name: z.string(),
  surfaceId: z.string(),
  context: z.record(z.string(), z.json()),
});

/** An MCP server with one tool for the user's text, and one for the actions of its surfaces. */
export function createMcpRouter(script: Script): Router {
  function createResult(prompt: Pick<Prompt, 'messageId' | 'text' | 'action'>): CallToolResult {
    const { text, messages = [] } = script.getAnswer({
      ...prompt,
      mediaTypes: [],
      hasTools: false,
    });
    // Without an audience, the text would be only a fallback for hosts that cannot render the surface.
    return {
      content: [
        { type: 'text', text, annotations: { audience: ['user', 'assistant'] } },
        ...createMcpResult(messages).content,
      ],
    };
  }

  function createServer(): McpServer {
    const server = new McpServer({ name: 'olive-and-ember', version: '1.0.0' });
    server.registerTool(
      'ask',
      { inputSchema: z.object({ messageId: z.string(), text: z.string() }) },
      createResult,
    );
    server.registerTool('a2ui_action', { inputSchema: actionSchema }, (action) =>
      createResult({ messageId: '', text: '', action }),
    );
    return server;
  }

  const handleRequest = toNodeHandler(createMcpHandler(createServer));
  return Router().use((request, response) => handleRequest(request, response, request.body));
}
