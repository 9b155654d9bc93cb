// @vitest-environment jsdom
import { fireEvent, screen } from '@testing-library/react';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseLocaleNumber } from '../../src/basic/forms/locale-number';
import { buildButton, buildText, buildUpdateComponents, buildUpdateDataModel } from './messages';
import { renderSurface } from './render-surface';

const value = { path: '/v' };
const getInput = () => screen.getByLabelText<HTMLInputElement>('Field');
const getError = () => screen.queryByRole('alert')?.textContent;
const setInputValue = (text: string) => fireEvent.change(getInput(), { target: { value: text } });

/** Renders one field, and a Button that sends its value. */
function renderForm(component: string, props: object, v: unknown, options?: object) {
  const action = { event: { name: 'submit', context: { v: value } } };
  const form = renderSurface(
    [
      { component: 'Column', children: ['field', 'submit'] },
      { id: 'field', component, label: 'Field', value, ...props },
      ...buildButton('submit', 'Submit', { action }),
    ],
    { v },
    options,
  );
  return { ...form, submit: () => form.user.click(screen.getByRole('button')) };
}

describe('a number TextField', () => {
  const renderNumberForm = (v: unknown, locale?: string) =>
    renderForm('TextField', { variant: 'number' }, v, { locale });

  test.each([
    ['en-US', '-0.50', '-0.50'],
    ['en-US', '1.', '1'],
    ['en-US', '.5', '0.5'],
    ['en-US', '007', '007'],
    ['en-US', '1,234,567.8', '1234567.8'],
    ['en-US', '12345678901234567890', '12345678901234567890'],
    ['en-IN', '12,34,567', '1234567'],
    ['de-DE', '12,50', '12.50'],
    ['de-DE', '1.500', '1500'],
    ['de-CH', "1'500.5", '1500.5'],
    ['fr-FR', '1 500,5', '1500.5'],
    ['sv-SE', '−3,5', '-3.5'],
    ['ar-EG', '١٬٢٣٤٫٥', '1234.5'],
    ['ja-JP', '－１２．５', '-12.5'],
  ])('in %s, keeps %s on screen and sends %s', async (locale, typed, expected) => {
    const { user, submit, contexts } = renderNumberForm('', locale);
    await user.type(getInput(), typed);
    await submit();
    expect([getInput().value, contexts]).toEqual([typed, [{ v: expected }]]);
  });

  test.each([
    ['en-US', 'twelve', '1,234.5'],
    ['en-US', '1.2.3--', '1,234.5'],
    ['en-US', '12,50', '1,234.5'],
    ['en-US', '1e999', '1,234.5'],
    ['de-DE', '0.500', '1.234,5'],
  ])('in %s, %s is an error that blocks the action', async (locale, typed, example) => {
    const { user, submit, actions } = renderNumberForm('', locale);
    await user.type(getInput(), typed);
    expect(getError()).toBeUndefined();
    await submit();
    expect([getInput().value, getError(), actions]).toEqual([
      typed,
      `Enter a number, such as ${example}.`,
      [],
    ]);
  });

  test("displays the agent's value in the locale, replacing the user's text", async () => {
    const { user, send } = renderNumberForm(1.5, 'de-DE');
    expect(getInput().value).toBe('1,5');
    await user.type(getInput(), 'x');
    send(buildUpdateDataModel(2.25, '/v'));
    expect(getInput().value).toBe('2,25');
    send(buildUpdateDataModel('', '/v'));
    expect(getInput().value).toBe('');
  });

  test('keeps invalid text when it is reparented', async () => {
    const { user, send } = renderNumberForm('');
    await user.type(getInput(), '1.2.');
    send(buildUpdateComponents({ id: 'root', component: 'Card', child: 'field' }));
    expect(getInput().value).toBe('1.2.');
  });

  test('reads what Intl.NumberFormat prints', async () => {
    const locale = fc.constantFrom(
      ...'en-US de-DE fr-FR de-CH en-IN es-ES pt-BR ar-EG fa-IR he-IL bn-BD sv-SE my-MM'.split(' '),
    );
    await fc.assert(
      fc.property(locale, fc.integer(), (tag, cents) => {
        expect(Number(parseLocaleNumber((cents / 100).toLocaleString(tag), tag))).toBe(cents / 100);
      }),
      { seed: 1, numRuns: 300 },
    );
  });
});

