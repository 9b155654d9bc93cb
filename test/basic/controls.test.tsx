// @vitest-environment jsdom
import { act, cleanup, screen } from '@testing-library/react';
import { describe, expect, test } from 'vitest';
import { renderSurface } from './render-surface';
import {
  buildButton,
  buildOptions,
  buildRequiredCheck,
  buildText,
  buildUpdateComponents,
  buildUpdateDataModel,
} from './messages';

const value = { path: '/v' };
const getInput = (label = 'Field') => screen.getByLabelText<HTMLInputElement>(label);
const buildField = (component: string, props?: object) => [{ component, label: 'Field', value, ...props }];
const getButton = (name: string) => screen.getByRole<HTMLButtonElement>('button', { name });

describe('Button', () => {
  test('sends its action, and submits no form around it', async () => {
    const { user, actions } = renderSurface(buildButton('root', 'Go', { variant: 'primary' }));
    await user.click(getButton('Go'));
    expect(actions).toEqual(['root']);
    expect([getButton('Go').type, getButton('Go').dataset.variant]).toEqual(['button', 'primary']);
  });

  test('stays focusable while a check fails, and a click displays the reason', async () => {
    const checks = [buildRequiredCheck('/v', 'Fill it in.')];
    const { user, send, actions } = renderSurface(buildButton('root', 'Go', { checks }));
    expect(screen.queryByRole('alert')).toBeNull();
    await user.click(getButton('Go'));
    expect(document.activeElement!.matches('button[aria-disabled=true][data-invalid]')).toBe(true);
    expect([screen.getByRole('alert').textContent, actions]).toEqual(['Fill it in.', []]);
    send(buildUpdateDataModel('x', '/v'));
    expect([getButton('Go').ariaDisabled, screen.queryByRole('alert')]).toEqual([null, null]);
  });

  test('keeps focus while pending, and takes no second click', async () => {
    let calls = 0;
    let finish = () => {};
    const onAction = () => new Promise<void>((resolve) => ((finish = resolve), calls++));
    const { user } = renderSurface(buildButton('root', 'Go'), {}, { onAction });
    await user.dblClick(getButton('Go'));
    expect(calls).toBe(1);
    expect(document.activeElement!.matches('button[data-pending][aria-disabled=true]:enabled')).toBe(true);
    await act(async () => finish());
    expect(getButton('Go').matches('[data-pending], [aria-disabled]')).toBe(false);
  });

  test('does nothing while the agent is writing', async () => {
    const { user, store, actions } = renderSurface(buildButton('root', 'Go'));
    act(() => store.setBusy('s', true));
    await user.click(getButton('Go'));
    expect([actions, getButton('Go').getAttribute('aria-disabled')]).toEqual([[], 'true']);
  });
});

describe('TextField', () => {
  test.each([
    ['shortText', 'text'],
    ['longText', 'textarea'],
    ['obscured', 'password'],
  ])('%s writes what is typed', async (variant, type) => {
    const { user, getData } = renderSurface(buildField('TextField', { variant, placeholder: 'Hint' }), {
      v: 'a',
    });
    await user.type(getInput(), 'bc');
    expect([getData('/v'), getInput().type, getInput().placeholder]).toEqual(['abc', type, 'Hint']);
  });

  test('with no binding it keeps its own value', async () => {
    await renderSurface(buildField('TextField', { value: undefined })).user.type(getInput(), 'abc');
    expect(getInput().value).toBe('abc');
  });

  test('validationRegexp is a check', async () => {
    const { user } = renderSurface(
      buildField('TextField', { validationRegexp: '^\\d+$' }),
      {},
      { strings: { invalid: 'Ungültig' } },
    );
    await user.type(getInput(), '1a');
    await user.tab();
    expect(screen.getByRole('alert').textContent).toBe('Ungültig');
    await user.type(getInput(), '{Backspace}');
    expect(screen.queryByRole('alert')).toBeNull();
  });

  test('keeps focus and selection when the agent wraps it in a Card', async () => {
    const name = { id: 'name', component: 'TextField', label: 'Field', value };
    const { user, send } = renderSurface([{ component: 'Column', children: ['name'] }, name]);
    await user.type(getInput(), 'Northby');
    getInput().setSelectionRange(2, 4, 'backward');
    send(buildUpdateComponents({ id: 'root', component: 'Column', children: ['card'] }));
    send(buildUpdateComponents({ id: 'card', component: 'Card', child: 'name' }));
    expect(document.activeElement).toBe(getInput());
    expect([getInput().selectionStart, getInput().selectionEnd, getInput().selectionDirection]).toEqual([
      2,
      4,
      'backward',
    ]);
  });

  test('does not move focus to another store', async () => {
    await renderSurface(buildField('TextField')).user.click(getInput());
    cleanup();
    renderSurface(buildField('TextField'));
    expect(document.activeElement).toBe(document.body);
  });

  test('does not move focus to another row when its own is removed', async () => {
    const list = { component: 'List', children: { path: '/rows', componentId: 'row' } };
    const row = { id: 'row', component: 'TextField', label: { path: 'id' }, value: { path: 'v' } };
    const { user, send } = renderSurface([list, row], { rows: [{ id: 'a' }, { id: 'b' }] });
    await user.click(getInput('a'));
    send(buildUpdateDataModel([{ id: 'b' }, { id: 'c' }], '/rows'));
    expect(document.activeElement).toBe(document.body);
  });
});

