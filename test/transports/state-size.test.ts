import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { replaceEqualDeep } from '../../src/protocol/json';
import { assertMessageSize, createIncrementalSizeCheck, DEFAULT_LIMITS } from '../../src/protocol/limits';

const limits = { ...DEFAULT_LIMITS, maxMessageBytes: 60, maxJsonDepth: 3 };

function isAccepted(assertSize, value) {
  try {
    assertSize(value, limits);
    return true;
  } catch {
    return false;
  }
}

it('accepts the same versions of a state as a full measurement does', async () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom(null, 1, 'a', 'a longer string'),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', 'bb', 'ccc'), tie('value')),
    ),
  }));
  await fc.assert(
    fc.property(fc.array(value, { maxLength: 12 }), (versions: any[]) => {
      const assertIncrementalSize = createIncrementalSizeCheck();
      let state;
      for (const version of versions) {
        state = replaceEqualDeep(state, version);
        expect(isAccepted(assertIncrementalSize, state)).toBe(isAccepted(assertMessageSize, state));
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});
