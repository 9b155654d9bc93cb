export { createMcpCatalog, type McpCatalog, type McpCatalogOptions } from './catalog';
export type { McpClient, McpOptions, McpToolCall } from './client';
export { createMcpResult, type CreateMcpResultOptions, type McpResult } from './create-result';
export { readMcpResult, type McpResultContent, type ReadMcpResultOptions } from './read-result';
export {
  createMcpToolCall,
  createMcpTransport,
  type McpToolCallPart,
  type McpTransportOptions,
} from './transport';
