// @vitest-environment jsdom
import { act, fireEvent, render, screen } from '@testing-library/react';
import { describe, expect, it } from 'vitest';
import {
  A2uiSurface,
  defineCatalog,
  implementCatalog,
  prop,
  useA2uiInputError,
  useA2uiState,
} from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition, createA2uiAgent } from 'use-a2ui/core';
import {
  buildBinding,
  buildButton,
  buildCall,
  buildColumn,
  buildTextField,
  buildFormatString,
  createMessageBuilders,
  buildTemplateColumn,
} from '../support/messages';
import { clickButton, getInput, getInputs, renderSurface, enterText } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

const buildRequiredField = (id: string, path = `/${id}`, props = {}) =>
  buildTextField(id, path, {
    checks: [{ condition: buildCall('required', { value: buildBinding(path) }), message: `Enter ${id}.` }],
    ...props,
  });
const buildEmailField = () =>
  buildTextField('email', '/email', {
    checks: [{ condition: buildCall('email', { value: buildBinding('/email') }), message: 'Invalid email.' }],
  });
const PRIMARY = { variant: 'primary' };

/** Renders a Column. In a nested array, the first component is the child and the rest are its descendants. */
function renderForm(children: any[], { model = {}, surface = {}, options = {}, surfaceOptions = {} } = {}) {
  const root = buildColumn(
    'root',
    children.map((child) => [child].flat()[0].id),
  );
  const result = renderSurface(
    [
      buildCreateSurface(surface),
      buildUpdateComponents(root, ...children.flat()),
      buildUpdateDataModel(model),
    ],
    options,
    surfaceOptions,
  );
  return { ...result, getActionNames: () => result.actions.map(({ name }) => name) };
}

const pressEnter = (element: HTMLElement, init = {}) => fireEvent.keyDown(element, { key: 'Enter', ...init });

describe('an action that reads an invalid field', () => {
  it.each([
    ['a binding', { name: buildBinding('/user/name') }],
    ['the enclosing object', { user: buildBinding('/user') }],
    ['a function argument', { isSet: buildCall('required', { value: buildBinding('/user/name') }) }],
    ['a template', { greeting: buildFormatString('Hello ${/user/name}') }],
  ])('through %s is not sent until the field is valid', (_name, context) => {
    const { actions } = renderForm([buildRequiredField('name', '/user/name'), buildButton('send', context)]);
    clickButton('send');
    expect(actions).toEqual([]);
    enterText('name', 'Ada');
    clickButton('send');
    expect(actions).toHaveLength(1);
  });

  it('shows every error, and focuses the first invalid field', () => {
    const context = { c: buildBinding('/c'), b: buildBinding('/b'), a: buildBinding('/a') };
    const fields = ['a', 'b', 'c', 'unread'].map((id) => buildRequiredField(id));
    const { container } = renderForm([...fields, buildButton('send', context)], { model: { a: 'set' } });
    clickButton('send');
    expect(container.textContent!.match(/Enter \w+/g)).toEqual(['Enter b', 'Enter c']);
    expect(document.activeElement).toBe(getInput('b'));
  });

  it('shows the errors of fields that are not mounted, until the next click', () => {
    const Card = () => null;
    const catalogs = [implementCatalog(basicDefinition, { ...basicComponents, Card })];
    const { container, actions, process } = renderForm(
      [
        [{ id: 'card', component: 'Card', child: 'name' }, buildRequiredField('name')],
        buildButton('send', { name: buildBinding('/name') }),
      ],
      { options: { catalogs } },
    );
    clickButton('send');
    expect([screen.getByRole('alert').textContent, actions]).toEqual(['Enter name.', []]);
    process(buildUpdateDataModel({ name: 'Ada' }));
    clickButton('send');
    expect([container.textContent, actions.length]).toEqual(['send', 1]);
  });

  it('is sent if the field has another action, unless it is primary', () => {
    const context = { name: buildBinding('/name') };
    const { getActionNames } = renderForm([
      buildRequiredField('name'),
      buildButton('draft', context),
      buildButton('submit', context, PRIMARY),
      buildButton('cancel'),
    ]);
    for (const name of ['draft', 'submit', 'cancel']) clickButton(name);
    expect(getActionNames()).toEqual(['draft', 'cancel']);
  });

  it('is blocked only in the row of that field', () => {
    const { actions } = renderForm(
      [
        [
          buildTemplateColumn('list', '/rows', 'row'),
          buildColumn('row', ['note', 'save']),
          buildRequiredField('note', 'note'),
          ...buildButton('save', { note: buildBinding('note') }),
        ],
      ],
      { model: { rows: [{ id: 1 }, { id: 2, note: 'second' }] } },
    );
    clickButton('save', 0);
    clickButton('save', 1);
    expect(actions.map(({ context }) => context)).toEqual([{ note: 'second' }]);
  });

  it("focuses the field that a Button's own check reads", () => {
    const name = buildRequiredField('name');
    const { actions } = renderForm([name, buildButton('send', {}, { checks: (name as any).checks })]);
    clickButton('send');
    expect([actions, document.activeElement]).toEqual([[], getInput('name')]);
  });
});

