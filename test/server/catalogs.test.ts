import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { basicDefinition, defineCatalog, prop } from 'use-a2ui/core';
import { a2uiEnvelopesFromParts } from 'use-a2ui/genkit';
import {
  a2ui,
  A2UI_CATALOG_VALUE_TYPE,
  BASIC_ICON_NAMES,
  basicCatalog,
  loadCatalog,
} from 'use-a2ui/genkit/server';
import { renderCatalogInstructions, validateMessages } from 'use-a2ui/server';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { getMessageText, createScriptedGenkit } from './scripted-genkit';
import {
  buildColumn,
  getComponents,
  parseReply,
  createReferenceProcessor,
  buildSurfaceBlock,
  buildText,
} from './support';

const shop = defineCatalog({
  id: 'https://example.com/shop.json',
  extends: basicDefinition,
  instructions: 'Prices are in euros.',
  components: {
    Chart: {
      description: 'Bars.',
      props: { bars: prop.schema(z.array(z.object({ label: z.string(), size: z.number().optional() }))) },
    },
  },
});
const chart = { name: 'Chart', description: 'Bars.', props: 'bars: a list of { label, size }' };
const untypedCatalog = { id: shop.id, components: [...basicCatalog.components, chart] };
const specification = 'node_modules/@a2ui/web_core/src/v0_9/schemas/catalogs/basic/catalog.json';

function writeTemporaryFile(content: string | Buffer) {
  const directory = mkdtempSync(join(tmpdir(), 'catalog-'));
  onTestFinished(() => rmSync(directory, { recursive: true }));
  writeFileSync(join(directory, 'catalog.json'), content);
  return join(directory, 'catalog.json');
}

describe('renderCatalogInstructions', () => {
  test.each(['v0.9', '1.0'] as const)(
    'teaches the whole basic catalog in 6,000 characters of %s',
    (version) => {
      const prompt = renderCatalogInstructions(basicDefinition, { version });
      expect(prompt.length).toBeLessThanOrEqual(6000);
      for (const name of Object.keys(basicDefinition.components)) expect(prompt).toContain(`\n${name}{`);
      for (const term of [
        ...BASIC_ICON_NAMES,
        ...Object.keys(basicDefinition.functions),
        'componentId',
        'checks',
        'must echo',
      ])
        expect(prompt).toContain(term);
      expect(prompt.includes('placeholder')).toBe(version === '1.0');
      createReferenceProcessor(version).feed(
        JSON.parse(/```a2ui\n(.*?)```/s.exec(prompt)![1]).map((message: object) => ({ version, ...message })),
      );
    },
  );

  test.each([
    [basicDefinition, {}],
    [basicDefinition, { version: '1.0' }],
    [basicDefinition, { components: ['Text', 'Column'], functions: [] }],
    [basicDefinition, { components: ['Card', 'Divider'] }],
    [shop, {}],
    [untypedCatalog, {}],
    [{ id: 'x', components: [chart] }, {}],
  ] as const)('its example is valid, and uses only what is taught: %#', (catalog: any, options: any) => {
    const example = /```a2ui\n(.*?)```/s.exec(renderCatalogInstructions(catalog, options))![1];
    expect(validateMessages(example, { catalog })).toEqual([]);
    const types = getComponents(JSON.parse(example)).map(({ component }) => component);
    expect(options.components ?? types).toEqual(expect.arrayContaining(types));
  });

  test('a subset leaves out the rest, and the rules for it', () => {
    expect(renderCatalogInstructions(basicDefinition, { components: ['Text'], functions: [] })).not.toMatch(
      /Button|Input|Checks|Functions|template/,
    );
    expect(() => renderCatalogInstructions(basicDefinition, { components: ['Txet'] })).toThrow(
      'no component "Txet"',
    );
  });

  test("an application's components and guidance are taught", () => {
    expect(renderCatalogInstructions(shop)).toContain('Prices are in euros.');
    expect(renderCatalogInstructions(shop)).toContain('Chart{bars:[{label:str, size?:num}]} Bars.');
    expect(renderCatalogInstructions(untypedCatalog)).toContain(
      'Chart{bars: a list of { label, size }} Bars.',
    );
  });
});

