// @vitest-environment jsdom
import { act, fireEvent, screen, waitFor } from '@testing-library/react';
import { describe, expect, it, vi } from 'vitest';
import {
  buildBinding,
  buildButton,
  buildCall,
  buildColumn,
  buildTextField,
  buildFormatString,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import { clickButton, getInput, renderSurface, enterText } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');
const isDisabled = (name: string) =>
  screen.getByRole('button', { name }).getAttribute('aria-disabled') === 'true';

describe('an action', () => {
  const rows = [
    buildCreateSurface(),
    buildUpdateComponents(
      buildTemplateColumn('root', '/rows', 'pick'),
      ...buildButton('pick', {
        id: buildBinding('id'),
        at: buildCall('@index'),
        shop: buildBinding('/shop'),
      }),
    ),
    buildUpdateDataModel({ shop: 'east', rows: [{ id: 'a' }, { id: 'b' }] }),
  ];

  it('carries its context as it is at the click', () => {
    const { actions, sent, process } = renderSurface(rows);
    process(buildUpdateDataModel([{ id: 'z' }, { id: 'a' }], '/rows'));
    clickButton('pick', 1);
    const action = {
      name: 'pick',
      surfaceId: 's',
      sourceComponentId: 'pick',
      timestamp: expect.stringMatching(/^\d{4}-.*Z$/),
      context: { id: 'a', at: 1, shop: 'east' },
    };
    expect([actions, sent]).toEqual([[action], [{ version: 'v0.9', action }]]);
  });

  it('has a userMessage on 1.0', () => {
    const action = { event: { name: 'go', userMessage: { '@path': '/say' } } };
    const { sent } = renderSurface(
      createMessageBuilders('s', '1.0').buildCreateSurface({
        dataModel: { say: 'Yes' },
        components: buildButton('root', {}, { action }),
      }),
    );
    clickButton('root');
    expect(sent).toMatchObject([{ version: '1.0', action: { userMessage: 'Yes', context: {} } }]);
  });

  it('drops a second click in the same row while the first is pending', async () => {
    const answer = Promise.withResolvers<void>();
    const { actions } = renderSurface(rows, { onAction: () => answer.promise });
    [0, 0, 1].forEach((row) => clickButton('pick', row));
    expect(actions.map(({ context }) => context.id)).toEqual(['a', 'b']);
    expect(screen.getAllByRole('button')[0].getAttribute('aria-busy')).toBe('true');
    await act(async () => answer.resolve());
    expect(screen.getAllByRole('button')[0].getAttribute('aria-busy')).toBeNull();
    await act(async () => clickButton('pick', 0));
    expect(actions).toHaveLength(3);
  });

  it('stays pending, and an unbound field keeps its text, when the agent moves them', () => {
    const { process, actions } = renderSurface(
      [
        buildCreateSurface(),
        buildUpdateComponents(
          buildColumn('root', ['note', 'go']),
          buildTextField('note', '', { value: '' }),
          ...buildButton('go'),
        ),
      ],
      { onAction: () => Promise.withResolvers<void>().promise },
    );
    enterText('note', 'Ada');
    clickButton('go');
    process(buildUpdateComponents(buildColumn('root', ['box']), buildColumn('box', ['note', 'go'])));
    clickButton('go');
    expect([actions.length, getInput('note').value]).toEqual([1, 'Ada']);
  });

  it('is disabled while the agent writes, though typing is not', () => {
    const { store, actions } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(
        buildColumn('root', ['name', 'go']),
        buildTextField('name', '/name'),
        ...buildButton('go'),
      ),
    ]);
    act(() => store.setBusy('s', true));
    enterText('name', 'Ada');
    clickButton('go');
    expect([actions.length, store.getData('s', '/name')]).toEqual([0, 'Ada']);
    act(() => store.setBusy('s', false));
    clickButton('go');
    expect(actions).toHaveLength(1);
  });

  it('follows `setBusy` in every row of a long list, and is blocked before its row shows that', async () => {
    const { store, actions, container } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(buildTemplateColumn('root', '/rows', 'go'), ...buildButton('go')),
      buildUpdateDataModel({ rows: Array.from({ length: 450 }, (_, id) => ({ id })) }),
    ]);
    const countDisabled = () => container.querySelectorAll('[aria-disabled]').length;
    act(() => store.setBusy('s', true));
    act(() => [...container.querySelectorAll('button')].at(-1)!.click());
    expect(actions).toEqual([]);
    await waitFor(() => expect(countDisabled()).toBe(450), { timeout: 15_000 });
    act(() => store.setBusy('s', false));
    await waitFor(() => expect(countDisabled()).toBe(0), { timeout: 15_000 });
  });

  it('reports a failure in onAction, and does not throw it', async () => {
    const onAction = vi.fn().mockImplementationOnce(() => {
      throw new Error('at once');
    });
    const { errors, sent } = renderSurface(rows, {
      onAction: onAction.mockRejectedValueOnce(new Error('later')),
    });
    clickButton('pick');
    await act(async () => clickButton('pick'));
    expect(errors).toMatchObject([
      { code: 'ACTION_FAILED', message: 'at once' },
      { code: 'ACTION_FAILED', message: 'later' },
    ]);
    expect(sent).toHaveLength(2);
  });

  it('is not sent with a part of its context missing', () => {
    const { actions, errors } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(...buildButton('root', { at: buildFormatString('row ${@index()}') })),
    ]);
    clickButton('root');
    expect([actions, errors]).toMatchObject([[], [{ code: 'EXPRESSION_ERROR', componentId: 'root' }]]);
  });

  it('may be a local function, which sends nothing to the agent', () => {
    const open = vi.spyOn(window, 'open').mockReturnValue(null);
    vi.stubGlobal('open', open);
    const opens = (id: string, url: string) =>
      buildButton(id, {}, { action: { functionCall: buildCall('openUrl', { url }) } });
    const { actions, errors } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(
        buildColumn('root', ['good', 'bad']),
        ...opens('good', 'https://example.com/'),
        ...opens('bad', 'javascript:alert(1)'),
      ),
    ]);
    clickButton('good');
    clickButton('bad');
    expect(open.mock.calls).toEqual([['https://example.com/', '_blank', 'noopener,noreferrer']]);
    expect([actions, errors]).toMatchObject([[], [{ componentId: 'bad' }]]);
    vi.unstubAllGlobals();
  });

  it('and typing make no request of their own', () => {
    const { sent } = renderSurface([
      buildCreateSurface({ sendDataModel: true }),
      buildUpdateComponents(buildTextField('root', '/name')),
    ]);
    enterText('root', 'Ada');
    expect(sent).toEqual([]);
  });
});

