import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { basicDefinition, createA2uiStore, type A2uiState } from 'use-a2ui/core';
import { examples } from '../support/examples';

const V08 = [
  {
    surfaceUpdate: {
      surfaceId: 's',
      components: [
        {
          id: 'top',
          component: { List: { children: { template: { componentId: 'go', dataBinding: '/map' } } } },
        },
        {
          id: 'go',
          component: {
            Button: { child: 'pick', action: { name: 'go', context: [{ key: 'k', value: { path: 'a' } }] } },
          },
        },
        {
          id: 'pick',
          component: {
            MultipleChoice: {
              selections: { path: '/p', literalArray: ['a'] },
              options: [],
              maxAllowedSelections: 2,
            },
          },
        },
      ],
    },
  },
  {
    dataModelUpdate: {
      surfaceId: 's',
      path: '/map',
      contents: [{ key: 'one', valueMap: [{ key: 'a', valueString: '["a"]' }] }],
    },
  },
  { beginRendering: { surfaceId: 's', root: 'top' } },
];
const CALLS = [
  {
    version: '1.0',
    callRendererFunction: { functionCallId: 'a', callFunction: { '@call': 'not', args: { value: true } } },
  },
  { version: '1.0', agentFunctionResponse: { functionCallId: 'a', error: { code: 'c', message: 'm' } } },
  { version: 'v1.0', actionId: 'a', actionResponse: { value: 1 } },
];

const word = fc.constantFrom(
  ...'__proto__ constructor toString valueOf length root id component path @path @call call args . / ${ /a/900000000'.split(
    ' ',
  ),
);
const invalidValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  word,
  fc.dictionary(word, fc.oneof(word, fc.jsonValue({ maxDepth: 1 })), { maxKeys: 2 }),
);

/** Random JSON seldom gets past the envelope, so most inputs are real messages with some parts replaced. */
const corruptedMessages = fc
  .tuple(
    fc.oneof(fc.constantFrom(V08, CALLS), fc.constantFrom(...examples.map(({ messages }) => messages))),
    fc.array(fc.tuple(fc.noBias(fc.nat()), invalidValue), { minLength: 1, maxLength: 6 }),
  )
  .map(([messages, corruptions]) => {
    const places: [any, string][] = [];
    const copy = JSON.parse(JSON.stringify(messages), function (key, value) {
      places.push([this, key]);
      return value;
    });
    for (const [index, value] of corruptions) {
      const [parent, key] = places[index % places.length]!;
      parent[key] = value;
    }
    return JSON.parse(JSON.stringify(copy));
  });

const serializeState = ({ surfaceIds, surfaces }: A2uiState) =>
  JSON.stringify([
    surfaceIds,
    surfaces.values().map((surface) => ({ ...surface, components: surface.components.values() })),
  ]);

test.each([false, true])(
  'any JSON is survived, and changes neither itself nor an earlier state (strict: %s)',
  async (strict) => {
    await fc.assert(
      fc.property(
        fc.array(fc.tuple(fc.oneof(invalidValue, corruptedMessages, corruptedMessages), fc.boolean()), {
          maxLength: 4,
        }),
        (payloads) => {
          const crashes: unknown[] = [];
          const store = createA2uiStore({
            catalogs: [basicDefinition],
            strict,
            onError: (error) => error.code === 'INTERNAL_ERROR' && crashes.push(error),
          });
          const history: [A2uiState, string][] = [];
          for (const [payload, asSnapshot] of payloads) {
            const before = JSON.stringify(payload);
            if (asSnapshot) store.sync('key', payload);
            else store.process(payload);
            expect(JSON.stringify(payload)).toBe(before);
            history.push([store.getState(), serializeState(store.getState())]);
          }
          for (const [state, serializeStateed] of history)
            expect(serializeState(state)).toBe(serializeStateed);
          expect(crashes).toEqual([]);
          expect(Object.keys(Object.prototype)).toEqual([]);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  },
);
