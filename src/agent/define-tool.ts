import { Validator, type Schema } from '@cfworker/json-schema';
import type { StandardSchemaV1 } from '@standard-schema/spec';
import type { JsonObject } from '../protocol/json';

/** The second argument of a tool's `execute`. */
export interface ToolContext {
  toolCallId: string;
  /** Aborts on `stop()`, on a new message and on unmount. The result is then ignored. */
  signal: AbortSignal;
}

/** A frontend tool. Create it with `defineTool`. */
export interface Tool<TInput = unknown> {
  /** Tells the model what the tool does and when to call it. */
  description: string;
  inputSchema: StandardSchemaV1<unknown, TInput>;
  /** The JSON Schema for the model. Required only if `inputSchema` cannot produce one, as zod 3 and valibot cannot. */
  jsonSchema?: JsonObject;
  /** Returns the call's output, as JSON. Without it, the call waits for `addToolOutput`. */
  execute?(input: TInput, context: ToolContext): unknown;
}

/** Defines a frontend tool. `inputSchema` is a Standard Schema, which also types `execute`, or a JSON Schema. */
export function defineTool<TInput>(tool: Tool<TInput>): Tool<TInput>;
export function defineTool<TInput = JsonObject>(
  tool: Omit<Tool<TInput>, 'inputSchema' | 'jsonSchema'> & { inputSchema: JsonObject },
): Tool<TInput>;
export function defineTool({
  inputSchema,
  ...tool
}: Omit<Tool, 'inputSchema'> & { inputSchema: object }): Tool {
  if ('~standard' in inputSchema) return { ...tool, inputSchema: inputSchema as StandardSchemaV1 };
  return { ...tool, inputSchema: toStandardSchema(inputSchema), jsonSchema: inputSchema as JsonObject };
}

function toStandardSchema(jsonSchema: Schema): StandardSchemaV1 {
  const validate = (value: unknown): StandardSchemaV1.Result<unknown> => {
    // The validator annotates the schema that it is given.
    const { valid, errors } = new Validator(structuredClone(jsonSchema), '2020-12').validate(value);
    return valid ? { value } : { issues: errors.map(({ error }) => ({ message: error })) };
  };
  return { '~standard': { version: 1, vendor: 'use-a2ui', validate } };
}
