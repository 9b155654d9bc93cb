import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { basicDefinition, createA2uiAgent, type A2uiError } from 'use-a2ui/core';
import { examples } from '../support/examples';

const small = fc.integer({ min: 0, max: 12 });
const limits = fc.record(
  {
    maxJsonDepth: small,
    maxComponents: small,
    maxDepth: small,
    maxNodes: small,
    maxTemplateItems: small,
    maxArrayIndex: small,
    maxExpressionDepth: small,
    maxEvaluationSteps: small,
    maxTextLength: small,
  },
  { requiredKeys: [] },
);

it('rejects, and never throws, wherever in an example a limit is reached', async () => {
  await fc.assert(
    fc.property(fc.constantFrom(...examples), limits, fc.boolean(), ({ messages }, limits, inOneGo) => {
      const errors: A2uiError[] = [];
      const { store, save, restore } = createA2uiAgent({
        transport: { async *send() {} },
        catalogs: [basicDefinition],
        limits,
        onError: (error) => errors.push(error),
      });
      if (inOneGo) store.sync('key', messages);
      else for (const message of messages) store.process(message);
      for (const id of store.getState().surfaceIds) store.setData(id, '/typed/0', 'x');
      restore(save());
      expect(errors.filter(({ message }) => message.includes('cannot be opened'))).toEqual([]);
      expect(errors.filter(({ code }) => code === 'INTERNAL_ERROR')).toEqual([]);
    }),
    { seed: 7, numRuns: 1500 },
  );
});