describe('Slider', () => {
  const getLabel = () => document.querySelector('[data-a2ui-part=value]')!.textContent;

  test('writes a number, and displays it in the locale', () => {
    const { getData } = renderForm('Slider', { min: 10, max: 5000 }, 20, { locale: 'de-DE' });
    setInputValue('3500');
    expect([getData('/v'), getLabel(), getInput().min, getInput().max]).toEqual([
      3500,
      '3.500',
      '10',
      '5000',
    ]);
  });

  test.each([
    [{ max: 100, steps: 4 }, 0, '25'],
    [{ max: 100 }, 0, '1'],
    [{ min: 1, max: 3 }, 1, '1'],
    [{ max: 1 }, 0, '0.01'],
    [{ max: 5 }, 2.5, '0.01'],
    [{ max: 100, steps: 0 }, 0, '1'],
  ])('%j at %d has the step %s', (props, v, step) => {
    renderForm('Slider', props, v);
    expect(getInput().step).toBe(step);
  });

  test('without a value, displays and sends its minimum', async () => {
    const { submit, contexts } = renderForm('Slider', { min: 10, max: 50 }, undefined);
    expect([getLabel(), getInput().value]).toEqual(['10', '10']);
    await submit();
    expect(contexts).toEqual([{ v: 10 }]);
  });

  test('without a value, accepts the data that arrives later', () => {
    const { send } = renderForm('Slider', { min: 10, max: 50 }, undefined);
    send(buildUpdateDataModel({ v: 30 }));
    expect(getLabel()).toBe('30');
  });

  test('a value that is out of range is displayed, and is an error', async () => {
    const { submit, actions, getData } = renderForm('Slider', { min: 10, max: 50 }, 80);
    await submit();
    expect([getLabel(), getInput().value, actions]).toEqual(['80', '80', []]);
    expect(getError()).toContain('from 10 to 50');
    setInputValue('79');
    expect([getData('/v'), getError()]).toEqual([50, undefined]);
  });
});

