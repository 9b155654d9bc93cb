import { describe, expect, it, vi } from 'vitest';
import { basicDefinition, createA2uiStore, reduce } from 'use-a2ui/core';
import { buildColumn, createMessageBuilders, buildText } from '../support/messages';
import { createRecordingStore } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel, buildDeleteSurface } =
  createMessageBuilders('s');
const config = { catalogs: [basicDefinition] };
const reduceMessages = (messages: unknown[], state?: any) =>
  messages.reduce((current, message) => reduce(current, message, config).state, state);

describe('reduce', () => {
  it('leaves the earlier state as it was', () => {
    const before = reduceMessages([
      buildCreateSurface(),
      buildUpdateComponents(buildText('root', 'one')),
      buildUpdateDataModel({ list: [1, 2] }),
    ]);
    const copy = JSON.stringify(before);
    const getDataAfter = reduceMessages(
      [
        buildUpdateComponents(buildText('root', 'two'), buildText('more', 'x')),
        buildUpdateDataModel(9, '/list/0'),
      ],
      before,
    );
    expect(JSON.stringify(before)).toBe(copy);
    expect(before.surfaces.get('s').components.get('more')).toBeUndefined();
    expect(getDataAfter.surfaces.get('s').data).toEqual({ list: [9, 2] });
  });

  it('keeps the identity of what is sent again unchanged', () => {
    const model = () => ({ rows: [{ a: 1 }, { a: 2 }], title: { text: 'x' } });
    const before = reduceMessages([
      buildCreateSurface(),
      buildUpdateComponents(buildText('root', 'one')),
      buildUpdateDataModel(model()),
    ]);
    expect(
      reduceMessages(
        [buildUpdateComponents(buildText('root', 'one')), buildUpdateDataModel(model())],
        before,
      ),
    ).toBe(before);

    const [was, now] = [
      before,
      reduceMessages([buildUpdateDataModel({ ...model(), rows: [{ a: 1 }, { a: 3 }] })], before),
    ].map((state) => state.surfaces.get('s').data);
    expect(now.title).toBe(was.title);
    expect(now.rows[0]).toBe(was.rows[0]);
    expect(now.rows[1]).toEqual({ a: 3 });
  });

  it('returns errors as effects', () => {
    const state = reduceMessages([buildCreateSurface()]);
    const result = reduce(state, buildUpdateComponents({ component: 'Text' }), config);
    expect(result.state).toBe(state);
    expect(result.effects).toMatchObject([
      { type: 'error', error: { surfaceId: 's', path: '/components/0/id' } },
    ]);
  });
});