describe('checks', () => {
  const required = { condition: buildCall('required', { value: buildBinding('/code') }), message: 'Needed' };
  const long = {
    condition: buildCall('length', { value: buildBinding('/code'), min: 3 }),
    message: 'Too short',
  };
  const buildForm = (...checks: object[]) => [
    buildCreateSurface(),
    buildUpdateComponents(
      buildColumn('root', ['code', 'go']),
      buildTextField('code', '/code', { checks }),
      ...buildButton('go', {}, { checks }),
    ),
  ];

  it('disable a Button at once, and take a missing value as empty', () => {
    const { getRenderedText, errors } = renderSurface(buildForm(required, long));
    expect([isDisabled('go'), getRenderedText(), errors]).toEqual([true, 'codego', []]);
    enterText('code', 'abc');
    expect(isDisabled('go')).toBe(false);
  });

  it('show their message after a blur', () => {
    const { getRenderedText } = renderSurface(buildForm(required));
    fireEvent.blur(getInput('code'));
    expect(getRenderedText()).toContain('Needed');
    expect(getInput('code').getAttribute('aria-invalid')).toBe('true');
  });

  it('show it only after a blur while the user types', () => {
    const { getRenderedText } = renderSurface(buildForm(required));
    enterText('code', 'a');
    enterText('code', '');
    expect(getRenderedText()).not.toContain('Needed');
    fireEvent.blur(getInput('code'));
    expect(getRenderedText()).toContain('Needed');
  });

  it('show it at once for a field whose value the agent sent', () => {
    expect(
      renderSurface([...buildForm(long), buildUpdateDataModel({ code: 'a' })]).getRenderedText(),
    ).toContain('Too short');
  });

  it.each([
    ['an unknown function', buildCall('isPrime', {})],
    ['a broken pattern', buildCall('regex', { value: buildBinding('/code'), pattern: '(' })],
  ])('with %s are reported, and block no action', (_name, condition) => {
    const { errors } = renderSurface(buildForm({ condition }));
    expect(isDisabled('go')).toBe(false);
    expect(errors.map(({ componentId }) => componentId).sort()).toEqual(['code', 'go']);
  });

  it('block only with the severity error', () => {
    const { process, getRenderedText } = renderSurface([
      ...buildForm({ condition: buildBinding('/verdict'), message: 'Rule' }),
      buildUpdateDataModel({ code: 'a', verdict: { valid: false, severity: 'warning', message: 'Unusual' } }),
    ]);
    expect([isDisabled('go'), getRenderedText()]).toEqual([false, expect.stringContaining('Unusual')]);
    process(buildUpdateDataModel({ valid: false }, '/verdict'));
    expect([isDisabled('go'), getRenderedText()]).toEqual([true, expect.stringContaining('Rule')]);
  });

  it("follow from v0.9's validationRegexp", () => {
    renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(buildTextField('root', '/zip', { validationRegexp: '^\\d+$' })),
    ]);
    const states = ['12x', '123', ''].map(
      (value) => (
        enterText('root', value),
        fireEvent.blur(getInput('root')),
        getInput('root').getAttribute('aria-invalid')
      ),
    );
    expect(states).toEqual(['true', null, null]);
  });
});

