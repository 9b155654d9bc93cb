// @vitest-environment jsdom
import { act } from '@testing-library/react';
import { expect, it } from 'vitest';
import { implementCatalog } from 'use-a2ui';
import { fromCatalogJson } from 'use-a2ui/core';
import { buildBinding, createMessageBuilders } from '../support/messages';
import { renderSurface } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');
const REMOTE_URL = 'https://cdn.example.com/a.png';
const STRING = { type: 'string' };
const DYNAMIC_STRING = { $ref: 'common_types.json#/$defs/DynamicString' };

/** Renders an imported component with one prop, which it uses both as an image source and as text. */
function renderProp(
  name: string,
  schema: object,
  value: unknown,
  select = (received: any) => received,
  options = {},
) {
  const definition = fromCatalogJson({
    catalogId: 'shop',
    components: { Product: { properties: { [name]: schema } } },
  });
  const result = { received: undefined as any };
  const Product = (props: any) => {
    result.received = select(props[name]);
    return <p data-src={result.received}>{result.received}</p>;
  };
  const { container } = renderSurface(
    [
      buildCreateSurface({ catalogId: 'shop' }),
      buildUpdateComponents({ id: 'root', component: 'Product', [name]: value }),
      buildUpdateDataModel({ url: REMOTE_URL }),
    ],
    { catalogs: [implementCatalog(definition, { Product })], ...options },
  );
  return Object.assign(result, { container, getSource: () => container.querySelector('p')!.dataset.src });
}

it.each([
  ['cover', STRING, REMOTE_URL],
  ['banner', DYNAMIC_STRING, buildBinding('/url')],
  ['image_link', STRING, ' //cdn.example.com/a.png'],
  ['bannerLink', STRING, '\\\\cdn.example.com/a.png'],
  ['thumb', {}, 'ht\ntps:cdn.example.com/a.png'],
  ['gallery', { type: 'array', items: STRING }, [REMOTE_URL], (gallery: any) => gallery[0]],
  ['extras', { type: 'object' }, { a: [{ b: REMOTE_URL }] }, (extras: any) => extras.a[0].b],
  [
    'author',
    { properties: { photo: STRING }, additionalProperties: true },
    { other: REMOTE_URL },
    (author: any) => author.other,
  ],
] as [string, object, unknown, any?][])(
  'a remote URL in %s is click-to-load',
  (name, schema, value, select) => {
    const rendered = renderProp(name, schema, value, typeof select === 'function' ? select : undefined);
    expect(rendered.getSource()).toBe('');
    expect(rendered.received).toMatchObject({ blocked: true, src: undefined, host: 'cdn.example.com' });
    act(() => rendered.received.load());
    expect(rendered.received.src).toBe(REMOTE_URL);
    expect(rendered.getSource()).toContain('cdn.example.com');
  },
);

it('a blocked URL still renders as text, and an allowed one works as a string', () => {
  expect(renderProp('note', STRING, REMOTE_URL).container.textContent).toBe(REMOTE_URL);
  expect(
    renderProp('cover', STRING, REMOTE_URL, undefined, { mediaOrigins: ['*.example.com'] }).getSource(),
  ).toBe(REMOTE_URL);
});

it.each([
  ['cover', STRING, 'Hardback: 1/2 price'],
  ['label', STRING, REMOTE_URL],
  ['href', STRING, REMOTE_URL],
  ['imageUrl', { ...STRING, 'x-a2ui-url-context': 'navigation' }, REMOTE_URL],
  ['source', { ...STRING, 'x-a2ui-url-context': 'none' }, REMOTE_URL],
])('%s stays a string', (name, schema, value) => {
  expect(renderProp(name, schema, value).received).toBe(value);
});

it('an input keeps its URL as a string', () => {
  expect(renderProp('value', DYNAMIC_STRING, buildBinding('/url'), ({ value }) => value).received).toBe(
    REMOTE_URL,
  );
});
