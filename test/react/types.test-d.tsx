import type { ReactElement } from 'react';
import { expectTypeOf, it } from 'vitest';
import { z } from 'zod';
import { defineCatalog, implementCatalog, prop, useA2uiAgent } from 'use-a2ui';
import type { A2uiComponentProps, A2uiNode, Binding, Children, Json, Media } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import { createMockTransport } from 'use-a2ui/testing';

const shop = defineCatalog({
  id: 'shop',
  extends: basicDefinition,
  components: {
    Rating: {
      props: { label: prop.string(), value: prop.binding(prop.number()), onRate: prop.action().optional() },
    },
    Panel: {
      props: {
        tone: prop.enum(['calm', 'loud']).default('calm'),
        size: prop.number().optional(),
        note: prop.binding(prop.string()).optional(),
        cover: prop.media(),
        header: prop.child().optional(),
        children: prop.children(),
        steps: prop.array(prop.object({ title: prop.string(), body: prop.child() })),
        points: prop.schema(z.array(z.object({ at: z.date() }))),
        extra: prop.json(),
      },
    },
  },
  functions: {
    tax: {
      args: { net: prop.number(), region: prop.string().optional() },
      run: (args) => expectTypeOf(args).toEqualTypeOf<{ net: number; region: string | undefined }>(),
    },
  },
});

it('infers props from the definition', () => {
  type Rating = A2uiComponentProps<typeof shop, 'Rating'>;
  expectTypeOf<Rating['label']>().toEqualTypeOf<string>();
  expectTypeOf<Rating['value']>().toEqualTypeOf<Binding<number>>();
  expectTypeOf<Rating['onRate']>().toEqualTypeOf<(() => void) | undefined>();
  expectTypeOf<Rating['a2ui']>().toEqualTypeOf<A2uiNode>();

  type Panel = A2uiComponentProps<typeof shop, 'Panel'>;
  expectTypeOf<Panel['tone']>().toEqualTypeOf<'calm' | 'loud'>();
  expectTypeOf<Panel['size']>().toEqualTypeOf<number | undefined>();
  expectTypeOf<Panel['note']>().toEqualTypeOf<Binding<string>>();
  expectTypeOf<Panel['cover']>().toEqualTypeOf<Media>();
  expectTypeOf<Panel['header']>().toEqualTypeOf<ReactElement | undefined>();
  expectTypeOf<Panel['children']>().toEqualTypeOf<Children>();
  expectTypeOf<Panel['steps'][number]['body']>().toEqualTypeOf<ReactElement>();
  expectTypeOf<Panel['points']>().toEqualTypeOf<{ at: Date }[]>();
  expectTypeOf<Panel['extra']>().toEqualTypeOf<Json | undefined>();
});

it('types inline components and functions', () => {
  implementCatalog(
    shop,
    {
      ...basicComponents,
      Rating: ({ value }) => (expectTypeOf(value.set).parameter(0).toBeNumber(), null),
      Panel: ({ children, header }) => <section>{[header, children]}</section>,
    },
    { functions: { tax: ({ net }) => expectTypeOf(net).toBeNumber() } },
  );
});

it('rejects a missing or mistyped component', () => {
  const Panel = () => null;
  // @ts-expect-error Rating is missing.
  implementCatalog(shop, { ...basicComponents, Panel });
  // @ts-expect-error Its label is a string.
  implementCatalog(shop, { ...basicComponents, Panel, Rating: (_props: { label: number }) => null });
  // @ts-expect-error The catalog has no such component.
  implementCatalog(shop, { ...basicComponents, Panel, Rating: Panel, Ratng: Panel });
  // @ts-expect-error The default is not one of the values.
  prop.enum(['calm', 'loud']).default('shrill');
});

it('rejects a definition in place of a catalog', () => {
  // @ts-expect-error The definition has no React components.
  useA2uiAgent({ transport: createMockTransport(), catalogs: [shop] });
});
