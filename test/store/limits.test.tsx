// @vitest-environment jsdom
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { describe, expect, it } from 'vitest';
import { basicDefinition } from 'use-a2ui/core';
import {
  buildBinding,
  buildCall,
  buildColumn,
  buildFormatString,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import { createRecordingStore, renderSurface } from '../support/surface';
import { getSurfaceSource } from '../../src/store/internals';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');
const createArray = <T,>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));
const nestValue = (depth: number, wrap: (inner: any) => unknown, core: unknown = 'x') =>
  createArray(depth, () => 0).reduce(wrap, core);
const getPartId = (index: number) => (index ? `part${index}` : 'part');

/** The oversized input arrives in a surface that is already rendered. */
function expectLimitError(limit: string, messages: unknown[], limits = {}) {
  const { process, errors, getRenderedText, store } = renderSurface(
    [
      buildCreateSurface(),
      buildUpdateComponents(
        buildColumn('root', ['title', 'part']),
        buildText('title', buildBinding('/title')),
      ),
      buildUpdateDataModel({ title: 'before' }),
    ],
    { limits },
  );
  process(...messages);
  expect(errors[0]).toMatchObject({ message: expect.stringContaining(`limits.${limit}`), severity: 'error' });
  process(buildUpdateDataModel('after', '/title'));
  expect(getRenderedText()).toBe('after');
  expect(store.getState().surfaceIds).toEqual(['s']);
}

describe('when a limit is exceeded, only that part is rejected', () => {
  it('a huge message', () =>
    expectLimitError('maxMessageBytes', [buildUpdateDataModel('x'.repeat(9e6), '/big')]));
  it('deep JSON', () =>
    expectLimitError('maxJsonDepth', [
      buildUpdateDataModel(
        nestValue(100_000, (inner) => [inner]),
        '/deep',
      ),
    ]));
  it('a deep path', () => expectLimitError('maxJsonDepth', [buildUpdateDataModel(1, '/a'.repeat(100_000))]));
  it('a large array index', () =>
    expectLimitError('maxArrayIndex', [buildUpdateDataModel(1, '/list/900000000')]));
  it('long text', () =>
    expectLimitError('maxTextLength', [buildUpdateComponents(buildText('part', 'x'.repeat(200_001)))]));
  it('too many surfaces', () =>
    expectLimitError('maxSurfaces', [createMessageBuilders('more').buildCreateSurface()], {
      maxSurfaces: 1,
    }));
  it('too many components', () =>
    expectLimitError('maxComponents', [
      buildUpdateComponents(...createArray(20_001, (index) => buildText(getPartId(index), 'x'))),
    ]));

  it('an object that contains itself', () => {
    const loop: any = {};
    expectLimitError('maxJsonDepth', [buildUpdateDataModel(Object.assign(loop, { loop }), '/loop')]);
  });

  it('deep nesting', () => {
    expectLimitError('maxDepth', [
      buildUpdateComponents(
        ...createArray(5000, (index) => buildColumn(getPartId(index), [getPartId(index + 1)])),
        buildText(getPartId(5000), 'x'),
      ),
    ]);
  });

  it('a tree that doubles at each level', () => {
    const levels = createArray(40, (index) =>
      buildColumn(getPartId(index), [getPartId(index + 1), getPartId(index + 1)]),
    );
    expectLimitError('maxNodes', [buildUpdateComponents(...levels, buildText(getPartId(40), 'x'))]);
  });

  it('components that all contain each other', () => {
    expectLimitError('maxNodes', [
      buildUpdateComponents(
        ...createArray(20, (index) => buildColumn(getPartId(index), createArray(20, getPartId))),
      ),
    ]);
  });

  it('templates within templates', () => {
    const levels = createArray(4, (index) =>
      buildTemplateColumn(getPartId(index), '/rows', getPartId(index + 1)),
    );
    expectLimitError('maxNodes', [
      buildUpdateComponents(...levels, buildText(getPartId(4), 'x')),
      buildUpdateDataModel(createArray(100, Number), '/rows'),
    ]);
  });

  it('a long list', () => {
    expectLimitError('maxTemplateItems', [
      buildUpdateComponents(buildTemplateColumn('part', '/rows', 'row'), buildText('row', 'x')),
      buildUpdateDataModel(createArray(20_001, Number), '/rows'),
    ]);
  });

  it('deep calls, written either way', () => {
    expectLimitError('maxExpressionDepth', [
      buildUpdateComponents(
        buildText(
          'part',
          nestValue(40, (value) => buildCall('not', { value }), true),
        ),
      ),
    ]);
    expectLimitError('maxExpressionDepth', [
      buildUpdateComponents(buildText('part', buildFormatString('${'.repeat(50_000)))),
    ]);
  });

  it('a template that calls itself, or doubles', () => {
    const twice = (path: string) => `\${formatString(value: ${path})}`.repeat(2);
    const start = buildUpdateComponents(buildText('part', buildFormatString(twice('/t/0'))));
    expectLimitError('maxExpressionDepth', [start, buildUpdateDataModel([twice('/t/0')], '/t')]);
    expectLimitError('maxEvaluationSteps', [
      start,
      buildUpdateDataModel(
        createArray(28, (index) => twice(`/t/${index + 1}`)),
        '/t',
      ),
    ]);
  });
});