describe('expressions', () => {
  const evaluate = (value: unknown) => {
    const { getRenderedText, errors } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(buildText('root', value)),
      buildUpdateDataModel({
        name: 'Ada',
        n: 2,
        raw: '${/name}',
        box: { w: [1] },
        none: null,
        'a/b': 'slash',
        größe: 'L',
      }),
    ]);
    return [getRenderedText(), ...errors.map(({ code }) => code)];
  };

  it.each([
    ['Hi ${/name}, ${name}', 'Hi Ada, Ada'],
    ['${/box} ${/none}${/missing}${null}.', '{"w":[1]} .'],
    ['\\${/name} ${/raw}', '${/name} ${/name}'],
    ["${'it\\'s'} ${-1.5e1} ${true} ${/a~1b} ${größe}", "it's -15 true slash L"],
    ["${pluralize(value: ${/n}, one: 'cat', other: formatString(value: '${/n} cats'))}", '2 cats'],
    ['${ formatNumber( value: /n , decimals: 2 ) }', '2.00'],
  ])('fill in %s', (template, expected) => {
    expect(evaluate(buildFormatString(template))).toEqual([expected]);
  });

  it('lose only the part that fails, but all to a syntax error', () => {
    expect(evaluate(buildFormatString('a${nope()}b${/n}'))).toEqual(['ab2', 'EXPRESSION_ERROR']);
    expect(evaluate(buildFormatString('a${/n + 1}'))).toEqual(['', 'EXPRESSION_ERROR']);
  });

  it('are not interpolated in plain text or data, unless formatString is given it', () => {
    expect(evaluate('${/name}')).toEqual(['${/name}']);
    expect(evaluate(buildBinding('/raw'))).toEqual(['${/name}']);
    expect(evaluate(buildCall('formatString', { value: buildBinding('/raw') }))).toEqual(['Ada']);
  });

  it('resolve in nested and recursive templates', () => {
    const { getRenderedText, errors } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(
        buildTemplateColumn('root', '/nodes', 'node'),
        buildColumn('node', ['label', 'kids']),
        buildText('label', buildFormatString('(${@index(offset: 1)}${name}${/mark})')),
        buildTemplateColumn('kids', 'kids', 'node'),
      ),
      buildUpdateDataModel({
        mark: '!',
        nodes: [
          { name: 'a', kids: [{ name: 'b' }, { name: 'c', kids: [{ name: 'd' }] }] },
          { name: 'e', kids: 'x' },
        ],
      }),
    ]);
    expect([getRenderedText(), errors]).toEqual(['(1a!)(1b!)(2c!)(1d!)(2e!)', []]);
  });

  it('use the locale and the time zone from the store', () => {
    const template =
      "${formatNumber(value: 1234.5)} ${formatDate(value: '2027-03-09T23:30:00Z', format: 'd MMMM HH:mm')}";
    const messages = [
      buildCreateSurface(),
      buildUpdateComponents(buildText('root', buildFormatString(template))),
    ];
    expect(renderSurface(messages).getRenderedText()).toBe('1,234.5 9 March 23:30');
    expect(renderSurface(messages, { locale: 'de-DE', timeZone: 'Europe/Berlin' }).getRenderedText()).toBe(
      '1.234,5 10 März 00:30',
    );
  });
});