describe('an error message', () => {
  it('is hidden while the user types, and live after a blur', () => {
    renderForm([buildEmailField()]);
    const isErrorShownAfter = (value: string) => (
      enterText('email', value),
      Boolean(screen.queryByText('Invalid email.'))
    );
    expect(isErrorShownAfter('a')).toBe(false);
    fireEvent.blur(getInput('email'));
    expect(['ab', 'a@example.com', 'a@'].map(isErrorShownAfter)).toEqual([true, false, true]);
  });

  it("stays live while the user corrects the agent's invalid value", () => {
    const { container } = renderForm([buildEmailField()], { model: { email: 'a' } });
    enterText('email', 'a@');
    expect(container.textContent).toContain('Invalid email.');
  });

  it('does not appear when the agent clears a submitted form', () => {
    const { container, process } = renderForm([
      buildRequiredField('name'),
      buildButton('send', { name: buildBinding('/name') }),
    ]);
    enterText('name', 'Ada');
    fireEvent.blur(getInput('name'));
    clickButton('send');
    process(buildUpdateDataModel({ name: '' }));
    expect([getInput('name').value, container.textContent]).toEqual(['', 'namesend']);
  });
});

describe('Enter in a single-line field', () => {
  const context = { name: buildBinding('/name') };
  it.each([
    ['its only action', [buildButton('cancel'), buildButton('send', context)], {}, ['send']],
    [
      'the primary action',
      [buildButton('draft', context), buildButton('send', context, PRIMARY)],
      {},
      ['send'],
    ],
    [
      'nothing if two actions are equal',
      [buildButton('accept', context), buildButton('reject', context)],
      {},
      [],
    ],
    ['nothing if no action reads it', [buildButton('delete', {}, PRIMARY)], {}, []],
    [
      'the primary action with sendDataModel',
      [buildButton('back'), buildButton('send', {}, PRIMARY)],
      { sendDataModel: true },
      ['send'],
    ],
    [
      'nothing in a closed Modal',
      [
        [
          { id: 'modal', component: 'Modal', trigger: 'open', content: 'confirm' },
          ...buildButton('open'),
          ...buildButton('confirm', context, PRIMARY),
        ],
      ],
      {},
      [],
    ],
  ])('triggers %s', (_name, buttons, surface, expected) => {
    const { getActionNames } = renderForm([buildTextField('name', '/name'), ...buttons], { surface });
    pressEnter(getInput('name'));
    expect(getActionNames()).toEqual(expected);
  });

  it('triggers the action of its own row', () => {
    const { actions } = renderForm(
      [
        [
          buildTemplateColumn('list', '/rows', 'row'),
          buildColumn('row', ['note', 'save']),
          buildTextField('note', 'note'),
          ...buildButton('save', { row: buildBinding('.') }),
        ],
      ],
      { model: { rows: [{ id: 1 }, { id: 2 }] } },
    );
    pressEnter(getInputs('note')[1]);
    expect(actions.map(({ context }) => context.row.id)).toEqual([2]);
  });

  it('does nothing during an IME composition, in a text area or on a read-only surface', () => {
    const send = buildButton('send', { all: buildBinding('/') });
    const { actions } = renderForm([
      buildTextField('name', '/name'),
      buildTextField('notes', '/notes', { variant: 'longText' }),
      send,
    ]);
    pressEnter(getInput('name'), { isComposing: true });
    pressEnter(getInput('notes'));
    const readOnly = renderForm([buildTextField('city', '/city'), send], {
      surfaceOptions: { readOnly: true },
    });
    pressEnter(getInput('city'));
    expect([actions, readOnly.actions]).toEqual([[], []]);
  });
});

