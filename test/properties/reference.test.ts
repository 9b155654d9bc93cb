// @vitest-environment jsdom
import { DataContext, MessageProcessor } from '@a2ui/web_core';
import { basicCatalog as basicV1 } from '@a2ui/web_core/catalogs/basic/v1';
import { basicCatalog as basicV09 } from '@a2ui/web_core/v0_9/basic_catalog';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { basicDefinition, createA2uiStore, defineCatalog, prop } from 'use-a2ui/core';
import { getSurfaceSource } from '../../src/store/internals';

const key = fc.constantFrom('a', 'b', 'x/y');
const pointer = fc
  .array(fc.constantFrom('a', 'b', 'x~1y', '0', '1', '3'), { maxLength: 3 })
  .map((segments) => `/${segments.join('/')}`);
const { json } = fc.letrec<{ json: unknown }>((tie) => ({
  json: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(null, true, false, 0, 1.5, '', 'text', '${/a}'),
    fc.array(tie('json'), { maxLength: 3 }),
    fc.dictionary(key, tie('json'), { noNullPrototype: true }),
  ),
}));
const asJson = (value: unknown) => JSON.parse(JSON.stringify(value ?? null));

describe.each([
  ['v0.9', basicV09, 'path', 'call'],
  ['1.0', basicV1, '@path', '@call'],
] as const)('%s gives what the reference gives', (version, theirCatalog, pathKey, callKey) => {
  const catalogs = [
    defineCatalog({
      id: 'probe',
      extends: basicDefinition,
      components: { Probe: { props: { result: prop.value() } } },
    }),
  ];

  function openBoth() {
    const errors: unknown[] = [];
    const ours = createA2uiStore({ catalogs, onError: (error) => errors.push(error) });
    const theirs = new MessageProcessor([theirCatalog as any]);
    const create = { version, createSurface: { surfaceId: 's', catalogId: theirCatalog.id } };
    ours.process(create);
    theirs.processMessages([create] as any);
    const surface = theirs.model.getSurface('s')!;
    return {
      ours,
      surface,
      errors,
      /** Returns whether each implementation rejected it. */
      write(fields: object) {
        const message = asJson({ version, updateDataModel: { surfaceId: 's', ...fields } });
        const before = errors.length;
        ours.process(message);
        try {
          theirs.processMessages([asJson(message)]);
          return [errors.length > before, false];
        } catch {
          return [errors.length > before, true];
        }
      },
    };
  }

  test('for the data model', async () => {
    const model = fc.dictionary(key, json, { noNullPrototype: true });
    const write = fc.oneof(fc.record({ value: model }), {
      weight: 5,
      arbitrary: fc.record({
        path: pointer.filter((path) => path !== '/'),
        value: fc.option(json, { nil: undefined }),
      }),
    });
    await fc.assert(
      fc.property(fc.array(write, { maxLength: 8 }), (writes) => {
        const { ours, surface, write } = openBoth();
        for (const fields of writes) {
          const [weRefused, theyRefused] = write(fields);
          // Deleting what cannot be there changes nothing, with or without an error.
          if (fields.value != null) expect(weRefused).toBe(theyRefused);
          expect(asJson(ours.getData('s'))).toEqual(asJson(surface.dataModel.get('/')));
        }
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  test('for bindings and functions, as the data changes', async () => {
    const bound = (path: string) => fc.constant({ [pathKey]: path });
    const call = (name: string, args: Record<string, fc.Arbitrary<unknown>>) =>
      fc.record(args).map((values) => ({ [callKey]: name, args: values }));
    const maybe = <T>(value: fc.Arbitrary<T>) => fc.option(value, { nil: undefined });
    const amount = fc.oneof(
      fc.integer({ min: -2, max: 3 }),
      fc.integer().map((n) => n / 1000),
    );
    const word = fc.constantFrom('', ' ', 'ab', 'a@b.co', 'Ünï 😀', '12');
    const date = fc
      .tuple(
        fc.date({ min: new Date(0), max: new Date(4e12), noInvalidDate: true }),
        fc.constantFrom('Z', '+05:30', '-08:00', ''),
      )
      .map(([instant, zone]) => instant.toISOString().replace('Z', zone));
    const model = fc.record({ n: amount, s: word, d: date, b: fc.boolean(), any: json });
    const digits = { decimals: maybe(fc.nat(4)), grouping: maybe(fc.boolean()) };
    const joined = (separator: string, ...parts: string[]) =>
      fc.array(fc.constantFrom(...parts), { maxLength: 5 }).map((chosen) => chosen.join(separator));

    const { number, text, truth } = fc.letrec<{ number: unknown; text: unknown; truth: unknown }>((tie) => ({
      number: fc.oneof(amount, bound('/n'), bound('n')),
      text: fc.oneof(
        { maxDepth: 2 },
        word,
        bound('/s'),
        call('formatNumber', { value: tie('number'), ...digits }),
        call('formatCurrency', { value: tie('number'), currency: fc.constantFrom('USD', 'eur'), ...digits }),
        call('pluralize', {
          value: tie('number'),
          zero: maybe(word),
          one: maybe(word),
          two: maybe(word),
          other: tie('text'),
        }),
        call('formatDate', {
          value: bound('/d'),
          format: joined(' ', ...'yyyy yy MMMM MMM MM M EEEE E dd d HH H hh h mm ss a'.split(' ')),
        }),
        call('formatString', {
          value: joined(
            '',
            'a ',
            '${/n}',
            '${s}',
            '${/any}',
            '${/any/a}',
            '${/none}',
            '\\${/s}',
            "${'q'}",
            '${formatNumber(value: ${/n}, decimals: 1)}',
          ),
        }),
      ),
      truth: fc.oneof(
        { maxDepth: 2 },
        bound('/b'),
        call('required', { value: fc.oneof(tie('text'), tie('number'), bound('/any')) }),
        call('length', { value: tie('text'), min: fc.nat(3), max: maybe(fc.nat(8)) }),
        call('numeric', { value: tie('number'), min: maybe(amount), max: amount }),
        call('email', { value: tie('text') }),
        call('regex', { value: tie('text'), pattern: fc.constantFrom('^\\d+$', 'b', '^.{0,5}$') }),
        call('not', { value: tie('truth') }),
        ...['and', 'or'].map((name) =>
          call(name, { values: fc.array(tie('truth'), { minLength: 2, maxLength: 3 }) }),
        ),
      ),
    }));

    await fc.assert(
      fc.property(
        fc.oneof(number, text, text, truth, truth),
        fc.array(model, { minLength: 1, maxLength: 3 }),
        (written, models) => {
          const result = asJson(written);
          const { ours, surface, write, errors } = openBoth();
          ours.process({
            version,
            updateComponents: { surfaceId: 's', components: [{ id: 'root', component: 'Probe', result }] },
          });
          for (const value of models) {
            write({ value });
            const actual: any = getSurfaceSource(ours).getView('s')!.snapshot.root.getSnapshot().props.result;
            const expected: any = new DataContext(surface, '/').resolveDynamicValue(result);
            // v0.9's validators return only a boolean, and the specification leaves the wording of messages open.
            expect(actual?.valid ?? actual).toEqual(expected?.valid ?? expected);
          }
          expect(errors).toEqual([]);
        },
      ),
      { seed: 1, numRuns: 300 },
    );
  });
});
