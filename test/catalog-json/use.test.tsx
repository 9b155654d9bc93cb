// @vitest-environment jsdom
import { cleanup, screen } from '@testing-library/react';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { z as z3 } from 'zod3';
import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { fromCatalogJson } from 'use-a2ui/core';
import { renderSurfaces } from '../protocol/render-surfaces';
import { readGallery, readSpecFile } from '../protocol/schemas';

const readPublishedCatalog = (directory: 'v0_9' | 'v1_0') => ({
  catalogs: [
    implementCatalog(
      fromCatalogJson<any>(readSpecFile(directory, 'catalogs/basic/catalog.json')),
      basicComponents as any,
    ),
  ],
});

test.each(['v0_9', 'v1_0'] as const)(
  'the published %s catalog shows its gallery as ours does',
  (directory) => {
    const options = readPublishedCatalog(directory);
    for (const [name, messages] of readGallery(directory)) {
      const [imported, ours] = [renderSurfaces(messages, options), renderSurfaces(messages)];
      expect(imported.container.textContent, name).toBe(ours.container.textContent);
      expect(
        imported.errors.map(({ code }) => code),
        name,
      ).toEqual(ours.errors.map(({ code }) => code));
      cleanup();
    }
  },
  120_000,
);

test('an imported catalog writes back, does not leak a password, and asks before it loads an image', async () => {
  const components = [
    { id: 'root', component: 'Column', children: ['name', 'pin', 'photo'] },
    { id: 'name', component: 'TextField', label: 'Name', value: { '@path': '/name' } },
    { id: 'pin', component: 'TextField', label: 'PIN', value: { '@path': '/pin' }, variant: 'obscured' },
    { id: 'photo', component: 'Image', url: 'https://example.com/a.png' },
  ];
  const { store, user, container } = renderSurfaces(
    [{ version: '1.0', createSurface: { surfaceId: 's', sendDataModel: true, components } }],
    readPublishedCatalog('v1_0'),
  );
  await user.type(screen.getByLabelText('Name'), 'A');
  await user.type(screen.getByLabelText('PIN'), '1');
  expect(store.getData('s')).toEqual({ name: 'A', pin: '1' });
  expect(store.getMetadata().a2uiRendererDataModel).toEqual({
    version: '1.0',
    surfaces: { s: { name: 'A' } },
  });
  expect(container.querySelector('[src]')).toBeNull();
});

test.each([
  ['written out', { avatarUrl: 'https://example.com/a.png', name: 'kept' }, 'https://example.com/b.png'],
  ['bound', { '@path': '/author' }, { '@path': '/cover' }],
])('a URL in an open object or a union is click-to-load when it is %s', (_name, author, cover) => {
  const text = { type: 'string' };
  const properties = {
    author: { properties: { avatarUrl: text }, additionalProperties: true },
    cover: { format: 'uri', oneOf: [{ properties: { color: text } }, text] },
  };
  const definition = fromCatalogJson<any>({ catalogId: 'c', components: { Post: { properties } } });
  const Post = ({ author, cover }) => `${author.avatarUrl.blocked} ${author.name} ${cover.blocked}`;
  const components = [{ id: 'root', component: 'Post', author, cover }];
  const dataModel = {
    author: { avatarUrl: 'https://example.com/a.png', name: 'kept' },
    cover: 'https://example.com/b.png',
  };
  const { container, errors } = renderSurfaces(
    [{ version: '1.0', createSurface: { surfaceId: 's', components, dataModel } }],
    { catalogs: [implementCatalog(definition, { Post } as any)] },
  );
  expect([container.textContent, errors]).toEqual(['true kept true', []]);
});

test.each([
  ['zod 3', z3.object({ x: z3.number() })],
  ['zod 4', z.object({ x: z.number() })],
  ['valibot', v.object({ x: v.number() })],
])('%s checks a rich value', async (_name, schema) => {
  const definition = defineCatalog({
    id: 'c',
    components: { Pin: { props: { point: prop.schema(schema) } } },
  });
  const components = [{ id: 'root', component: 'Pin', point: { '@path': '/point' } }];
  const { container, errors, send } = renderSurfaces(
    [{ version: '1.0', createSurface: { surfaceId: 's', components, dataModel: { point: { x: 1 } } } }],
    { catalogs: [implementCatalog(definition, { Pin: ({ point }) => point.x })] },
  );
  expect(container.textContent).toBe('1');
  await send({ version: '1.0', updateDataModel: { surfaceId: 's', path: '/point/x', value: 'far' } });
  expect(container.textContent).toBe('');
  expect(errors).toMatchObject([{ code: 'VALIDATION_FAILED', path: '/point' }]);
});
