// @vitest-environment jsdom
import { act, cleanup } from '@testing-library/react';
import * as fc from 'fast-check';
import { expect, it } from 'vitest';
import { getSurfaceSource } from '../../src/store/internals';
import {
  buildBinding,
  buildButton,
  buildColumn,
  buildTextField,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import { clickButton, getInputs, renderSurface, enterText, getInputValues } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');
const page = buildUpdateComponents(
  buildColumn('root', ['list', 'send']),
  buildTemplateColumn('list', '/rows', 'row'),
  buildColumn('row', ['name', 'note']),
  buildText('name', buildBinding('name')),
  buildTextField('note', 'note'),
  ...buildButton('send', { rows: buildBinding('/rows') }),
);

const names = fc.shuffledSubarray([...Array(40).keys()].map((index) => `n${index};`));
const step = fc.oneof(
  fc.record({ resend: names, asSnapshot: fc.boolean() }),
  fc.record({ typeIn: fc.nat() }),
  fc.record({ tag: fc.nat() }),
  fc.constant({ send: true }),
);

it('never applies an edit to another row, and shows what the store holds', async () => {
  await fc.assert(
    fc.property(fc.boolean(), names, fc.array(step, { maxLength: 8 }), (withIds, first, steps: any[]) => {
      const model = (order: string[]) =>
        buildUpdateDataModel({
          rows: order.map((name) => ({ ...(withIds && { id: name }), name, note: '' })),
        });
      const { store, process, sync, errors, getRenderedText } = renderSurface([
        buildCreateSurface(),
        page,
        model(first),
      ]);
      const rows = () => store.getData('s', '/rows') as any[];
      for (const { resend, asSnapshot, typeIn, tag, send } of steps) {
        const index = (typeIn ?? tag) % rows().length;
        if (resend) (asSnapshot ? sync : process)(model(resend));
        else if (send) clickButton('send');
        else if (!rows().length) continue;
        else if (tag === undefined) enterText(getInputs('note')[index], rows()[index].name);
        else
          act(() =>
            (getSurfaceSource(store) as any).batch(() =>
              [1, 2].forEach((n) => store.process(buildUpdateDataModel(n, `/rows/${index}/tag${n}`))),
            ),
          );

        expect(rows().filter(({ name, note }) => note && note !== name)).toEqual([]);
        expect(getInputValues('note')).toEqual(rows().map(({ note }) => note));
        expect(getRenderedText()).toBe(
          `${rows()
            .map(({ name }) => `${name}note`)
            .join('')}send`,
        );
      }
      expect(errors).toEqual([]);
      cleanup();
    }),
    { seed: 11, numRuns: 40 },
  );
});
