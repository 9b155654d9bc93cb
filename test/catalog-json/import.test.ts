import { createA2uiStore } from 'use-a2ui/core';
import { describe, expect, test } from 'vitest';
import { basicDefinition } from '../../src/catalog/basic/definition';
import { getPropsForVersion } from '../../src/catalog/basic/versions';
import { fromCatalogJson } from '../../src/catalog/from-json';
import type { Prop, Shape } from '../../src/catalog/prop';
import { toCatalogJson, toInlineCatalog } from '../../src/catalog/to-json';
import { readSpecFile } from '../protocol/schemas';
import { shop } from './shop';

/** Summarizes the type of a prop. */
function describeProp({ type }: Prop): unknown {
  if (type.kind === 'array') return [describeProp(type.item)];
  if (type.kind === 'object') return describeShape(type.shape);
  if (type.kind === 'union') return { union: type.options.map(describeProp) };
  if (type.kind === 'binding') return { binding: describeProp(type.value) };
  return type.kind === 'enum' ? type.values.toSorted().join('|') : type.kind;
}

const describeShape = (shape: Shape) =>
  Object.fromEntries(
    Object.entries(shape).map(([name, prop]) => [
      name + (prop.modifiers.optional ? '?' : ''),
      describeProp(prop),
    ]),
  );

const common = (name: string) => ({ $ref: `common_types.json#/$defs/${name}` });
const importProps = (properties: object, type = 'X', $defs = {}) =>
  fromCatalogJson({ catalogId: 'c', components: { [type]: { properties } }, $defs }).components[type]!.props;

describe.each([
  ['v0.9', 'v0_9'],
  ['1.0', 'v1_0'],
] as const)('%s', (version, directory) => {
  const imported = fromCatalogJson(readSpecFile(directory, 'catalogs/basic/catalog.json'));

  test.each(Object.entries(basicDefinition.components))('the published %s reads as ours', (type, ours) => {
    const theirs = imported.components[type]!;
    expect(describeShape(theirs.props)).toEqual(
      describeShape(getPropsForVersion(version, basicDefinition.id, type, ours.props)),
    );
    expect(theirs.checkable).toBe('checkable' in ours);
  });

  test('the known functions get their implementations', () => {
    for (const [name, { run }] of Object.entries(basicDefinition.functions)) {
      expect(imported.functions[name]!.run, name).toBe(run);
    }
    expect(imported.functions.openUrl!.requiresUserActivation).toBe(true);
  });

  test('an obscured field is secret', () => {
    const { secret } = imported.components.TextField!.props.value!.type as any;
    const variants = ['obscured', 'password', { '@path': '/v' }, 'shortText', undefined];
    expect(variants.map((variant) => secret({ variant }))).toEqual([true, true, true, false, false]);
  });

  test.each([toCatalogJson, toInlineCatalog])('our own export reads back', (write) => {
    const back = fromCatalogJson(write(shop, version));
    for (const [type, { props }] of Object.entries(shop.components)) {
      if (type !== 'Outline')
        expect(describeShape(back.components[type]!.props), type).toEqual(describeShape(props));
    }
    expect(back.components.Outline!.props.tree!.type.kind).toBe('object');
    expect(back.components.Rating!.props.pin!.type).toMatchObject({ secret: true });
    expect(back.components.Rating!.props.size!.modifiers.default).toBe('small');
    expect(back.functions.stock).toMatchObject({ description: 'Units left.', returns: 'number' });
  });
});

test('1.0 keeps instructions, parents and callers', () => {
  expect(fromCatalogJson(toCatalogJson(shop, '1.0'))).toMatchObject({
    id: shop.id,
    instructions: 'Keep it short.',
    components: { Rating: { allowedParents: ['Column'] } },
    functions: { stock: { allowedCallers: 'rendererOrAgent' } },
  });
});

test('the minimal catalog leaves its own function to the application', () => {
  const { components, functions } = fromCatalogJson(readSpecFile('v0_9', 'catalogs/minimal/catalog.json'));
  expect(Object.keys(components)).toEqual(['Text', 'Row', 'Column', 'Button', 'TextField']);
  expect(describeShape(functions.capitalize!.args)).toEqual({ value: 'string' });
  expect(functions.capitalize!.run).toBeUndefined();
});

test('URLs are media wherever they are, and links are not', () => {
  const text = common('DynamicString');
  const props = importProps({
    imageUrl: text,
    photos: common('DynamicStringList'),
    slides: { type: 'array', items: { properties: { src: { type: 'string' }, title: text } } },
    cover: { type: 'string', format: 'uri' },
    href: { type: 'string', format: 'uri' },
    linkUrl: text,
    linkImageUrl: text,
  });
  expect(describeShape(props)).toEqual({
    'imageUrl?': 'media',
    'photos?': ['media'],
    'slides?': [{ 'src?': 'media', 'title?': 'string' }],
    'cover?': 'media',
    'href?': 'string',
    'linkUrl?': 'string',
    'linkImageUrl?': 'media',
  });
  expect(describeShape(importProps({ url: text, logo: text }, 'Link'))).toEqual({
    'url?': 'string',
    'logo?': 'media',
  });
});