describe('a rejected part', () => {
  it('keeps its siblings, and re-evaluates those that ran out of steps', () => {
    const page = [
      buildCreateSurface(),
      buildUpdateComponents(
        buildColumn('root', ['list', 'title']),
        buildTemplateColumn('list', '/rows', 'row'),
        buildText('row', buildBinding('n')),
        buildText('title', buildBinding('/title')),
      ),
      buildUpdateDataModel({ title: 'T', rows: createArray(30, () => ({})) }),
    ];
    expect(renderSurface(page, { limits: { maxNodes: 20 } }).getRenderedText()).toBe('T');
    const { process, getRenderedText } = renderSurface(page, { limits: { maxEvaluationSteps: 20 } });
    process(buildUpdateDataModel([], '/rows'));
    expect(getRenderedText()).toBe('T');
  });

  it('throws nothing, whatever kind of component the steps run out on', () => {
    const value = buildBinding('/value');
    const shared = {
      label: value,
      value,
      weight: value,
      accessibility: { label: value },
      checks: [{ condition: value }],
    };
    const list = Object.keys(basicDefinition.components).map((id) => ({
      id,
      component: id,
      max: 1,
      url: value,
      name: value,
      text: buildFormatString('${/value}'),
      ...shared,
    }));
    const { errors, container } = renderSurface(
      [
        buildCreateSurface(),
        buildUpdateComponents(
          buildColumn(
            'root',
            list.map(({ id }) => id),
          ),
          ...list,
        ),
        buildUpdateDataModel({ value: 'typed' }),
      ],
      { limits: { maxEvaluationSteps: 0 } },
    );
    expect(errors.map(({ code }) => code)).not.toContain('INTERNAL_ERROR');
    expect(container.querySelector('input')!.value).toBe('typed');
  });

  it('is rendered once it fits', () => {
    const { process, getRenderedText } = renderSurface(
      [
        buildCreateSurface(),
        buildUpdateComponents(
          buildTemplateColumn('root', '/rows', 'row'),
          buildTemplateColumn('row', '.', 'cell'),
          buildText('cell', buildBinding('.')),
        ),
        buildUpdateDataModel({ rows: [createArray(20, String)] }),
      ],
      { limits: { maxNodes: 10 } },
      { fallback: '!' },
    );
    expect(getRenderedText()).toBe('!');
    process(buildUpdateDataModel(['a', 'b'], '/rows/0'));
    expect(getRenderedText()).toBe('ab');
  });
});

describe('deleted surfaces', () => {
  it('retain no state', async () => {
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    const { store } = createRecordingStore();
    const traces = createArray(1000, (index) => {
      const surface = createMessageBuilders(`s${index}`);
      const messages = [
        surface.buildCreateSurface(),
        surface.buildUpdateComponents(
          buildTemplateColumn('root', '/rows', 'row'),
          buildText('row', buildBinding('n')),
        ),
        surface.buildUpdateDataModel({ rows: [{ n: 1 }] }),
      ];
      if (index % 2) store.sync(`key${index}`, messages);
      else store.process(messages);
      const held = [store.getData(`s${index}`), getSurfaceSource(store).getView(`s${index}`), messages[2]];
      store.process(surface.buildDeleteSurface());
      return held.map((value) => new WeakRef(value as object));
    });
    await new Promise((resolve) => setTimeout(resolve));
    collect();
    expect(traces.flat().filter((trace) => trace.deref()).length).toBeLessThan(5);
    expect(JSON.stringify(store.getState())).toBe('{"surfaceIds":[],"surfaces":{}}');
  });
});
