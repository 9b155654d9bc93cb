// @vitest-environment jsdom
import { act } from '@testing-library/react';
import { describe, expect, it } from 'vitest';
import {
  buildBinding,
  buildButton,
  buildColumn,
  buildTextField,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import {
  clickButton,
  getInput,
  getInputs,
  renderSurface,
  enterText,
  getInputValues,
} from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel, buildDeleteSurface } =
  createMessageBuilders('s');
const form = buildUpdateComponents(
  buildColumn('root', ['name', 'town', 'send']),
  buildTextField('name', '/name'),
  buildTextField('town', '/town'),
  ...buildButton('send', { name: buildBinding('/name') }),
);

describe('an unsent edit', () => {
  it.each([
    ['a value sent again unchanged', { name: 'x' }, [buildUpdateDataModel({ name: 'x', n: 1 })]],
    ["the agent's first value", {}, [buildUpdateDataModel({ name: 'x' })]],
    [
      'a key left out, and then sent as before',
      { name: 'x' },
      [buildUpdateDataModel({}), buildUpdateDataModel({ name: 'x' })],
    ],
    ['the entire data model being cleared', { name: 'x' }, [buildUpdateDataModel(null)]],
  ])('survives %s', (_name, model, later) => {
    const { process } = renderSurface([buildCreateSurface(), form, buildUpdateDataModel(model)]);
    enterText('name', 'Ada');
    for (const message of later) process(message);
    expect(getInput('name').value).toBe('Ada');
  });

  it.each([
    ['a new value', [buildUpdateDataModel({ name: 'y' })], 'y'],
    [
      'a new value after the key was left out',
      [buildUpdateDataModel({}), buildUpdateDataModel({ name: 'y' })],
      'y',
    ],
    ['a write at its exact path, though unchanged', [buildUpdateDataModel('x', '/name')], 'x'],
  ])('is overwritten by %s', (_name, later, expected) => {
    const { process } = renderSurface([buildCreateSurface(), form, buildUpdateDataModel({ name: 'x' })]);
    enterText('name', 'Ada');
    process(...later);
    expect(getInput('name').value).toBe(expected);
  });

  it('counts as sent only if the action carried it', () => {
    const { process } = renderSurface([
      buildCreateSurface(),
      form,
      buildUpdateDataModel({ name: '', town: '' }),
    ]);
    enterText('name', 'Ada');
    enterText('town', 'York');
    clickButton('send');
    process(buildUpdateDataModel({ name: '', town: '' }));
    expect([getInput('name').value, getInput('town').value]).toEqual(['', 'York']);
  });

  it('stays unsent when its action fails', async () => {
    const onAction = () => Promise.reject(new Error('offline'));
    const { process } = renderSurface([buildCreateSurface(), form, buildUpdateDataModel({ name: '' })], {
      onAction,
    });
    enterText('name', 'Ada');
    await act(async () => clickButton('send'));
    process(buildUpdateDataModel({ name: '' }));
    expect(getInput('name').value).toBe('Ada');
  });

  it('survives the echo of what was sent before it', () => {
    const { process } = renderSurface([buildCreateSurface(), form, buildUpdateDataModel({ name: '' })]);
    enterText('name', 'Ad');
    clickButton('send');
    enterText('name', 'Ada');
    process(buildUpdateDataModel({ name: 'Ad' }));
    expect(getInput('name').value).toBe('Ada');
  });

  it('survives an echo that is at its exact path', () => {
    const { process } = renderSurface([buildCreateSurface(), form, buildUpdateDataModel({ name: '' })]);
    enterText('name', 'Ad');
    clickButton('send');
    enterText('name', 'Ada');
    process(buildUpdateDataModel('Ad', '/name'));
    expect(getInput('name').value).toBe('Ada');
  });

  it('may be longer than the limit on text, but may not replace the entire data model', () => {
    const { errors, process, store } = renderSurface([buildCreateSurface(), form], {
      limits: { maxTextLength: 5 },
    });
    enterText('name', 'Ada Lovelace');
    expect([getInput('name').value, errors]).toEqual(['Ada Lovelace', []]);
    process(buildUpdateComponents(buildTextField('town', '/')));
    enterText('town', 'x');
    expect([store.getData('s'), errors.at(-1).code]).toEqual([{ name: 'Ada Lovelace' }, 'DATA_ERROR']);
  });

  it('does not fill the next form of a v0.8 surface', () => {
    const ask = (label: string) => [
      {
        surfaceUpdate: {
          surfaceId: 's',
          components: [
            { id: 'q', component: { TextField: { label: { literalString: label }, text: { path: '/a' } } } },
          ],
        },
      },
      { beginRendering: { surfaceId: 's', root: 'q' } },
    ];
    const { process } = renderSurface(ask('First'));
    enterText('First', 'Ada');
    process(...ask('Second'));
    expect(getInput('Second').value).toBe('');
  });

  it('stays in a field that has no binding', () => {
    const unbound = (more = {}) =>
      buildUpdateComponents({ id: 'root', component: 'TextField', label: 'note', ...more });
    const { process, store } = renderSurface([buildCreateSurface(), unbound()]);
    enterText('note', 'hi');
    process(unbound({ placeholder: 'Write' }));
    expect([getInput('note').value, store.getData('s')]).toEqual(['hi', {}]);
  });
});

