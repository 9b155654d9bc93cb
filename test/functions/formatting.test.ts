import { expect, test } from 'vitest';
import { runFunction } from './run-function';

const AFTERNOON = '2027-01-01T15:04:05.678+02:00';

test.each([
  [AFTERNOON, "EEE, MMM d 'at' h:mm a", {}, 'Fri, Jan 1 at 3:04 PM'],
  [AFTERNOON, "EEEE MMMM dd yy hh 'o''clock' ''", {}, "Friday January 01 27 03 o'clock '"],
  [AFTERNOON, "yyyy-MM-dd'T'HH:mm:ss.SSSXXX", {}, AFTERNOON],
  [AFTERNOON, 'dddd, DD/MM/YYYY', {}, 'Friday, 01/01/2027'],
  [AFTERNOON, 'ISO', {}, '2027-01-01T13:04:05.678Z'],
  [AFTERNOON, '', {}, '2027-01-01'],
  [AFTERNOON, 'd H:mm', { timeZone: 'Pacific/Auckland' }, '2 2:04'],
  [AFTERNOON, 'H:mm XXX', { timeZone: 'America/St_Johns' }, '9:34 -03:30'],
  [AFTERNOON, 'H:mm', { timeZone: 'UTC' }, '13:04'],
  [AFTERNOON, 'd MMMM', { locale: 'pl' }, '1 stycznia'],
  [AFTERNOON, 'MMMM', { locale: 'pl' }, 'styczeń'],
  [AFTERNOON, 'MMMd日', { locale: 'ja' }, '1月1日'],
  ['2027-01-01', 'MMM d', { timeZone: 'America/Los_Angeles' }, 'Jan 1'],
  ['2027-01-01 00:30', 'h:mm a', { timeZone: 'Asia/Tokyo' }, '12:30 AM'],
  [86_400_000, 'yyyy-MM-dd H', {}, '1970-01-02 0'],
  [0, 'yyyy-MM-dd H', { timeZone: 'Asia/Tokyo' }, '1970-01-01 9'],
])('formatDate(%s, %s) with %j', (value, format, context, expected) => {
  expect(runFunction('formatDate', { value, format }, context)).toBe(expected);
});

test.each([undefined, null, '', '2027-02-30', '2027-13-01', '15:04', 'soon', 1e20, {}])(
  '%j is no date',
  (value) => {
    expect(runFunction('formatDate', { value, format: 'EEE' }, { timeZone: 'Europe/Paris' })).toBe('');
  },
);

test.each([
  ['formatNumber', { value: 1234.56789 }, 'en-US', '1,234.568'],
  ['formatNumber', { value: 1234.5, decimals: 2, grouping: false }, 'de', '1234,50'],
  ['formatNumber', {}, 'en-US', ''],
  ['formatCurrency', { value: 1234.5, currency: 'usd' }, 'en-US', '$1,234.50'],
  ['formatCurrency', { value: 1234, currency: 'JPY' }, 'en-US', '¥1,234'],
  ['formatCurrency', { value: 1.5, currency: 'KWD' }, 'en-US', 'KWD\u00a01.500'],
  ['formatCurrency', { value: 5, currency: 'coins$&' }, 'en-US', 'COINS$&\u00a05.00'],
  ['formatCurrency', { value: 5, currency: '' }, 'en-US', '5.00'],
  ['pluralize', { value: 0, zero: 'none', other: 'many' }, 'en-US', 'none'],
  ['pluralize', { value: 1, one: '', other: 's' }, 'en-US', ''],
  ['pluralize', { value: 3, few: 'pliki', other: 'plików' }, 'pl', 'pliki'],
  ['pluralize', { one: 'item', other: 'items' }, 'en-US', 'items'],
] as const)('%s(%j) in %s', (name, args, locale, expected) => {
  expect(runFunction(name, args, { locale })).toBe(expected);
});

test('formatDate formats a time with no date, without time zone conversion', () => {
  expect(
    runFunction('formatDate', { value: '18:45', format: "h:mm a 'daily'" }, { timeZone: 'Asia/Tokyo' }),
  ).toBe('6:45 PM daily');
});

test('impossible decimals are an error', () => {
  expect(() => runFunction('formatNumber', { value: 1, decimals: -1 })).toThrow('between 0 and 20');
});
