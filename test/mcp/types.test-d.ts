import type { Client } from '@modelcontextprotocol/client';
import type { Client as V1Client } from '@modelcontextprotocol/sdk/client/index.js';
import type { CallToolResult as V1CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import type { CallToolResult } from '@modelcontextprotocol/server';
import type { Catalog } from 'use-a2ui';
import type { McpCatalog, McpClient, McpResult } from 'use-a2ui/mcp';
import { expectTypeOf, it } from 'vitest';

it('matches the types of both SDK versions, and of the hooks', () => {
  expectTypeOf<Client>().toExtend<McpClient>();
  expectTypeOf<V1Client>().toExtend<McpClient>();
  expectTypeOf<McpResult>().toExtend<CallToolResult>();
  expectTypeOf<McpResult>().toExtend<V1CallToolResult>();
  expectTypeOf<McpCatalog>().toExtend<Catalog>();
});
