import { z } from 'zod';
import { basicDefinition } from '../../src/catalog/basic/definition';
import { defineCatalog } from '../../src/catalog/define';
import { prop } from '../../src/catalog/prop';

const tree = z.object({
  name: z.string(),
  get branches() {
    return z.array(tree).optional();
  },
});

/** A catalog with every kind of prop. */
export const shop = defineCatalog({
  id: 'https://example.com/shop.json',
  extends: basicDefinition,
  instructions: 'Keep it short.',
  components: {
    Rating: {
      description: 'Stars.',
      checkable: true,
      allowedParents: ['Column'],
      props: {
        stars: prop.binding(prop.number()).describe('From 1 to 5.'),
        pin: prop.binding(prop.string(), { secret: true }).optional(),
        value: prop.string().optional(),
        backdrop: prop.media().optional(),
        size: prop.enum(['small', 'large']).default('small'),
        onRate: prop.action().optional(),
      },
    },
    Table: {
      props: {
        columns: prop.array(prop.object({ title: prop.string(), cell: prop.child() })),
        totals: prop.array(prop.number()).optional(),
        width: prop.union(prop.number(), prop.enum(['auto'])).optional(),
      },
    },
    Outline: { props: { tree: prop.schema(tree) } },
  },
  functions: {
    stock: {
      description: 'Units left.',
      args: { sku: prop.string() },
      returns: 'number',
      allowedCallers: 'rendererOrAgent',
    },
  },
});
