import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

type VersionDirectory = 'v0_8' | 'v0_9' | 'v1_0';

const getSchemaDirectory = (directory: VersionDirectory) =>
  join('node_modules/@a2ui/web_core/src', directory, 'schemas');

/** One of the specification's files, as the reference implementation ships it. */
export function readSpecFile(directory: VersionDirectory, file: string): any {
  return JSON.parse(readFileSync(join(getSchemaDirectory(directory), file), 'utf8'));
}

/** The messages of each example in a version's gallery. */
export function readGallery(directory: VersionDirectory, catalog = 'basic'): [string, any[]][] {
  const examples = `catalogs/${catalog}/examples`;
  return readdirSync(join(getSchemaDirectory(directory), examples))
    .filter((name) => name.endsWith('.json'))
    .map((name) => [name, readSpecFile(directory, `${examples}/${name}`).messages]);
}

/** The 1.0 envelope accepts any component and call, and leaves their validation to the catalog. This joins the two steps. */
function linkCatalog(file: string, { $defs }: any) {
  if (file === 'agent_to_renderer.json') {
    $defs.Component.allOf.push({ $ref: 'catalog.json#/$defs/anyComponent' });
    $defs.Component.unevaluatedProperties = false;
  }
  if (file === 'common_types.json')
    $defs.FunctionCall.allOf[1].oneOf[1].$ref = 'catalog.json#/$defs/anyFunction';
}

/** Gives the ways in which a value breaks one of a version's schemas. `catalog` stands in for the basic one. */
export function createSchemaValidator(
  directory: VersionDirectory,
  file: string,
  catalog?: object,
): (value: unknown) => string[] {
  const ajv = new Ajv2020({ strict: false, logger: false });
  addFormats(ajv);
  const base = `https://a2ui.org/specification/${directory}/`;
  for (const name of readdirSync(getSchemaDirectory(directory)).filter((name) => name.endsWith('.json'))) {
    const schema = readSpecFile(directory, name);
    if (directory === 'v1_0' && file === 'agent_to_renderer.json') linkCatalog(name, schema);
    ajv.addSchema({ ...schema, $id: base + name });
  }
  if (directory !== 'v0_8') {
    ajv.addSchema({
      ...(catalog ?? readSpecFile(directory, 'catalogs/basic/catalog.json')),
      $id: `${base}catalog.json`,
    });
  }
  const validate = ajv.getSchema(base + file)!;
  return (value) =>
    validate(value) ? [] : validate.errors!.map((error) => `${error.instancePath} ${error.message}`);
}