test('a URL is media in a link preview, a union and an open object', () => {
  const text = { type: 'string' };
  const props = importProps({
    linkThumbnailUrl: text,
    linkAvatar: text,
    linkPreviewSrc: text,
    cover: { format: 'uri', oneOf: [text, { properties: { color: text } }] },
    author: { properties: { avatarUrl: text }, additionalProperties: true },
    posts: {
      type: 'array',
      items: { properties: { by: { properties: { photo: text } } }, patternProperties: {} },
    },
    extras: { properties: { note: text }, additionalProperties: true },
  });
  expect(describeShape(props)).toEqual({
    'linkThumbnailUrl?': 'media',
    'linkAvatar?': 'media',
    'linkPreviewSrc?': 'media',
    'cover?': { union: ['media', { 'color?': 'string' }] },
    'author?': { 'avatarUrl?': 'media' },
    'posts?': [{ 'by?': { 'photo?': 'media' } }],
    'extras?': 'json',
  });
});

test.each([
  ['a constant', { kind: { oneOf: [{ const: 'text' }, { const: 'password' }] } }, { kind: 'password' }, true],
  [
    'another constant',
    { kind: { oneOf: [{ const: 'text' }, { const: 'password' }] } },
    { kind: 'text' },
    false,
  ],
  ['free text', { kind: { type: 'string' } }, { kind: 'password' }, true],
  ['a default', { kind: { type: 'string', default: 'obscured' } }, {}, true],
  ['a bound label', { label: common('DynamicString') }, { label: { path: '/label' } }, false],
  [
    'its format',
    { value: { anyOf: [{ type: 'string', format: 'password' }, common('DataBinding')] } },
    {},
    true,
  ],
])('whether a field is secret follows %s', (_name, properties, props, isSecret) => {
  const catalog = fromCatalogJson({
    catalogId: 'c',
    components: { Field: { properties: { value: common('DynamicString'), ...properties } } },
  });
  const store = createA2uiStore({ catalogs: [catalog] });
  const components = [{ id: 'root', component: 'Field', value: { path: '/pin' }, ...props }];
  store.process([
    { version: 'v0.9', createSurface: { surfaceId: 's', catalogId: 'c', sendDataModel: true } },
    { version: 'v0.9', updateComponents: { surfaceId: 's', components } },
    { version: 'v0.9', updateDataModel: { surfaceId: 's', value: { pin: 'qz9' } } },
  ]);
  expect(JSON.stringify(store.getMetadata()).includes('qz9')).toBe(!isSecret);
});

test('shared types that are inlined are identified by their keys', () => {
  const path = { properties: { path: { type: 'string' } } };
  const props = importProps({
    value: { anyOf: [{ type: 'number' }, path] },
    items: { anyOf: [{ type: 'array' }, { properties: { componentId: {}, path: {} } }] },
    onPick: { anyOf: [{ properties: { event: {} } }, { properties: { functionCall: {} } }] },
  });
  expect(describeShape(props)).toEqual({
    'value?': { binding: 'number' },
    'items?': 'children',
    'onPick?': 'action',
  });
});

test.each([
  ['{"catalogId":"c"}', 'is not an object'],
  [{ components: {} }, 'has no "catalogId"'],
  [{ catalogId: 'c' }, 'neither "components" nor "functions"'],
  [{ catalogId: 'c', components: [] }, 'needs an object for "components"'],
  [{ catalogId: 'c', components: { A: 1 } }, 'components.A is not a JSON Schema'],
  [
    { catalogId: 'c', components: { A: { properties: { b: { $ref: '#/$defs/B' } } } } },
    'components.A.b refers to "#/$defs/B"',
  ],
  [{ catalogId: 'c', components: { A: { $ref: 'other.json#/A' } } }, 'another file, "other.json#/A"'],
  [{ catalogId: 'c', components: { A: { properties: { key: {} } } } }, 'A cannot have a prop named "key"'],
  [{ catalogId: 'c', functions: [{}] }, 'functions.0 has no "name"'],
  [{ catalogId: 'c', functions: { f: { allowedCallers: 'all' } } }, 'functions.f needs rendererOnly'],
])('%j is rejected with its cause', (json, cause) => {
  expect(() => fromCatalogJson(json)).toThrow(cause);
});

test('a component with many inputs does not exceed the schema expansion limit', () => {
  const input = { ...common('DynamicString'), readOnly: false };
  const properties = Object.fromEntries(Array.from({ length: 400 }, (_, index) => [`field${index}`, input]));
  expect(Object.keys(importProps(properties))).toHaveLength(400);
});

test('references that double at each level are rejected', () => {
  const level = (next: number) => ({
    properties: { a: { $ref: `#/$defs/${next}` }, b: { $ref: `#/$defs/${next}` } },
  });
  const $defs = { ...Array.from({ length: 40 }, (_, index) => level(index + 1)), 40: {} };
  expect(() => importProps({ top: level(0) }, 'X', $defs)).toThrow('expands to more than');
});
