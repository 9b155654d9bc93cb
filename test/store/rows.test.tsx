// @vitest-environment jsdom
import { screen } from '@testing-library/react';
import { describe, expect, test } from 'vitest';
import {
  buildBinding,
  buildColumn,
  buildTextField,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import {
  getInputs,
  createRecordingStore,
  renderSurface,
  enterText,
  getInputValues,
} from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

test('rows that are appended one by one leave the earlier ones mounted', () => {
  const { process, container } = renderSurface([
    buildCreateSurface(),
    buildUpdateComponents(buildTemplateColumn('root', '/rows', 'row'), buildText('row', buildBinding('.'))),
  ]);
  const elements = Array.from({ length: 70 }, (_, index) => {
    process(buildUpdateDataModel(`r${index}`, `/rows/${index}`));
    return screen.getByText(`r${index}`);
  });
  process(buildUpdateDataModel(['new', ...elements.map(({ textContent }) => textContent)], '/rows'));
  const [first, ...rest] = container.firstElementChild!.children;
  expect([first.textContent, rest.every((row, index) => row === elements[index])]).toEqual(['new', true]);
});

test('a list inside a row follows its items, also as the row moves', () => {
  const teams = [
    { id: 'a', people: [{ name: 'Ann' }] },
    { id: 'b', people: [{ name: 'Bo' }] },
  ];
  const { process, getRenderedText } = renderSurface([
    buildCreateSurface(),
    buildUpdateComponents(
      buildTemplateColumn('root', '/teams', 'team'),
      buildColumn('team', ['people']),
      buildTemplateColumn('people', 'people', 'person'),
      buildText('person', buildBinding('name')),
    ),
    buildUpdateDataModel({ teams }),
  ]);
  process(
    buildUpdateDataModel('Bea', '/teams/1/people/0/name'),
    buildUpdateDataModel({ name: 'Al' }, '/teams/0/people/1'),
  );
  expect(getRenderedText()).toBe('AnnAlBea');
  process(
    buildUpdateDataModel(teams.toReversed(), '/teams'),
    buildUpdateDataModel('Ada', '/teams/1/people/0/name'),
  );
  expect(getRenderedText()).toBe('BoAda');
});

test('a list that changes while the rows around it move keeps its own rows', () => {
  const groups = ['a', 'b'].map((id) => ({ id, people: [{ id, name: id }] }));
  const people = buildTemplateColumn('people', 'people', 'person');
  const { process } = renderSurface([
    buildCreateSurface(),
    buildUpdateComponents(
      buildTemplateColumn('root', '/teams', 'team'),
      buildTemplateColumn('team', 'groups', 'people'),
      people,
      buildTextField('person', 'name'),
    ),
    buildUpdateDataModel({ teams: [{ id: 'team', groups }] }),
  ]);
  const before = getInputs('person');
  process(
    buildUpdateDataModel(groups.toReversed(), '/teams/0/groups'),
    buildUpdateComponents({ ...people, align: 'center' }),
  );
  expect(getInputs('person').map((element) => before.indexOf(element))).toEqual([1, 0]);
});

test('an edit stays in its item when another has the same id', () => {
  const line = (id: string, size: string) => ({ id, size, note: '' });
  const { process } = renderSurface([
    buildCreateSurface(),
    buildUpdateComponents(buildTemplateColumn('root', '/lines', 'note'), buildTextField('note', 'note')),
    buildUpdateDataModel({ lines: [line('tea', 'S'), line('tea', 'L')] }),
  ]);
  const [small, large] = getInputs('note');
  enterText(small, 'Hot');
  enterText(large, 'Iced');
  process(buildUpdateDataModel([line('cake', 'S'), line('tea', 'L')], '/lines'));
  expect([getInputValues('note'), getInputs('note')[1] === large]).toEqual([['', 'Iced'], true]);
});

test('surfaces with one layout each have their own errors and secrets', () => {
  const { store, errors } = createRecordingStore();
  for (const id of ['a', 'b']) {
    const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders(id);
    store.process([
      buildCreateSurface({ sendDataModel: true }),
      buildUpdateComponents(buildColumn('root', ['pin']), {
        ...buildTextField('pin', '/pin'),
        variant: 'obscured',
        odd: 1,
      }),
      buildUpdateDataModel({ pin: '1234', id }),
    ]);
  }
  expect(errors.map(({ surfaceId, path }) => surfaceId + path)).toEqual(['a/odd', 'b/odd']);
  expect(store.getMetadata()).toMatchObject({ a2uiClientDataModel: { surfaces: { b: { id: 'b' } } } });
  expect(JSON.stringify(store.getMetadata())).not.toContain('1234');
});

describe('an item with no id', () => {
  /** Types in the last row, replaces the list, and returns the index of the row that has the text and the focus. */
  function findEditedRow(before: object[], after: object[]) {
    const withNotes = (items: object[]) => items.map((item) => ({ ...item, note: '' }));
    const { process } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(buildTemplateColumn('root', '/rows', 'note'), buildTextField('note', 'note')),
      buildUpdateDataModel({ rows: withNotes(before) }),
    ]);
    enterText(getInputs('note').at(-1)!, 'typed');
    process(buildUpdateDataModel(withNotes(after), '/rows'));
    const index = getInputValues('note').indexOf('typed');
    expect(getInputs('note').indexOf(document.activeElement as HTMLInputElement)).toBe(index);
    return index;
  }
  const buildItems = (keys: string, ...rows: unknown[][]) =>
    rows.map((row) => Object.fromEntries(keys.split(' ').map((key, index) => [key, row[index]])));

  // prettier-ignore
  test.each([
    ['a changed price', 'sku price', [['A', 1], ['B', 2]], [['A', 1], ['B', 3]], 1],
    ['swapped prices', 'price product', [[1, 'Tea'], [2, 'Cake']], [[2, 'Tea'], [1, 'Cake']], 1],
    ['a formatted price', 'fee dish', [['$1', 'Tea'], ['$2', 'Cake']], [['$5', 'Cake'], ['$2', 'Tea']], 0],
    ['a new name under the same key', 'name sku', [['Tea', 7], ['Cake', 8]], [['Tea', 7], ['Pie', 8]], 1],
    ['a numeric key', 'table status', [[4, 'open'], [5, 'open']], [[5, 'paid'], [4, 'open']], 0],
    ['a new blank row', 'name price', [['Tea', 1], ['Cake', 2]], [['', 0], ['Tea', 1], ['Cake', 3]], 2],
    ['a changed price in the only row', 'dish price', [['Tea', 1]], [['Tea', 2]], 0],
  ])('keeps its input and focus after %s', (_name, keys, before, after, expectedIndex) => {
    expect(findEditedRow(buildItems(keys, ...before), buildItems(keys, ...after))).toBe(expectedIndex);
  });

  // prettier-ignore
  test.each([
    ['price', 'price sku', [[1, 'A'], [2, 'B']], [[2, 'C'], [3, 'D']]],
    ['price, where no other field is unique', 'name price', [['Tea', 1], ['Tea', 2]], [['Pie', 2], ['Pie', 3]]],
    ['rank', 'rank hotel', [[1, 'Ritz'], [2, 'Savoy']], [[1, 'Adlon'], [2, 'Sacher']]],
    ['status, in the only row', 'status customer', [['open', 'Ann']], [['open', 'Bob']]],
    ['foreign key, in the only row', 'userId title', [[7, 'Rent']], [[7, 'Gym']]],
    ['name but another id', 'id name', [[1, 'Ann'], [2, 'Bob']], [[1, 'Ann'], [3, 'Bob']]],
  ])('does not pass its input to another record with the same %s', (_name, keys, before, after) => {
    expect(findEditedRow(buildItems(keys, ...before), buildItems(keys, ...after))).toBe(-1);
  });
});

test('focus stays in its row when the list is reparented', () => {
  const { process } = renderSurface([
    buildCreateSurface(),
    buildUpdateComponents(
      buildColumn('root', ['list']),
      buildTemplateColumn('list', '/rows', 'note'),
      buildTextField('note', 'note'),
    ),
    buildUpdateDataModel({ rows: [{ id: 1 }, { id: 2 }] }),
  ]);
  enterText(getInputs('note')[1], 'typed');
  process(
    buildUpdateComponents(buildColumn('root', ['card']), { id: 'card', component: 'Card', child: 'list' }),
  );
  expect(document.activeElement).toBe(getInputs('note')[1]);
});
