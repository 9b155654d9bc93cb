// @vitest-environment jsdom
import { act, fireEvent, render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { StrictMode } from 'react';
import { describe, expect, test, vi } from 'vitest';
import { A2uiSurface } from 'use-a2ui';
import { extendedCatalog, FileUploadProvider } from 'use-a2ui/extended';
import { buildBinding, buildButton, buildCall, buildText, buildTextField } from '../support/messages';
import { clickButton, getInput, createRecordingStore, enterText } from '../support/surface';
import { buildSurface, messages, queryParts, renderExtended } from './support';

const buildForm = (children: string[], props = {}) => ({
  component: 'Form',
  children,
  action: { event: { name: 'save' } },
  ...props,
});
const requiredChecks = (path: string) => ({
  checks: [{ condition: buildCall('required', { value: buildBinding(path) }), message: 'Required.' }],
});

describe('Form', () => {
  test('Enter submits the closest Form, and not a Button that reads the same field', async () => {
    const { actions } = renderExtended([
      buildForm(['name', 'delete', 'inner']),
      buildTextField('name', '/name'),
      ...buildButton('delete', { name: buildBinding('/name') }),
      { id: 'inner', ...buildForm(['code'], { action: { event: { name: 'apply' } } }) },
      buildTextField('code', '/code'),
    ]);
    await userEvent.type(getInput('name'), 'Al{Enter}');
    await userEvent.type(getInput('code'), 'X{Enter}');
    expect(actions.map(({ name }) => name)).toEqual(['save', 'apply']);
  });

  test('the Enter that confirms an IME composition in Safari does not submit a nested Form', () => {
    const { actions } = renderExtended([
      buildForm(['inner']),
      { id: 'inner', ...buildForm(['code']) },
      buildTextField('code', '/code'),
    ]);
    fireEvent.keyDown(getInput('code'), { key: 'Enter', keyCode: 229 });
    expect(actions).toEqual([]);
    fireEvent.keyDown(getInput('code'), { key: 'Enter', keyCode: 13 });
    expect(actions).toHaveLength(1);
  });

  test('focus moves to the answer that replaces its submit button', async () => {
    const { process } = renderExtended([buildForm(['name']), buildTextField('name', '/name')]);
    act(() => screen.getByRole('button').focus());
    await act(async () => process(messages.buildUpdateComponents(buildText('root', 'Saved'))));
    expect(document.activeElement).toBe(screen.getByText('Saved'));
  });

  test('Enter sends the values of its inputs, and of no others', async () => {
    const { actions } = renderExtended(
      [
        { component: 'Column', children: ['form', 'outside'] },
        { id: 'form', ...buildForm(['name', 'guests']) },
        buildTextField('name', '/booking/name'),
        buildTextField('outside', '/outside'),
        { id: 'guests', component: 'NumberInput', label: 'guests', value: buildBinding('/guests') },
      ],
      { guests: 2, outside: 'x' },
    );
    await userEvent.type(getInput('name'), 'Al{Enter}');
    expect(actions.map(({ name, context }) => [name, context])).toEqual([
      ['save', { 'booking/name': 'Al', guests: 2 }],
    ]);
  });

  test('an invalid input blocks it, and is revealed and focused inside a closed section', async () => {
    const { actions } = renderExtended([
      buildForm(['sections'], { submitLabel: 'Book' }),
      { id: 'sections', component: 'Accordion', items: [{ title: 'Contact', child: 'name' }] },
      buildTextField('name', '/name', requiredChecks('/name')),
    ]);
    await userEvent.click(screen.getByRole('button', { name: 'Book' }));
    expect(screen.getByRole('alert').textContent).toBe('Required.');
    expect(document.querySelector('details')!.open).toBe(true);
    await expect.poll(() => document.activeElement).toBe(getInput('name'));
    expect(actions).toEqual([]);
    await userEvent.keyboard('Al{Enter}');
    expect(actions).toHaveLength(1);
  });

  test('a nested Form sends only its own action', () => {
    const inner = {
      id: 'inner',
      ...buildForm(['code'], { submitLabel: 'Apply', action: { event: { name: 'apply' } } }),
    };
    const { actions, container } = renderExtended([
      buildForm(['inner']),
      inner,
      buildTextField('code', '/code'),
    ]);
    clickButton('Apply');
    expect(actions.map(({ name }) => name)).toEqual(['apply']);
    expect(container.querySelectorAll('form')).toHaveLength(1);
  });
});

describe('NumberInput', () => {
  const renderNumberInput = (props = {}, data = {}, options = {}) =>
    renderExtended(
      [
        buildForm(['n']),
        { id: 'n', component: 'NumberInput', label: 'Amount', value: buildBinding('/n'), ...props },
      ],
      data,
      options,
    );

  test.each([
    ['en-US', { currency: 'USD' }, '1,234.50', 1234.5],
    ['de-DE', { currency: 'EUR' }, '1.234,5', 1234.5],
    ['ar-EG', {}, '١٢٫٥', 12.5],
    ['en-US', { format: 'percent' }, '7', 0.07],
    ['en-US', { format: 'percent' }, '-0.35', -0.0035],
  ])('in %s with %j, stores %s as %d', async (locale, props, typed, expected) => {
    const { getData } = renderNumberInput(props, {}, { locale });
    await userEvent.type(getInput('Amount'), typed);
    expect(getData('/n')).toBe(expected);
    expect(getInput('Amount').value).toBe(typed);
  });

  test('shows a stored fraction as a percentage, and an amount with its symbol and decimals', () => {
    const { process } = renderNumberInput({ format: 'percent' }, { n: '0.07' });
    expect(getInput('Amount').value).toBe('7');
    process(
      messages.buildUpdateComponents({
        id: 'n',
        component: 'NumberInput',
        label: 'Amount',
        value: 1234.5,
        currency: 'USD',
      }),
    );
    expect(queryParts('input-group')[0].textContent).toBe('$1,234.50');
  });

  test.each(['12abc', '101'])('%s stays on screen and blocks the form', async (typed) => {
    const { actions } = renderNumberInput({ format: 'percent', max: 1 });
    await userEvent.type(getInput('Amount'), `${typed}{Enter}`);
    expect([getInput('Amount').value, getInput('Amount').ariaInvalid, actions]).toEqual([typed, 'true', []]);
  });

  test('an empty input stores null', () => {
    const { actions } = renderNumberInput({}, { n: 3 });
    enterText('Amount', '');
    clickButton('Submit');
    expect(actions[0].context).toEqual({ n: null });
  });
});

describe('Select', () => {
  const options = [
    'Guinea-Bissau',
    { label: 'Côte d’Ivoire', value: 'CI' },
    { label: 'Guinea', value: 'GN' },
    7,
    null,
  ];
  const renderSelect = (props = {}, data = {}) =>
    renderExtended(
      [
        buildForm(['select']),
        {
          id: 'select',
          component: 'Select',
          label: 'Country',
          options: buildBinding('/options'),
          value: buildBinding('/value'),
          ...props,
        },
      ],
      { options, ...data },
    );
  const getOptions = () => screen.queryAllByRole('option').map((option) => option.textContent);
  const getCombobox = () => screen.getByRole<HTMLInputElement>('combobox');

  test('searches without accents; the first Enter selects and the second submits', async () => {
    const { actions, getData } = renderSelect();
    await userEvent.type(getCombobox(), 'cote{Enter}');
    expect([getCombobox().value, getData('/value'), actions]).toEqual(['Côte d’Ivoire', 'CI', []]);
    await userEvent.keyboard('{Enter}');
    expect(actions[0].context).toEqual({ value: 'CI' });
  });

  test('lists every usable option, and an exact match first', async () => {
    renderSelect();
    await userEvent.click(getCombobox());
    expect(getOptions()).toEqual(['Guinea-Bissau', 'Côte d’Ivoire', 'Guinea', '7']);
    await userEvent.keyboard('guinea');
    expect(getOptions()).toEqual(['Guinea', 'Guinea-Bissau']);
  });

  test.each([
    ['nowhere', 'CI'],
    ['guinea', 'GN'],
    ['', ''],
  ])('leaving it with the text %j stores %j', (query, expected) => {
    const { getData } = renderSelect({}, { value: 'CI' });
    enterText(getCombobox(), query);
    act(() => getCombobox().blur());
    expect(getData('/value')).toBe(expected);
  });

  test('with multiple, toggles options and removes them', async () => {
    const { getData } = renderSelect({ multiple: true }, { value: 'GN' });
    await userEvent.click(getCombobox());
    await userEvent.click(screen.getByRole('option', { name: '7' }));
    await userEvent.keyboard('{ArrowUp}{ArrowUp}{Enter}');
    expect(getData('/value')).toEqual(['GN', '7', 'CI']);
    await userEvent.keyboard('{Backspace}{Escape}');
    await userEvent.click(screen.getByRole('button', { name: 'Remove Guinea' }));
    expect(getData('/value')).toEqual(['7']);
    expect(document.activeElement).toBe(getCombobox());
  });

  test('renders a batch of 10,000 options, and finds any of them', () => {
    renderSelect({}, { options: Array.from({ length: 10_000 }, (_, index) => `Item ${index}`) });
    fireEvent.click(getCombobox());
    expect(queryParts('listbox-option')).toHaveLength(100);
    enterText(getCombobox(), '9999');
    expect(getOptions()).toEqual(['Item 9999']);
  });
});

describe('FileInput', () => {
  const createFile = (name: string, content = 'hi', mediaType = 'text/plain') =>
    new File([content], name, { type: mediaType });
  const chooseFiles = (...files: File[]) => fireEvent.change(getInput('Files'), { target: { files } });

  const waitForUploads = () =>
    waitFor(() => expect(queryParts('item-status')).toEqual([]), { timeout: 20_000 });

  function renderFileInput(props = {}, uploadOptions = {}) {
    const recorded = createRecordingStore({ catalogs: [extendedCatalog], locale: 'en-US' });
    const { store } = recorded;
    store.process(
      buildSurface([
        buildForm(['files']),
        { id: 'files', component: 'FileInput', label: 'Files', value: buildBinding('/files'), ...props },
      ]),
    );
    render(
      <StrictMode>
        <FileUploadProvider {...uploadOptions}>
          <A2uiSurface store={store} surfaceId="s" />
        </FileUploadProvider>
      </StrictMode>,
    );
    return {
      ...recorded,
      getFilenames: () => (store.getData('s', '/files') as any[])?.map(({ filename }) => filename),
    };
  }

  function createUploader() {
    const uploads: any[] = [];
    const upload = vi.fn((_file, { signal }) => {
      uploads.push({ ...Promise.withResolvers(), signal });
      return uploads.at(-1).promise;
    });
    return { upload, uploads };
  }

  test('sends a file with the action as a data URL, and replaces the previous one', async () => {
    const { actions } = renderFileInput();
    for (const name of ['old.txt', 'new.txt']) {
      chooseFiles(createFile(name));
      await waitForUploads();
    }
    await userEvent.click(screen.getByRole('button', { name: 'Submit' }));
    expect(actions[0].context).toEqual({
      files: [{ url: 'data:text/plain;base64,aGk=', mediaType: 'text/plain', filename: 'new.txt' }],
    });
  });

  test('accepts 5 MB in total, and rejects more or another type', async () => {
    const { getFilenames } = renderFileInput({ multiple: true, accept: 'image/*, .TXT' });
    chooseFiles(
      createFile('a.txt', 'x'.repeat(4_999_999)),
      createFile('b.exe', '', 'application/x-msdownload'),
    );
    expect(screen.getByRole('alert').textContent).toBe('b.exe was not attached: its type is not accepted.');
    await waitForUploads();
    chooseFiles(createFile('c.txt', 'xx'), createFile('d.png', 'x', 'image/png'));
    expect(screen.getByRole('alert').textContent).toBe('c.txt was not attached: the size limit is 5 MB.');
    await waitForUploads();
    expect(getFilenames()).toEqual(['a.txt', 'd.png']);
  });

  test('blocks the action during an upload, keeps the order, and reports a failure', async () => {
    const { upload, uploads } = createUploader();
    const { actions, getFilenames } = renderFileInput({ multiple: true }, { upload });
    chooseFiles(createFile('a.txt'), createFile('b.txt'), createFile('c.txt'));
    clickButton('Submit');
    expect([actions, screen.getByRole('alert').textContent]).toEqual([
      [],
      'Wait until the files are attached.',
    ]);
    await act(async () => uploads[2].resolve('/files/c'));
    await act(async () => uploads[1].reject(new Error('Offline')));
    await act(async () => uploads[0].resolve('/files/a'));
    await waitForUploads();
    expect(getFilenames()).toEqual(['a.txt', 'c.txt']);
    expect(screen.getByRole('alert').textContent).toBe('b.txt could not be attached. Try again.');
    clickButton('Submit');
    expect(actions[0].context.files.map(({ url }) => url)).toEqual(['/files/a', '/files/c']);
  });

  test('removing a file aborts its upload, and another upload survives reparenting', async () => {
    const { upload, uploads } = createUploader();
    const { store, getFilenames } = renderFileInput({ multiple: true }, { upload });
    chooseFiles(createFile('a.txt'), createFile('b.txt'));
    clickButton('Remove a.txt');
    act(
      () =>
        void store.process(messages.buildUpdateComponents({ id: 'root', component: 'Card', child: 'files' })),
    );
    await act(async () => uploads.forEach(({ resolve }) => resolve('/stored')));
    expect(uploads.map(({ signal }) => signal.aborted)).toEqual([true, false]);
    expect(getFilenames()).toEqual(['b.txt']);
  });
});

test('a Select accepts a whole label that is typed without its accents', async () => {
  const { getData } = renderExtended({
    component: 'Select',
    label: 'City',
    options: ['Bern', 'Zürich'],
    value: buildBinding('/city'),
  });
  await userEvent.type(screen.getByRole('combobox'), 'zurich{Tab}');
  expect(getData('/city')).toBe('Zürich');
});
