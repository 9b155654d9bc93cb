import { generateMiddleware, GenkitError, z, type GenerateMiddleware } from 'genkit';
import type { CatalogDefinition } from '../../catalog/define';
import type { A2uiCatalog } from '../catalogs';
import { FORMATS, VERSIONS } from '../options';
import { renderCatalogInstructions } from '../prompt/instructions';
import { DEFAULT_CATALOG_ID, findCatalog } from './catalogs';
import { getAgentMessages, toPlainMessages, appendInstructions } from './history';
import { callModel } from './model-call';

/** The options of `a2ui()`, as a schema for Genkit's tools. */
export const A2uiOptionsSchema = z
  .object({
    /** The id of a catalog that `loadCatalog` registered, or a catalog itself. The default is `'basic'`. */
    catalog: z.union([
      z.string(),
      z.custom<CatalogDefinition | A2uiCatalog>((value) => value instanceof Object),
    ]),
    /** `'system'`, the default, adds the catalog's instructions to the system prompt. */
    instructions: z.enum(['system', 'none']),
    /** `'warn'`, the default, drops only the invalid part and logs it. `'strict'` throws. `'off'` does not validate. */
    validate: z.enum(['warn', 'strict', 'off']),
    /** One id for every surface, or a function that returns an id for each. The default is a new UUID. */
    surfaceId: z.union([z.string().min(1), z.custom<() => string>((value) => typeof value === 'function')]),
    /** The version of A2UI to write. The default is `'v0.9'`. */
    version: z.enum(VERSIONS),
    /** The notation that the model is taught. The default is `'json'`; `'express'` takes fewer output tokens. */
    format: z.enum(FORMATS),
    /** Removes whatever the specification does not allow, for clients that use another renderer. */
    portable: z.boolean(),
    /** The maximum number of extra model calls that ask for errors to be fixed. The default is 0. */
    repair: z.number().int().min(0),
  })
  .partial()
  .strict();

/** The options of `a2ui()`. */
export type A2uiOptions = z.infer<typeof A2uiOptionsSchema>;

/** Genkit does not check a middleware's options against its schema. */
function readOptions(config: unknown): A2uiOptions {
  const { data, error } = A2uiOptionsSchema.safeParse(config ?? {});
  if (data) return data;
  const reasons = error.issues.map(({ path, message }) => [...path, message].join(': '));
  throw new GenkitError({
    status: 'INVALID_ARGUMENT',
    message: `Invalid a2ui() option. ${reasons.join('; ')}`,
  });
}

/**
 * Makes a Genkit agent stream UI: `use: [a2ui()]`. It teaches the model a catalog, and turns the blocks
 * that the model writes into `application/a2ui+json` data parts, in the stream and in the final message.
 */
export const a2ui: GenerateMiddleware<typeof A2uiOptionsSchema> = generateMiddleware(
  {
    // Genkit finds middleware by name, and another package's `a2ui` would replace this one.
    name: 'use-a2ui',
    description: 'Lets the model render A2UI surfaces.',
    configSchema: A2uiOptionsSchema,
  },
  ({ ai, config }) => {
    const { catalog: catalogOption = DEFAULT_CATALOG_ID, instructions, ...options } = readOptions(config);
    return {
      async model(request, context, next) {
        const catalog = await findCatalog(ai, catalogOption);
        const { version, format } = options;
        let messages = toPlainMessages(request.messages, { catalog, version, format });
        if (instructions !== 'none') {
          messages = appendInstructions(messages, renderCatalogInstructions(catalog, { version, format }));
        }
        const history = getAgentMessages(request.messages);
        return callModel({ ...request, messages }, context, next, { ...options, catalog, history });
      },
    };
  },
);