describe.each([
  ['TextField', {}],
  ['CheckBox', {}],
  ['ChoicePicker', { options: buildOptions('A') }],
  ['DateTimeInput', {}],
])('%s', (component, props) => {
  test('shows a failed check after blur, as its description and an alert', async () => {
    const { user, container } = renderSurface(
      buildField(component, { ...props, checks: [buildRequiredCheck('/none', 'Needed.')] }),
    );
    await user.tab();
    expect(screen.queryByText('Needed.')).toBeNull();
    await user.tab();
    const alert = screen.getByRole('alert');
    expect(alert.textContent).toBe('Needed.');
    expect(container.querySelector('[aria-invalid=true]')!.getAttribute('aria-describedby')).toBe(alert.id);
  });

  test('has a name when the agent gave it no label', () => {
    renderSurface(buildField(component, { ...props, label: '' }), {}, { strings: { unlabelled: 'Wert' } });
    expect(getInput('Wert').matches('input, fieldset')).toBe(true);
  });

  test('cannot be changed on a read-only surface', () => {
    const { container } = renderSurface(buildField(component, props), {}, { readOnly: true });
    expect(container.querySelector('input')!.matches('[readonly], :disabled')).toBe(true);
  });
});

test('CheckBox toggles from its label', async () => {
  const { user, getData } = renderSurface(buildField('CheckBox'), { v: false });
  await user.click(screen.getByText('Field'));
  expect([getData('/v'), getInput().checked]).toEqual([true, true]);
});

describe('ChoicePicker', () => {
  const buildPicker = (props?: object) =>
    buildField('ChoicePicker', { options: buildOptions('Tea', 'Café', 'Juice'), ...props });

  test.each(['checkbox', 'chips'])('picks one, as %s', async (displayStyle) => {
    const { user, getData } = renderSurface(buildPicker({ displayStyle }), { v: ['tea'] });
    screen.getByRole('radiogroup', { name: 'Field' });
    await user.click(screen.getByRole('radio', { name: 'Juice' }));
    expect(getData('/v')).toEqual(['juice']);
    expect(screen.getByRole('radio', { checked: true })).toBe(getInput('Juice'));
  });

  test.each(['checkbox', 'chips'])('picks several, as %s', async (displayStyle) => {
    const { user, getData } = renderSurface(buildPicker({ displayStyle, variant: 'multipleSelection' }), {
      v: ['tea', 'café'],
    });
    await user.click(screen.getByRole('checkbox', { name: 'Juice' }));
    await user.click(screen.getByRole('checkbox', { name: 'Tea' }));
    expect(getData('/v')).toEqual(['café', 'juice']);
  });

  test('filters, whatever the case or accents, and keeps the hidden choices', async () => {
    const { user, getData } = renderSurface(buildPicker({ filterable: true, variant: 'multipleSelection' }), {
      v: ['tea'],
    });
    await user.type(screen.getByRole('searchbox'), 'CAFE');
    await user.click(screen.getByRole('checkbox'));
    expect(getData('/v')).toEqual(['tea', 'café']);
    await user.type(screen.getByRole('searchbox'), 'x');
    expect(screen.getByRole('status').textContent).toBe('No matches');
  });
});