describe('DateTimeInput', () => {
  const DATE = { enableDate: true };
  const TIME = { enableTime: true };
  const BOTH = { ...DATE, ...TIME };
  const NEW_YORK = 'America/New_York';

  // prettier-ignore
  test.each([
    [{}, undefined, '18:45', '18:45', '09:05', '09:05'],
    [{}, undefined, '2027-03-09', '2027-03-09', '2027-04-01', '2027-04-01'],
    [{}, undefined, '2027-03-09T14:30', '2027-03-09T14:30', '2027-03-09T15:00', '2027-03-09T15:00'],
    [BOTH, undefined, '', '', '2027-04-01T09:05', '2027-04-01T09:05:00'],
    [BOTH, undefined, '2027-03-15T09:00:00-07:00', '2027-03-15T09:00', '2027-03-15T09:30', '2027-03-15T09:30:00-07:00'],
    [DATE, undefined, '2027-03-09T14:30:15+09:00', '2027-03-09', '2027-04-01', '2027-04-01T14:30:15+09:00'],
    [TIME, undefined, '2027-03-09T14:30:15.5Z', '14:30', '09:05', '2027-03-09T09:05:15.5Z'],
    [TIME, NEW_YORK, '2027-03-16T02:00:00Z', '22:00', '09:00', '2027-03-15T13:00:00Z'],
    [BOTH, NEW_YORK, '2027-03-15T18:00:00Z', '2027-03-15T14:00', '2027-03-15T14:30', '2027-03-15T18:30:00Z'],
    [DATE, NEW_YORK, '2027-03-10T02:00:00Z', '2027-03-09', '2027-04-01', '2027-04-02T01:00:00Z'],
    [DATE, 'America/Havana', '2027-03-10T05:00:00Z', '2027-03-10', '2027-03-14', '2027-03-14T05:00:00Z'],
    [DATE, NEW_YORK, '02:00Z', '', '2027-04-01', '2027-04-01T06:00:00Z'],
    [BOTH, NEW_YORK, '2027-03-15T18:00', '2027-03-15T18:00', '2027-03-15T18:30', '2027-03-15T18:30'],
  ])('%j in %s displays %j as %j, and %j writes %j', (props, timeZone, v, displayed, typed, expected) => {
    const { getData } = renderForm('DateTimeInput', props, v, { timeZone });
    expect(getInput().value).toBe(displayed);
    // Browsers report an empty value while a segment is being replaced.
    setInputValue('');
    setInputValue(typed);
    expect([getData('/v'), getInput().value]).toEqual([expected, typed]);
  });

  test('displays the same time as formatDate', async () => {
    const format = "yyyy-MM-dd'T'HH:mm";
    const { send } = renderSurface(
      [
        { component: 'Column', children: ['field', 'text'] },
        { id: 'field', component: 'DateTimeInput', label: 'Field', value, ...BOTH },
        buildText('text', { call: 'formatDate', args: { value, format } }),
      ],
      {},
      { timeZone: 'Australia/Lord_Howe' },
    );
    const instant = fc.date({ min: new Date('1990'), max: new Date('2090'), noInvalidDate: true });
    await fc.assert(
      fc.property(instant, (date) => {
        send(buildUpdateDataModel(date.toISOString(), '/v'));
        expect(getInput().value).toBe(document.querySelector('[data-a2ui=Text]')!.textContent);
      }),
      { seed: 1, numRuns: 50 },
    );
  });

  test('a time that daylight saving skips stays on screen as an error, so that typing can continue', () => {
    const { getData } = renderForm('DateTimeInput', BOTH, '2027-03-14T15:00:00Z', { timeZone: NEW_YORK });
    setInputValue('2027-03-14T02:30');
    fireEvent.blur(getInput());
    expect([getInput().value, getData('/v')]).toEqual(['2027-03-14T02:30', '']);
    expect(getError()).toBe('Enter a complete, valid date and time.');
    setInputValue('2027-03-14T14:30');
    expect([getData('/v'), getError()]).toEqual(['2027-03-14T18:30:00Z', undefined]);
  });

  test.each(['tomorrow', '2027-02-31', '06/01/2027', '07:00 PM', '2027-03-09T25:00'])(
    'the bound value %j blocks the action until it is replaced',
    async (v) => {
      const { getData, submit, actions } = renderForm('DateTimeInput', BOTH, v);
      await submit();
      expect([getInput().value, getError(), actions]).toEqual([
        '',
        'Enter a complete, valid date and time.',
        [],
      ]);
      setInputValue('2027-03-09T19:00');
      await submit();
      expect([getData('/v'), actions.length]).toEqual(['2027-03-09T19:00:00', 1]);
    },
  );

  test('a bound without a time includes its whole day', () => {
    renderForm('DateTimeInput', { ...BOTH, min: '2027-03-01', max: '2027-03-31' }, '');
    expect([getInput().min, getInput().max]).toEqual(['2027-03-01T00:00', '2027-03-31T23:59']);
  });

  test('a date that is out of range stays on screen, with an error that names the range', async () => {
    const { getData, submit, actions } = renderForm(
      'DateTimeInput',
      { min: '2027-03-01', max: '2027-03-31' },
      '2027-03-09',
    );
    setInputValue('2027-04-09');
    await submit();
    expect([getInput().value, getData('/v'), actions]).toEqual(['2027-04-09', '', []]);
    expect(getError()).toContain('from Mar 1, 2027 to Mar 31, 2027');
    setInputValue('2027-03-10');
    expect([getError(), getData('/v')]).toEqual([undefined, '2027-03-10']);
  });

  test.each([
    ['23:00', '23:00'],
    ['12:00', ''],
  ])('with a range that spans midnight, %s writes %j', (typed, expected) => {
    const { getData } = renderForm('DateTimeInput', { ...TIME, min: '22:00', max: '02:00' }, '01:00');
    setInputValue(typed);
    expect(getData('/v')).toBe(expected);
  });
});
