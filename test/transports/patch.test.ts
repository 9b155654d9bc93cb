import * as fc from 'fast-check';
import jsonPatch from 'fast-json-patch';
import { expect, it } from 'vitest';
import { DEFAULT_LIMITS } from '../../src/protocol/limits';
import { applyPatch } from '../../src/transports/shared/patch';

function patchOrThrow(document, patch): any {
  const patched = applyPatch(document, patch, DEFAULT_LIMITS);
  if (patched instanceof Error) throw patched;
  return patched;
}

function deepFreeze(value) {
  if (typeof value === 'object' && value) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

it('matches a patch on a deep copy, and mutates neither the document nor the patch', async () => {
  const document = { a: [{ n: 1 }, { n: [2] }, { n: 3 }], 'b/~': { '': { n: 4 } } };
  const path = fc.constantFrom(
    '/a/0',
    '/a/1',
    '/a/1/n',
    '/a/0/n',
    '/a/1/n/0',
    '/b~1~0/',
    '/b~1~0//n',
    '/c',
    '/c/n',
  );
  const op = fc.constantFrom('add', 'remove', 'replace', 'copy');
  const patches = fc.array(fc.record({ op, path, from: path, value: fc.constant({ n: [5] }) }), {
    maxLength: 4,
  });
  await fc.assert(
    fc.property(patches, (patch: any) => {
      const tryPatch = (run) => {
        try {
          return run();
        } catch {
          return 'rejected';
        }
      };
      const copy = JSON.parse(JSON.stringify(patch));
      expect(tryPatch(() => patchOrThrow(deepFreeze(document), deepFreeze(patch)))).toEqual(
        tryPatch(() => jsonPatch.applyPatch(document, copy, true, false).newDocument),
      );
    }),
    { seed: 3, numRuns: 1000 },
  );
});

it('moves into a path that the removal shifts', () => {
  expect(
    patchOrThrow(deepFreeze([1, { a: 1 }, { b: 2 }]), [{ op: 'move', from: '/0', path: '/1/c' }]),
  ).toEqual([{ a: 1 }, { b: 2, c: 1 }]);
});

it('keeps the identity of untouched values', () => {
  const before = { operations: [{ a: 1 }], other: {} };
  const after = patchOrThrow(before, [{ op: 'add', path: '/operations/-', value: 2 }]);
  expect(after.operations[0]).toBe(before.operations[0]);
  expect(after.other).toBe(before.other);
});

it.each(['/__proto__/polluted', '/constructor/prototype/polluted'])('rejects %s', (path) => {
  expect(() => patchOrThrow({}, [{ op: 'add', path, value: 1 }])).toThrow();
  expect({}).not.toHaveProperty('polluted');
});

it('rejects copy operations that grow exponentially', () => {
  const patch = Array.from({ length: 60 }, () => ({ op: 'copy', from: '/a', path: '/a/-' }));
  expect(() => patchOrThrow({ a: ['x'.repeat(10_000)] }, patch)).toThrow('maxMessageBytes');
});
