import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { runFunction } from './run-function';

const matches = (pattern: string, value: string) => runFunction('regex', { pattern, value }).valid;

function countSteps(pattern: string, value: string) {
  let steps = 0;
  matches(pattern, '');
  runFunction('regex', { pattern, value }, { spend: (more) => (steps += more) });
  return steps;
}

test.each([
  [String.raw`^\w+([.-]?\w+)*@\w+([.-]?\w+)*(\.\w{2,3})+$`, 'ada.l@mail.co.uk', 'ada@mail'],
  [String.raw`^[\w-.]+@([\w-]+\.)+[\w-]{2,4}$`, 'a-b.c@d.org', 'a b@d.org'],
  [String.raw`^(?=.*[a-z])(?=.*[A-Z])(?=.*\d)(?!.*\s).{8,}$`, 'Passw0rdx', 'Passw0rd x'],
  [String.raw`^\d{3}\-\d{4}$`, '555-0100', '5550100'],
  [String.raw`^\(?\d{3}\)?[\s.\-]?\d{3}\ \d{4}$`, '(555) 010 0100', '555'],
  [String.raw`^[\p{L}\'\- ]+$`, "Zoë O'Neil-李", 'R2D2'],
  [String.raw`^[\@\#\_]+$`, '@#_', 'a'],
  [String.raw`\bcat\b`, 'a cat sat', 'concatenate'],
  [String.raw`^<.+?>$`, '<a>', '<>'],
  [String.raw`^(?<year>\d{4})(?<!0000)$`, '2027', '0000'],
  [String.raw`^{\w+}]$`, '{a}]', 'a'],
  ['(?i)^[a-z]+$', 'MiXed', 'a1'],
  ['^.{2}$', '😀😀', '😀'],
  ['^[^]{1,5000}$', 'a\n'.repeat(2500), 'a'.repeat(5001)],
])('%s', (pattern, matching, nonMatching) => {
  expect([matches(pattern, matching), matches(pattern, nonMatching)]).toEqual([true, false]);
});

test.each([
  '(a)\\1',
  '(?<a>.)\\k<a>',
  '(a',
  'a)',
  '[a',
  '*a',
  'a**',
  'a{3,1}',
  '[z-a]',
  '\\Aa',
  'a\\',
  '(?s).',
])('rejects %s', (pattern) => expect(() => matches(pattern, 'a')).toThrow(/^The pattern has/));

test('rejects a pattern that is too large', () => {
  expect(() => matches('((a{999}){999}){999}', '')).toThrow('more than 20000 states');
  expect(() => matches('(){99999999999}', '')).toThrow('more than 20000 states');
  expect(() => matches('a'.repeat(2001), '')).toThrow('longer than 2000');
});

test.each(['^(a+)+$', '^(a|a)*$', '(a*)*b', '^(?=(a+)+$)', '.*.*.*.*='])(
  'the work for %s follows the text',
  (pattern) => {
    const [short, long] = [1_000, 10_000].map((length) => countSteps(pattern, `${'a'.repeat(length)}!`));
    expect(short).toBeGreaterThan(100);
    expect(long! / short!).toBeLessThan(10.1);
  },
);

test('agrees with RegExp', async () => {
  const char = fc.constantFrom(
    'a',
    'b',
    '1',
    ' ',
    '.',
    '😀',
    '\\d',
    '\\W',
    '\\.',
    '[ab]',
    '[^a]',
    '[\\d-]',
    '\\p{L}',
  );
  const repeat = fc.constantFrom(
    '',
    '',
    '',
    '*',
    '+',
    '?',
    '*?',
    '+?',
    '{2}',
    '{0}',
    '{1,}',
    '{0,2}',
    '{1,3}?',
  );
  const { pattern } = fc.letrec<{ pattern: string; term: string }>((tie) => {
    const group = (...openers: string[]) =>
      fc.tuple(fc.constantFrom(...openers), tie('pattern')).map(([opener, inner]) => `${opener}${inner})`);
    const sequence = fc.array(tie('term'), { maxLength: 3 }).map((terms) => terms.join(''));
    return {
      pattern: fc.array(sequence, { minLength: 1, maxLength: 2 }).map((branches) => branches.join('|')),
      term: fc.oneof(
        { maxDepth: 2 },
        { weight: 3, arbitrary: fc.tuple(char, repeat).map((parts) => parts.join('')) },
        fc.constantFrom('^', '$', '\\b'),
        fc.tuple(group('(', '(?:'), repeat).map((parts) => parts.join('')),
        group('(?=', '(?!', '(?<=', '(?<!'),
      ),
    };
  });
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '1', ' ', '.', '\n', '😀'), maxLength: 6 });
  await fc.assert(
    fc.property(pattern, fc.array(text, { minLength: 5 }), (inner, values) => {
      for (const source of [`^(?:${inner})$`, `^[^]*?(?:${inner})`]) {
        const native = new RegExp(source, 'u');
        const ours = source.startsWith('^[^]') ? inner : source;
        expect(values.map((value) => matches(ours, value))).toEqual(
          values.map((value) => native.test(value)),
        );
      }
    }),
    { seed: 1, numRuns: 2_000 },
  );
});
