import * as fc from 'fast-check';
import { renderToStaticMarkup } from 'react-dom/server';
import { A2uiSurface, createA2uiStore } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import { expect, test } from 'vitest';
import { buildOptions, buildSurface, buildText } from './messages';

const MARKDOWN_TOKENS =
  '* ** _ ~~ ` ``` [ ]( ) ![ [^a] [^a]: [a]: > \n # - 1. | |-| \\ &#x ; \ud800 % https://a.b';
const markdown = fc
  .array(fc.constantFrom(...MARKDOWN_TOKENS.split(' '), ' ', '\t', '\r'), { maxLength: 30, size: 'max' })
  .map((pieces) => pieces.join(''));

// prettier-ignore
const invalidValue = fc.constantFrom<unknown>(
  undefined, null, true, 0, -1, 0.5, 9, 1e308, -1e308, 5e-324, '', 'leaf', 'root', 'constructor', '2027-13-45T99:99',
  'https://[', 'ordered', [], [null], ['leaf', 'leaf'], {}, { svgPath: 'M0 0'.repeat(60_000) }, { svgPath: null },
  buildOptions('A', 'A'), [{}], [{ title: 'A', child: 'leaf' }, { title: null, child: 'leaf' }],
  { path: '/missing' }, { path: '/invalid' }, { call: 'missing' },
);

// A server has no error boundaries, so an exception in a component fails the test.
test.each(Object.entries(basicDefinition.components))(
  '%s renders with any props',
  async (component, { props }) => {
    const names = [...Object.keys(props), 'weight', 'checks', 'accessibility'];
    const value = fc.oneof({ arbitrary: invalidValue, weight: 4 }, { arbitrary: markdown, weight: 1 });
    const given = fc.record(Object.fromEntries(names.map((name) => [name, value])), { requiredKeys: [] });
    await fc.assert(
      fc.property(given, invalidValue, (values, data) => {
        const store = createA2uiStore({ catalogs: [basicCatalog], onError() {} });
        const components = [
          { component: 'Column', children: ['subject', 'after'] },
          { id: 'subject', component, ...values },
          buildText('leaf', 'Leaf'),
          buildText('after', 'After'),
        ];
        store.process(JSON.parse(JSON.stringify(buildSurface(components, { invalid: data }))));
        const html = renderToStaticMarkup(<A2uiSurface store={store} surfaceId="s" />);
        expect(html).toContain('After');
        expect(html).not.toMatch(/NaN|Infinity|undefined/);
      }),
      { seed: 1, numRuns: 150 },
    );
  },
);
