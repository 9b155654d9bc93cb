import { basicDefinition } from '../../catalog/basic/definition';
import type { CatalogDefinition } from '../../catalog/define';
import { getOwnProperty } from '../../protocol/json';
import { toDefinition, type A2uiCatalog } from '../catalogs';
import { A2UI_VERSION, assertOption, FORMATS, VERSIONS, type A2uiFormat, type A2uiVersion } from '../options';
import { expressNotation } from './express-notation';
import { jsonNotation } from './json-notation';
import { getCatalogFeatures } from './notation';
import { describeComponent, describeFunction } from './signatures';

/** The options of `renderCatalogInstructions`. */
export interface InstructionOptions {
  /** The components to teach. The default is all of them. */
  components?: readonly string[];
  /** The functions to teach. The default is all that components may call. */
  functions?: readonly string[];
  /** The version whose syntax and props to teach. The default is `v0.9`. */
  version?: A2uiVersion;
  /** The notation to teach. The default is `json`; `express` takes fewer output tokens. */
  format?: A2uiFormat;
}

function pickByName<T>(
  kind: string,
  definitions: Readonly<Record<string, T>>,
  names: readonly string[] = Object.keys(definitions),
): Record<string, T> {
  const unknownName = names.find((name) => !getOwnProperty(definitions, name));
  if (unknownName === undefined) return Object.fromEntries(names.map((name) => [name, definitions[name]!]));
  const expected = Object.keys(definitions).join(', ');
  throw new TypeError(`The catalog has no ${kind} "${unknownName}". Expected one of: ${expected}.`);
}

/** Returns the part of a system prompt that teaches a model a catalog. `createA2uiParser` reads the model's reply. */
export function renderCatalogInstructions(
  catalog: CatalogDefinition | A2uiCatalog = basicDefinition,
  { version = A2UI_VERSION, format = 'json', ...names }: InstructionOptions = {},
): string {
  assertOption('version', version, VERSIONS);
  assertOption('format', format, FORMATS);
  const definition = toDefinition(catalog);
  const functions = Object.entries(pickByName('function', definition.functions, names.functions)).filter(
    ([, { allowedCallers }]) => allowedCallers !== 'agentOnly',
  );
  const components = pickByName('component', definition.components, names.components);
  const subset = { ...definition, components, functions: Object.fromEntries(functions) };
  const notation = format === 'express' ? expressNotation : jsonNotation;
  return [
    '# Showing UI',
    'Where UI serves the user better than words (forms, choices, lists, cards), write a block like this, and do not explain it:',
    notation.renderExample(subset, version),
    ...notation.renderRules(getCatalogFeatures(subset), version).map((rule) => rule && `- ${rule}`),
    '- Use only the components, props and values below, and only URLs that you were given.',
    definition.instructions,
    '## Components',
    'A prop is a string unless typed. ? is optional. ! and enums take only literals.',
    ...Object.entries(components).map(([type, component]) =>
      describeComponent(notation.renderSignature(subset, type, version), component),
    ),
    functions.length > 0 && '## Functions',
    ...functions.map(([name, functionDefinition]) => describeFunction(name, functionDefinition)),
  ]
    .filter(Boolean)
    .join('\n');
}
