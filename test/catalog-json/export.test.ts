import { Catalog, MessageProcessor } from '@a2ui/web_core';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { z as z3 } from 'zod3';
import { basicDefinition } from '../../src/catalog/basic/definition';
import { defineCatalog } from '../../src/catalog/define';
import { prop, type Prop } from '../../src/catalog/prop';
import { toCatalogJson, toInlineCatalog } from '../../src/catalog/to-json';
import { readGallery, createSchemaValidator, readSpecFile } from '../protocol/schemas';
import { shop } from './shop';

const empty = defineCatalog({ id: 'empty' });

test.each([basicDefinition, shop, empty])(
  '$id is a valid 1.0 catalog, and a valid inline v0.9 one',
  (definition) => {
    expect(
      createSchemaValidator('v1_0', 'catalog_definition.json')(toCatalogJson(definition, '1.0')),
    ).toEqual([]);
    const offer = { supportedCatalogIds: [], inlineCatalogs: [toInlineCatalog(definition, 'v0.9')] };
    expect(createSchemaValidator('v0_9', 'client_capabilities.json')({ 'v0.9': offer })).toEqual([]);
  },
);

describe.each([
  ['v0.9', 'v0_9', 'server_to_client.json', 'path'],
  ['1.0', 'v1_0', 'agent_to_renderer.json', '@path'],
] as const)('%s', (version, directory, messageSchema, path) => {
  const basic = toCatalogJson(basicDefinition, version);
  const published = readSpecFile(directory, 'catalogs/basic/catalog.json');

  test('the basic catalog has the published id, props, enum values and required props', () => {
    const summary = (catalog: any) =>
      Object.entries<any>(catalog.components).map(([type, schema]) => {
        const { properties, required } = schema.properties ? schema : schema.allOf.at(-1);
        const props = Object.entries<any>(properties).filter(([name]) => name !== 'weight');
        const words = Object.fromEntries(props.map(([name, { enum: words }]) => [name, words?.toSorted()]));
        return { type, required: required.toSorted(), names: Object.keys(words).sort(), words };
      });
    expect(basic.catalogId).toBe(published.catalogId);
    expect(summary(basic)).toEqual(summary(published));
    expect(Object.keys(basic.functions)).toEqual(Object.keys(published.functions));
  });

  test('valid gallery examples stay valid under the export, by JSON Schema and in the reference', () => {
    const errors = createSchemaValidator(directory, messageSchema, basic);
    const catalog = Catalog.fromJson(basic, version);
    const publishedErrors = createSchemaValidator(directory, messageSchema);
    const examples = readGallery(directory).filter(
      ([, messages]) => !messages.flatMap(publishedErrors).length,
    );
    expect(examples.length).toBeGreaterThan(30);
    for (const [name, messages] of examples) {
      expect(messages.flatMap(errors), name).toEqual([]);
      const processor = new MessageProcessor([catalog as any]);
      processor.processMessages(messages);
      expect(processor.model.surfacesMap.size, name).toBeGreaterThan(0);
    }
  });

  const json = toCatalogJson(shop, version);
  const errors = createSchemaValidator(directory, messageSchema, json);
  const update = (component: object) => ({
    version,
    updateComponents: { surfaceId: 's', components: [{ id: 'a', ...component }] },
  });
  const inReference = (component: object) => () =>
    new MessageProcessor([Catalog.fromJson(json, version) as any]).processMessages([
      { version, createSurface: { surfaceId: 's', catalogId: shop.id } },
      update(component),
    ] as any);

  test.each([
    { component: 'Rating', stars: { [path]: '/stars' }, weight: 1, onRate: { event: { name: 'rate' } } },
    {
      component: 'Table',
      columns: [{ title: { [path]: '/t' }, cell: 'c' }],
      totals: { [path]: '/n' },
      width: 'auto',
    },
    { component: 'Outline', tree: { name: 'a', branches: [{ name: 'b', branches: [] }] } },
    { component: 'Outline', tree: { [path]: '/tree' } },
  ])('accepts %j', (component) => {
    expect(errors(update(component))).toEqual([]);
    expect(inReference(component)).not.toThrow();
  });

  test.each([
    { component: 'Rating' },
    { component: 'Rating', stars: 1, size: 'huge' },
    { component: 'Rating', stars: 1, invented: true },
    { component: 'Table', columns: { [path]: '/columns' } },
    { component: 'Outline', tree: { name: 'a', branches: [{ name: 1 }] } },
  ])('rejects %j', (component) => {
    expect(errors(update(component))).not.toEqual([]);
    expect(inReference(component)).toThrow();
  });
});

describe('rich values', () => {
  const exported = (point: Prop): any => {
    const catalog = defineCatalog({ id: 'c', components: { Map: { props: { point: point.literal() } } } });
    return (toCatalogJson(catalog, '1.0').components.Map as any).properties.point;
  };
  const point = { type: 'object', properties: { x: { type: 'number' } }, required: ['x'] };

  test('zod 4 describes itself, even around a type that JSON Schema lacks', () => {
    expect(exported(prop.schema(z.object({ x: z.number() })))).toEqual(point);
    expect(exported(prop.schema(z.object({ at: z.coerce.date() }))).properties).toEqual({ at: {} });
  });

  test.each([
    ['zod 3', z3.object({ x: z3.number() })],
    ['valibot', v.object({ x: v.number() })],
  ])('%s is described by the JSON Schema beside it, or else as any value', (_name, schema) => {
    expect(exported(prop.schema(schema, point))).toEqual(point);
    expect(exported(prop.schema(schema))).toEqual({});
  });
});