describe('an edit in a list', () => {
  const list = buildUpdateComponents(
    buildTemplateColumn('root', '/rows', 'qty'),
    buildTextField('qty', 'qty'),
  );
  const withIds = (...ids: unknown[]) => ({ rows: ids.map((id) => ({ id, qty: '' })) });
  const withoutIds = (...names: unknown[]) => ({ rows: names.map((name) => ({ name, qty: '' })) });

  describe.each([
    ['by id', withIds],
    ['by value', withoutIds],
  ])('identified %s', (_name, model) => {
    function typeInSecond(...keys: unknown[]) {
      const rendered = renderSurface([buildCreateSurface(), list, buildUpdateDataModel(model(...keys))]);
      const typedIn = getInputs('qty')[1];
      enterText(typedIn, '7');
      return { ...rendered, typedIn };
    }

    it('follows its item, with the focus', () => {
      const { process, typedIn } = typeInSecond('a', 'b', 'c');
      process(buildUpdateDataModel(model('z', 'c', 'a', 'b')));
      expect(getInputValues('qty')).toEqual(['', '', '', '7']);
      expect(getInputs('qty')[3]).toBe(typedIn);
      expect(document.activeElement).toBe(typedIn);
      enterText(typedIn, '78');
      expect(getInputValues('qty')).toEqual(['', '', '', '78']);
    });

    it.each([
      ['the list', () => buildUpdateDataModel(model('a', 'z', 'c'))],
      ['the item', () => buildUpdateDataModel(model('z').rows[0], '/rows/1')],
    ])('is removed with its item when %s is replaced', (_what, update) => {
      const { process } = typeInSecond('a', 'b', 'c');
      process(update());
      expect(getInputValues('qty')).toEqual(['', '', '']);
      expect(document.activeElement).toBe(document.body);
    });

    it('stays when the agent writes to another key of its item', () => {
      const { process, typedIn } = typeInSecond('a', 'b', 'c');
      process(buildUpdateDataModel('note', '/rows/1/extra'));
      expect(getInputValues('qty')).toEqual(['', '7', '']);
      expect(getInputs('qty')[1]).toBe(typedIn);
    });

    it('keeps its element in a long list that grows at the front, or is shuffled', () => {
      const keys = Array.from({ length: 100 }, (_, index) => index);
      const { process, typedIn } = typeInSecond(...keys);
      const before = getInputs('qty');
      process(buildUpdateDataModel(model(...keys.map((key) => `new${key}`), ...keys)));
      expect(
        getInputs('qty')
          .slice(100)
          .every((element, index) => element === before[index]),
      ).toBe(true);
      process(buildUpdateDataModel(model(...keys.map((key) => (key * 37 + 13) % 100))));
      expect(getInputs('qty')[24]).toBe(typedIn);
      expect(getInputValues('qty').filter(Boolean)).toEqual(['7']);
    });
  });

  it('survives the echo of its item as it was sent', () => {
    const { process } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(
        buildColumn('root', ['list', 'send']),
        buildTemplateColumn('list', '/rows', 'qty'),
        buildTextField('qty', 'qty'),
        ...buildButton('send', { rows: buildBinding('/rows') }),
      ),
      buildUpdateDataModel({ rows: [{ qty: '1' }, { qty: '2' }] }),
    ]);
    const [first] = getInputs('qty');
    enterText(first, '12');
    clickButton('send');
    enterText(first, '123');
    process(buildUpdateDataModel({ rows: [{ qty: '12' }, { qty: '2' }] }));
    expect([getInputValues('qty'), getInputs('qty')[0] === first]).toEqual([['123', '2'], true]);
  });

  it('follows through nested lists', () => {
    const group = (id: string, ...names: string[]) => ({ id, ...withoutIds(...names) });
    const { process } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(
        buildTemplateColumn('root', '/groups', 'group'),
        buildTemplateColumn('group', 'rows', 'qty'),
        buildTextField('qty', 'qty'),
      ),
      buildUpdateDataModel({ groups: [group('g', 'a', 'b'), group('h', 'a')] }),
    ]);
    const typedIn = getInputs('qty')[1];
    enterText(typedIn, '7');
    process(buildUpdateDataModel({ groups: [group('h', 'a', 'b'), group('g', 'b', 'a')] }));
    expect(getInputValues('qty')).toEqual(['', '', '7', '']);
    expect(getInputs('qty')[2]).toBe(typedIn);
  });

  it('keeps its element in a list of plain values, also one that the application has added to', () => {
    const { store, process } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(buildTemplateColumn('root', '/tags', 'tag'), buildTextField('tag', '.')),
      buildUpdateDataModel({ tags: ['a', 'b'] }),
    ]);
    const second = getInputs('tag')[1];
    enterText(second, 'bee');
    process(buildUpdateDataModel({ tags: ['z', 'a', 'b'] }));
    expect(getInputValues('tag')).toEqual(['z', 'a', 'bee']);
    expect(getInputs('tag')[2]).toBe(second);
    act(() => store.setData('s', '/tags/3', ''));
    const added = getInputs('tag')[3];
    enterText(added, 'new');
    expect(getInputs('tag')[3]).toBe(added);
  });
});

