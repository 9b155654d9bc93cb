import { afterEach, expect, test, vi } from 'vitest';
import { runFunction } from './run-function';

afterEach(() => vi.unstubAllGlobals());

test.each([
  ['required', {}, [0, false, ' a', {}, ['a']], [undefined, null, '', ' \t\n', '\u3000', []]],
  ['length', { min: 2, max: 3 }, ['ab', 'abc', [1, 2], 123], [undefined, 'a', 'abcd', [1]]],
  ['length', { max: 3 }, [undefined, null, ''], ['abcd']],
  ['numeric', { min: 0, max: 5 }, [0, 5], [undefined, -1, 5.1]],
  [
    'email',
    {},
    [
      'a.b+c@mail.example.org',
      "o'brien@example.com",
      'josé@bücher.de',
      '用户@例子.广告',
      'a@b.xn--p1ai',
      'a@b.org ',
    ],
    [
      '',
      'a@b',
      'a@b.c',
      'a b@c.org',
      'a@b..com',
      '.a@b.com',
      'a..b@c.com',
      'a@-b.com',
      'a@b@c.com',
      'a@b.com.',
    ],
  ],
] as const)('%s with %j', (name, args, validValues, invalidValues) => {
  for (const value of validValues) expect(runFunction(name, { ...args, value })).toEqual({ valid: true });
  for (const value of invalidValues)
    expect(runFunction(name, { ...args, value })).toMatchObject({
      valid: false,
      message: expect.any(String),
    });
});

test('a range error names the range', () => {
  expect(runFunction('numeric', { value: 11, min: 1, max: 10 }).message).toBe(
    'The value must be between 1 and 10.',
  );
  expect(runFunction('length', { value: 'a', min: 4, max: 4 }).message).toBe('The length must be 4.');
  expect(runFunction('length', { value: 'a', min: 4 }).message).toBe('Minimum length is 4.');
});

test('openUrl opens only link schemes, with no opener or referrer', () => {
  const open = vi.fn();
  vi.stubGlobal('open', open);
  for (const url of ['javascript:alert(1)', ' JaVa\nScript:1', 'data:text/html,a', '/relative', '']) {
    expect(() => runFunction('openUrl', { url })).toThrow('http, https, mailto or tel');
  }
  runFunction('openUrl', { url: 'https://example.com' });
  expect(open.mock.calls).toEqual([['https://example.com/', '_blank', 'noopener,noreferrer']]);
});