describe('custom components', () => {
  const definition = defineCatalog({
    id: 'forms',
    extends: basicDefinition,
    components: {
      Form: { props: { children: prop.children(), action: prop.action() } },
      Digits: { props: { value: prop.binding(prop.number()) } },
      Picker: { props: { onPick: prop.action({ rowId: prop.string() }) } },
    },
  });
  let fields: unknown;
  const catalog = implementCatalog(definition, {
    ...basicComponents,
    Form: ({ children, a2ui }) => (
      <div {...a2ui.attributes()}>
        {children}
        <button onClick={() => ((fields = a2ui.getFields()), a2ui.submitForm('action'))}>submit</button>
      </div>
    ),
    Digits: function Digits({ value, a2ui }) {
      const [text, setText] = useA2uiState(a2ui, 'text', String(value.value || ''));
      useA2uiInputError(a2ui, /^\d*$/.test(text) ? undefined : 'Enter digits.');
      const onChange = ({ target }: any) => (
        setText(target.value),
        /^\d*$/.test(target.value) && value.set(Number(target.value))
      );
      return (
        <>
          <input {...a2ui.attributes({ 'aria-label': 'digits', value: text, onChange })} />
          {a2ui.messages[0]?.message}
        </>
      );
    },
    Picker: ({ onPick }) =>
      ['a', 'b'].map((rowId) => (
        <button key={rowId} onClick={() => onPick({ rowId })}>
          {rowId}
        </button>
      )),
  });
  const options = { catalogs: [catalog] };
  const buildForm = (...children: any[]) => [
    {
      id: 'form',
      component: 'Form',
      children: children.map(({ id }) => id),
      action: { event: { name: 'save', context: { step: 1 } } },
    },
    ...children,
  ];

  it('count invalid text as a failed check, also after reparenting', () => {
    const { actions, container, process } = renderForm(
      [
        { id: 'digits', component: 'Digits', value: buildBinding('/count') },
        buildButton('send', { count: buildBinding('/count') }),
      ],
      { options },
    );
    enterText('digits', '1x');
    expect(container.textContent).not.toContain('Enter digits.');
    process(
      buildUpdateComponents(buildColumn('root', ['card', 'send']), {
        id: 'card',
        component: 'Card',
        child: 'digits',
      }),
    );
    clickButton('send');
    expect([actions, getInput('digits').value, container.textContent]).toEqual([
      [],
      '1x',
      'Enter digits.send',
    ]);
    enterText('digits', '12');
    clickButton('send');
    expect(actions).toMatchObject([{ context: { count: 12 } }]);
  });

  it("show an input error at once if it is in the agent's value", () => {
    const digits = { id: 'digits', component: 'Digits', value: buildBinding('/count') };
    const { container } = renderForm([digits], { options, model: { count: -1 } });
    expect(container.textContent).toBe('Enter digits.');
  });

  it('show no input error while the user types in a prefilled field inside a form', () => {
    const digits = { id: 'digits', component: 'Digits', value: buildBinding('/count') };
    const { container } = renderForm([buildForm(digits)], { options, model: { count: 1 } });
    enterText('digits', '1x');
    expect(container.textContent).toBe('submit');
  });

  it('validate and send the fields inside a form', () => {
    const { actions } = renderForm(
      [buildForm(buildRequiredField('name', '/user/name')), buildRequiredField('outside')],
      { options },
    );
    clickButton('submit');
    expect([actions, document.activeElement]).toEqual([[], getInput('name')]);
    expect(fields).toEqual([{ id: 'name', path: '/user/name', value: undefined, valid: false }]);
    enterText('name', 'Ada');
    clickButton('submit');
    expect(actions.map(({ context }) => context)).toEqual([{ 'user/name': 'Ada', step: 1 }]);
  });

  it("keep a form's secrets out of the transcript", async () => {
    const requests: unknown[] = [];
    const transport = {
      id: 'test',
      send: async function* (request: unknown) {
        requests.push(request);
        yield* [];
      },
    };
    const agent = createA2uiAgent({ ...options, transport } as any);
    const form = buildForm(
      buildTextField('user', '/user'),
      buildTextField('pin', '/pin', { variant: 'obscured' }),
    );
    agent.store.process([
      buildCreateSurface(),
      buildUpdateComponents(buildColumn('root', ['form']), ...form),
    ]);
    render(<A2uiSurface store={agent.store} surfaceId="s" />);
    enterText('user', 'Ada');
    enterText('pin', '73');
    await act(async () => void clickButton('submit'));
    expect(JSON.stringify(requests)).toContain('"pin":"73"');
    const parts: any[] = agent.getState().messages.flatMap(({ parts }) => parts as any[]);
    expect(parts.find(({ type }) => type === 'action').action.context).toEqual({ user: 'Ada', step: 1 });
  });

  it('add a payload to the context, with one pending request for each payload', () => {
    const { actions } = renderForm(
      [{ id: 'picker', component: 'Picker', onPick: { event: { name: 'pick', context: { list: 'x' } } } }],
      { options: { ...options, onAction: () => new Promise(() => {}) } },
    );
    for (const name of ['a', 'a', 'b']) clickButton(name);
    expect(actions.map(({ context }) => context)).toEqual([
      { rowId: 'a', list: 'x' },
      { rowId: 'b', list: 'x' },
    ]);
  });
});