describe('focus and caret', () => {
  it('survive new siblings, and new props', () => {
    const { process } = renderSurface([buildCreateSurface(), form]);
    const element = getInput('name');
    enterText(element, 'Ada');
    element.setSelectionRange(1, 2);
    process(
      buildUpdateComponents(
        buildColumn('root', ['tip', 'town', 'name']),
        buildText('tip', 'Hi'),
        buildTextField('name', '/name', { weight: 2 }),
      ),
    );
    expect(document.activeElement).toBe(element);
    expect([element.selectionStart, element.selectionEnd]).toEqual([1, 2]);
  });
});

describe('sync', () => {
  it('keeps what was typed, sent or not, while the snapshot grows', () => {
    const { sync, store } = renderSurface([]);
    sync(buildCreateSurface(), form, buildUpdateDataModel({ name: '', town: '' }));
    enterText('name', 'Ada');
    enterText('town', 'York');
    clickButton('send');
    sync(buildCreateSurface(), form, buildUpdateDataModel({ name: '', town: '', step: 2 }));
    expect(store.getData('s')).toEqual({ name: 'Ada', town: 'York', step: 2 });
    sync(buildCreateSurface(), form, buildUpdateDataModel({ name: 'Ada L.', town: '' }));
    expect(store.getData('s')).toEqual({ name: 'Ada L.', town: 'York' });
  });

  it('does not repeat a write, and does not undo what came from elsewhere', () => {
    const { sync, process, getRenderedText } = renderSurface([]);
    const page = (b: string) =>
      buildUpdateComponents(
        buildColumn('root', ['a', 'b', 'town']),
        buildText('a', buildBinding('/a')),
        buildText('b', b),
        buildTextField('town', '/town'),
      );
    sync(
      buildCreateSurface(),
      page('1'),
      buildUpdateDataModel({ a: 'A', n: 1 }),
      buildUpdateDataModel('', '/town'),
    );
    enterText('town', 'York');
    process(buildUpdateDataModel('B', '/a'));
    sync(
      buildCreateSurface(),
      page('2'),
      buildUpdateDataModel({ a: 'A', n: 2 }),
      buildUpdateDataModel('', '/town'),
    );
    expect([getRenderedText(), getInput('town').value]).toEqual(['B2town', 'York']);
  });

  it('applies an appended message, even one that repeats', () => {
    const { sync } = renderSurface([]);
    const first = [buildCreateSurface(), form, buildUpdateDataModel('', '/name')];
    sync(...first);
    enterText('name', 'Ada');
    sync(...first, buildUpdateDataModel('', '/name'));
    expect(getInput('name').value).toBe('');
  });

  it('keeps the data when a snapshot has none, and reports a bad message once', () => {
    const { sync, errors } = renderSurface([]);
    sync(buildCreateSurface(), { nonsense: true }, form, buildUpdateDataModel({ name: 'x' }));
    sync(buildCreateSurface(), { nonsense: true }, form);
    expect([getInput('name').value, errors.length]).toEqual(['x', 1]);
  });

  it('reverts a write that the snapshot no longer has', () => {
    const { sync, store } = renderSurface([]);
    sync(buildCreateSurface(), form, buildUpdateDataModel('Bad', '/error'), buildUpdateDataModel(1, '/n'));
    sync(buildCreateSurface(), form, buildUpdateDataModel(1, '/n'));
    expect(store.getData('s')).toEqual({ n: 1 });
  });

  it('does not recreate a surface that was deleted since', () => {
    const { sync, process, store } = renderSurface([]);
    sync(buildCreateSurface(), form, buildUpdateDataModel({ n: 1 }));
    process(buildDeleteSurface());
    sync(buildCreateSurface(), form, buildUpdateDataModel({ n: 2 }));
    expect(store.getState().surfaceIds).toEqual([]);
  });
});