describe('Tabs', () => {
  const buildTabs = (...ids: string[]) => ({
    id: 'root',
    component: 'Tabs',
    tabs: ids.map((id) => ({ title: id, child: id })),
  });
  const panels = ['a', 'b', 'c'].map((id) => buildText(id, `Panel ${id}`));
  const getPanelText = () => screen.getByRole('tabpanel').textContent;

  test('follows the ARIA pattern', async () => {
    const { user } = renderSurface([buildTabs('a', 'b', 'c'), ...panels]);
    await user.tab();
    for (const [key, id] of Object.entries({ ArrowLeft: 'c', ArrowRight: 'a', End: 'c', Home: 'a' })) {
      await user.keyboard(`{${key}}`);
      expect(screen.getByRole('tab', { selected: true, name: id })).toBe(document.activeElement);
      expect(getPanelText()).toBe(`Panel ${id}`);
    }
    await user.tab();
    expect(document.activeElement).toBe(screen.getByRole('tabpanel', { name: 'a' }));
  });

  test('the selected tab stays selected when others are added or removed', async () => {
    const { user, send } = renderSurface([buildTabs('a', 'b'), ...panels]);
    await user.click(screen.getByRole('tab', { name: 'b' }));
    send(buildUpdateComponents(buildTabs('c', 'a', 'b')));
    expect(getPanelText()).toBe('Panel b');
    send(buildUpdateComponents(buildTabs('a')));
    expect(getPanelText()).toBe('Panel a');
  });

  test('the selection survives reparenting', async () => {
    const nested = { ...buildTabs('a', 'b'), id: 'tabs' };
    const { user, send } = renderSurface([{ component: 'Column', children: ['tabs'] }, nested, ...panels]);
    await user.click(screen.getByRole('tab', { name: 'b' }));
    send(
      buildUpdateComponents(
        { id: 'root', component: 'Column', children: ['card'] },
        { id: 'card', component: 'Card', child: 'tabs' },
      ),
    );
    expect(getPanelText()).toBe('Panel b');
  });
});

describe('Modal', () => {
  const modal = [{ component: 'Modal', trigger: 'open', content: 'body' }, buildText('body', 'Inside')];

  test('opens on a read-only surface, without sending an action', async () => {
    const { user, actions } = renderSurface(
      [...modal, ...buildButton('open', 'Details')],
      {},
      { readOnly: true },
    );
    await user.click(getButton('Details'));
    expect([screen.getByRole('dialog').textContent, getButton('Details').ariaDisabled, actions]).toEqual([
      'Inside',
      null,
      [],
    ]);
  });

  test('does not open while a check of its trigger fails', async () => {
    const checks = [buildRequiredCheck('/v', 'Fill it in.')];
    const { user } = renderSurface([...modal, ...buildButton('open', 'Details', { checks })]);
    await user.click(getButton('Details'));
    expect(screen.queryByRole('dialog')).toBeNull();
  });

  test('stays open when it is reparented', async () => {
    const { user, send } = renderSurface([
      { component: 'Column', children: ['modal'] },
      { ...modal[0], id: 'modal' },
      modal[1],
      ...buildButton('open', 'Details'),
    ]);
    await user.click(getButton('Details'));
    send(
      buildUpdateComponents(
        { id: 'root', component: 'Column', children: ['card'] },
        { id: 'card', component: 'Card', child: 'modal' },
      ),
    );
    expect(screen.getByRole('dialog').textContent).toBe('Inside');
  });

  test('a Button opens it and also fires; closing sends nothing', async () => {
    const { user, actions } = renderSurface(
      [...modal, ...buildButton('open', 'Details')],
      {},
      { strings: { close: 'Zu' } },
    );
    expect(screen.queryByRole('dialog')).toBeNull();
    await user.click(getButton('Details'));
    expect(screen.getByRole('dialog', { name: 'Details' }).textContent).toBe('Inside');
    await user.click(getButton('Zu'));
    expect([screen.queryByRole('dialog'), actions]).toEqual([null, ['open']]);
    expect(document.activeElement).toBe(getButton('Details'));
  });

  test.each([
    [buildText('open', 'Details'), 'Details'],
    [{ id: 'open', component: 'Icon', name: 'info' }, 'Open'],
  ])('a trigger that is not a control becomes a button, also when it arrives late', async (trigger, name) => {
    const { user, send } = renderSurface(modal);
    await act(async () => send(buildUpdateComponents(trigger)));
    (await screen.findByRole('button', { name })).focus();
    await user.keyboard('{Enter}');
    screen.getByRole('dialog');
  });
});