describe('data updates', () => {
  const getDataAfter = (version: string, ...writes: [unknown, string][]) => {
    const { store, errors } = createRecordingStore();
    const messages = createMessageBuilders('s', version);
    store.process([
      messages.buildCreateSurface(),
      messages.buildUpdateDataModel({ a: { b: 1 }, list: ['x', 'y'], n: 1 }),
    ]);
    store.process(writes.map((write) => messages.buildUpdateDataModel(...write)));
    return { model: JSON.parse(JSON.stringify(store.getData('s'))), codes: errors.map(({ code }) => code) };
  };

  it('stores null on v0.9, and deletes on 1.0', () => {
    expect(getDataAfter('v0.9', [null, '/a/b']).model.a).toEqual({ b: null });
    expect(getDataAfter('v0.9', [undefined, '/a/b']).model.a).toEqual({});
    expect(getDataAfter('1.0', [null, '/a/b']).model.a).toEqual({});
    expect(getDataAfter('1.0', [null, '/list/0']).model.list).toEqual([null, 'y']);
    expect(getDataAfter('1.0', [null, '/']).model).toEqual({});
  });

  it('replaces, and makes missing parents', () => {
    expect(getDataAfter('v0.9', [{ c: 2 }, '/a'], [1, '/p/0/q~1r']).model).toMatchObject({
      a: { c: 2 },
      p: [{ 'q/r': 1 }],
    });
  });

  it.each(['/n/x', '/list/-', '/list/name', '/__proto__/x', '/a/constructor', '/a/prototype/x'])(
    'rejects a write to %s, and applies the next',
    (path) => {
      const { model, codes } = getDataAfter('v0.9', [5, path], [2, '/n']);
      expect(codes).toEqual(['DATA_ERROR']);
      expect(model).toEqual({ a: { b: 1 }, list: ['x', 'y'], n: 2 });
      expect(({} as any).x).toBeUndefined();
    },
  );

  it('resolves nothing through a prototype', () => {
    const { store } = createRecordingStore();
    store.process(
      `{"updateDataModel":{"surfaceId":"s","value":{"list":[1],"__proto__":{"x":1},"constructor":2}}}`,
    );
    for (const path of ['/__proto__', '/__proto__/x', '/x', '/constructor', '/toString', '/list/length']) {
      expect(store.getData('s', path)).toBeUndefined();
    }
  });

  it('does not take a misnamed value for a deletion', () => {
    const { store, errors } = createRecordingStore();
    store.process([
      buildCreateSurface(),
      buildUpdateDataModel({ a: 1 }),
      { updateDataModel: { surfaceId: 's', data: { a: 2 } } },
    ]);
    expect(store.getData('s')).toEqual({ a: 1 });
    expect(errors[0].message).toContain('"value"');
  });

  it('leaves the state before a batch alone, however often the batch writes to one object', () => {
    const { store } = createRecordingStore();
    store.process([buildCreateSurface(), buildUpdateDataModel({ byId: { a: 1 }, list: [{ n: 1 }] })]);
    const before = store.getData('s');
    store.process([
      buildUpdateDataModel(2, '/byId/b'),
      buildUpdateDataModel(3, '/byId/a'),
      buildUpdateDataModel(2, '/list/0/n'),
      buildUpdateDataModel(3, '/list/0/m'),
    ]);
    expect(before).toEqual({ byId: { a: 1 }, list: [{ n: 1 }] });
    expect(store.getData('s')).toEqual({ byId: { a: 3, b: 2 }, list: [{ n: 2, m: 3 }] });
  });

  it('sees a model that the application changed in place and sent again', () => {
    const { store } = createRecordingStore();
    const model = { rows: [{ n: 1 }] };
    store.process([buildCreateSurface(), buildUpdateDataModel(model)]);
    model.rows[0].n = 2;
    expect(store.getData('s', '/rows/0/n')).toBe(1);
    store.process(buildUpdateDataModel(model));
    expect(store.getData('s', '/rows/0/n')).toBe(2);
  });
});