test('untyped props are not validated, and those from basicCatalog are', () => {
  const given = { id: 'b', component: 'Chart', bars: { path: '/bars' }, any: [1] };
  const { messages, errors } = parseReply(
    buildSurfaceBlock(buildColumn('a', 'b'), { ...buildText('a'), color: 'red' }, given),
    {
      catalog: untypedCatalog,
    },
  );
  expect(getComponents(messages).slice(1)).toEqual([buildText('a'), given]);
  expect(errors).toMatchObject([{ componentId: 'a', path: '/color' }]);
});

describe('loadCatalog', () => {
  const bars = { id: 'root', component: 'Chart', bars: [{ label: 'a' }] };

  test.each([
    ['a definition', () => ({ catalog: shop }), bars, shop.id],
    ['a list', () => ({ catalog: untypedCatalog }), bars, shop.id],
    [
      'a file with a byte order mark and no id',
      () => ({ file: writeTemporaryFile(`\uFEFF${JSON.stringify({ components: [chart] })}`) }),
      bars,
      'mine',
    ],
    ["the specification's JSON", () => ({ file: specification }), buildText('root'), basicDefinition.id],
  ])('takes %s', async (_, source, component, catalogId) => {
    const { ai, model, requests, warnings } = createScriptedGenkit([buildSurfaceBlock(component)]);
    const loaded = await loadCatalog(ai, { id: 'mine', ...source() });
    expect(await ai.registry.lookupValue(A2UI_CATALOG_VALUE_TYPE, 'mine')).toBe(loaded);
    const { message } = await ai.generate({ model, prompt: 'Hi', use: [a2ui({ catalog: 'mine' })] });
    expect(a2uiEnvelopesFromParts(message!.content)).toMatchObject([
      { createSurface: { catalogId } },
      { updateComponents: { components: [component] } },
    ]);
    expect(getMessageText(requests[0].messages[0])).toContain(`\n${component.component}{`);
    expect(warnings()).toEqual([]);
  });

  test.each([
    ['{"components": [', /catalog\.json.*Invalid JSON/],
    ['[]', /Expected an object/],
    ['{"id":"x"}', /"components"/],
    ['{"components":[{"name":"A","description":"","props":{}}]}', /components\[0\]\.props must be a string/],
    [JSON.stringify({ components: [chart, chart] }), /Duplicate component name "Chart"/],
    [JSON.stringify(shop), /cannot be serialized/],
    [Buffer.from('{"é":1}', 'latin1'), /utf-8/],
  ])('an invalid file gets an error that names the cause: %#', async (content, cause) => {
    await expect(
      loadCatalog(createScriptedGenkit([]).ai, { id: 'mine', file: writeTemporaryFile(content) }),
    ).rejects.toThrow(cause);
  });

  test('a missing file and an unknown id are named', async () => {
    const { ai, model } = createScriptedGenkit(['Hi']);
    await expect(loadCatalog(ai, { id: 'mine', file: 'gone.json' })).rejects.toThrow(
      /gone\.json.*no such file/,
    );
    await expect(ai.generate({ model, prompt: 'Hi', use: [a2ui({ catalog: 'mine' })] })).rejects.toThrow(
      /"mine".*one of: basic/,
    );
  });

  test('an agent takes a definition with no registering', async () => {
    const { ai, model } = createScriptedGenkit([buildSurfaceBlock(bars)]);
    const agent = ai.defineAgent({ name: 'shop', model, use: [a2ui({ catalog: shop, validate: 'strict' })] });
    const { message } = await agent.chat().send('Hi');
    expect(getComponents(a2uiEnvelopesFromParts(message!.content))).toEqual([bars]);
  });
});