describe('process', () => {
  const batch = [
    buildCreateSurface(),
    buildUpdateComponents(buildText('root', 'é')),
    buildUpdateDataModel({ a: 1 }),
  ];
  const lines = batch.map((message) => JSON.stringify(message));
  const processMessages = (payload: unknown) => {
    const { store, errors } = createRecordingStore();
    store.process(payload);
    return { state: JSON.stringify(store.getState()), errors };
  };

  it.each([
    ['a wrapper', { messages: batch }],
    ['JSON', JSON.stringify(batch, null, 2)],
    ['a wrapper as JSON with a byte-order mark', `\uFEFF${JSON.stringify({ messages: batch })}`],
    ['JSON Lines', lines.join('\n')],
    ['JSON Lines as Windows saves them', `\uFEFF\r\n${lines.join('\r\n\r\n')}\r\n`],
  ])('reads %s', (_name, payload) => {
    expect(processMessages(payload)).toEqual(processMessages(batch));
  });

  it('names an invalid line, and applies the others', () => {
    const { state, errors } = processMessages([lines[0], '{"cut', ...lines.slice(1)].join('\n'));
    expect(state).toBe(processMessages(batch).state);
    expect(errors).toMatchObject([{ message: expect.stringContaining('line 2') }]);
  });

  it('notifies subscribers once for a batch, and not when nothing changed', () => {
    const { store } = createRecordingStore();
    const listener = vi.fn();
    const stop = store.subscribe(listener);
    store.process(batch);
    store.process(buildUpdateDataModel({ a: 1 }));
    stop();
    store.process(buildDeleteSurface());
    expect(listener).toHaveBeenCalledOnce();
  });

  it('returns the change to each surface', () => {
    const { store } = createRecordingStore();
    expect(store.process([...batch, buildDeleteSurface()]).map(({ change }) => change)).toEqual([
      'created',
      'updated',
      'updated',
      'deleted',
    ]);
  });

  it('sends errors, but no warnings, to the agent in its own protocol version', () => {
    const { store, sent } = createRecordingStore();
    const v1 = createMessageBuilders('s', '1.0');
    store.process([
      v1.buildCreateSurface(),
      v1.buildUpdateComponents(buildColumn('root', [], { align: 1, colour: 'red' })),
    ]);
    expect(sent).toEqual([
      {
        version: '1.0',
        error: {
          code: 'VALIDATION_FAILED',
          surfaceId: 's',
          path: '/components/0/align',
          message:
            'Component "root": Invalid prop "align": expected one of start, center, end, stretch, received number.',
        },
      },
    ]);
  });

  it('logs to the console when there is no onError', () => {
    const log = vi.spyOn(console, 'error').mockImplementation(() => {});
    createA2uiStore(config).process([
      buildCreateSurface(),
      buildUpdateComponents({ id: 'root', component: 'Nope' }),
    ]);
    expect(log.mock.calls.flat().join()).toContain('UNKNOWN_COMPONENT_TYPE in s > root');
    log.mockRestore();
  });

  it('offers its catalogs, and only the data models that were asked for', () => {
    const { store } = createRecordingStore();
    const other = createMessageBuilders('other', '1.0');
    store.process([
      buildCreateSurface(),
      buildUpdateDataModel({ a: 1 }),
      other.buildCreateSurface({ sendDataModel: true, dataModel: { b: 2 } }),
    ]);
    expect(store.getMetadata()).toEqual({
      a2uiClientCapabilities: { 'v0.9': { supportedCatalogIds: [basicDefinition.id] } },
      a2uiRendererCapabilities: {
        '1.0': { supportedCatalogIds: [basicDefinition.id.replace('v0_9', 'v1_0')] },
      },
      a2uiRendererDataModel: { version: '1.0', surfaces: { other: { b: 2 } } },
    });
  });
});

describe('strict', () => {
  const getRejectionCodes = (messages: unknown[]) => {
    const { store, errors } = createRecordingStore({ strict: true });
    store.process(buildCreateSurface());
    store.process(messages);
    expect(store.getState().surfaces.get('s')!.components.size).toBe(0);
    return errors.map(({ code }) => code);
  };

  it('rejects a tree that is incomplete when the batch ends', () => {
    expect(getRejectionCodes([buildUpdateComponents(buildText('a', 'x'))])).toEqual(['INTEGRITY_ERROR']);
    expect(getRejectionCodes([buildUpdateComponents(buildColumn('root', ['gone']))])).toEqual([
      'INTEGRITY_ERROR',
    ]);
    expect(
      getRejectionCodes([buildUpdateComponents(buildText('root', 'x'), buildText('orphan', 'x'))]),
    ).toEqual(['INTEGRITY_ERROR']);
    expect(
      getRejectionCodes([buildUpdateComponents(buildColumn('root', ['a']), buildColumn('a', ['root']))]),
    ).toEqual(['CYCLIC_REFERENCE']);
  });

  it('rejects what is otherwise accepted', () => {
    expect(getRejectionCodes([buildUpdateComponents(buildText('root', 'x', { colour: 'red' }))])).toEqual([
      'VALIDATION_FAILED',
    ]);
    expect(getRejectionCodes([buildUpdateComponents(buildText('root', 'x', { weight: '2' }))])).toEqual([
      'VALIDATION_FAILED',
    ]);
    expect(getRejectionCodes([buildCreateSurface()])).toEqual(['INTEGRITY_ERROR']);
  });

  it('accepts a tree that arrives incrementally within a batch', () => {
    const { store, errors } = createRecordingStore({ strict: true });
    store.process([
      buildCreateSurface(),
      buildUpdateComponents(buildColumn('root', ['a'])),
      buildUpdateComponents(buildText('a', 'x')),
    ]);
    expect(errors).toEqual([]);
    expect(store.getState().surfaces.get('s')!.components.size).toBe(2);
  });
});
