// @vitest-environment jsdom
import { act, screen } from '@testing-library/react';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import {
  buildButton,
  buildColumn,
  buildTextField,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import { clickButton, renderSurface, enterText } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel, buildDeleteSurface } =
  createMessageBuilders('s', '1.0');
const buildBinding = (path: string) => ({ '@path': path });
const buildCall = (name: string, args: object = {}, more = {}) => ({ '@call': name, args, ...more });
const value = { value: prop.string() };

const lookUp = vi.fn();
const definition = defineCatalog({
  id: 'shop',
  extends: basicDefinition,
  functions: {
    stock: { args: value },
    lookUp: { args: value, allowedCallers: 'rendererOrAgent' },
    shout: { args: value, allowedCallers: 'rendererOrAgent', run: ({ value }) => value.toUpperCase() },
    ping: { args: {}, allowedCallers: 'agentOnly', run: () => {} },
    copy: { args: value, allowedCallers: 'rendererOrAgent', requiresUserActivation: true, run: () => {} },
    again: { args: {}, run: (_args, { evaluate }) => evaluate(buildCall('again')) },
  },
});
const catalogs = [implementCatalog(definition, basicComponents, { functions: { lookUp } })];
const renderComponents = (list: object[], dataModel = {}, options = {}) =>
  renderSurface(buildCreateSurface({ catalogId: 'shop', components: list, dataModel }), {
    catalogs,
    ...options,
  });
const buildResponse = (request: any, getCallResult: object) => ({
  version: '1.0',
  agentFunctionResponse: { functionCallId: request.callAgentFunction.functionCallId, ...getCallResult },
});
const buildRendererCall = (callFunction: object, more = {}) => ({
  version: '1.0',
  callRendererFunction: {
    functionCallId: 'c',
    callFunction: { catalogId: 'shop', ...callFunction },
    ...more,
  },
});

afterEach(() => {
  vi.useRealTimers();
  lookUp.mockReset();
});

describe("an agent's function", () => {
  const stock = buildCall('stock', { value: buildBinding('/sku') });
  const page = [
    buildColumn('root', ['a', 'b', 'sku']),
    buildText('a', stock),
    buildText('b', stock),
    buildTextField('sku', '/sku', { value: buildBinding('/sku') }),
  ];

  it('is called once for all of its bindings, keeps its last value while called again, and is cached', () => {
    const { sent, process, getRenderedText } = renderComponents(page, { sku: 'x' });
    expect(sent).toEqual([
      {
        version: '1.0',
        callAgentFunction: {
          surfaceId: 's',
          functionCallId: expect.any(String),
          callFunction: { '@call': 'stock', catalogId: 'shop', args: { value: 'x' } },
        },
      },
    ]);
    process(buildResponse(sent[0], { value: 1 }));
    enterText('sku', 'y');
    expect(getRenderedText()).toBe('11sku');
    process(buildResponse(sent[1], { value: 2 }));
    expect(getRenderedText()).toBe('22sku');
    enterText('sku', 'x');
    expect([getRenderedText(), sent.length]).toEqual(['11sku', 2]);
  });

  it('ignores a late response to an older call', () => {
    const { sent, process, getRenderedText } = renderComponents(page, { sku: 'x' });
    enterText('sku', 'y');
    process(buildResponse(sent[1], { value: 2 }), buildResponse(sent[0], { value: 1 }));
    expect(getRenderedText()).toBe('22sku');
  });

  it('serves more rows than the cache holds', () => {
    const rows = Array.from({ length: 300 }, (_, index) => `${index}`);
    const { sent, process, getRenderedText } = renderComponents(
      [
        buildTemplateColumn('root', '/rows', 'row'),
        buildText('row', buildCall('stock', { value: buildBinding('.') })),
      ],
      { rows },
    );
    process(...sent.map((request) => buildResponse(request, { value: 'x' })));
    expect([getRenderedText(), sent.length]).toEqual(['x'.repeat(300), 300]);
  });

  it('is empty, with an error, when it fails or times out', () => {
    vi.useFakeTimers();
    const { sent, process, errors, getRenderedText } = renderComponents([buildText('root', stock)], {
      sku: 'x',
    });
    process(buildResponse(sent[0], { error: { code: 'X', message: 'no such thing' } }));
    process(buildUpdateDataModel('y', '/sku'));
    act(() => void vi.advanceTimersByTime(30_000));
    expect([getRenderedText(), errors]).toMatchObject([
      '',
      [{ message: expect.stringContaining('no such thing') }, { code: 'TIMEOUT' }],
    ]);
  });

  it('is cancelled silently with its surface', () => {
    vi.useFakeTimers();
    const { process, errors } = renderComponents([buildText('root', stock)]);
    process(buildDeleteSurface());
    expect([vi.getTimerCount(), errors]).toEqual([0, []]);
  });

  it('lets a check pass while it is pending, and makes an action wait and call again', async () => {
    const { sent, process, actions } = renderComponents(
      buildButton('root', { left: stock }, { '@checks': [{ condition: stock }] }),
    );
    clickButton('root');
    expect([sent.length, actions]).toEqual([2, []]);
    await act(async () => process(buildResponse(sent[1], { value: 5 })));
    expect(actions).toMatchObject([{ context: { left: 5 } }]);
    process(buildResponse(sent[0], { value: { valid: false } }));
    expect(screen.getByRole('button').getAttribute('aria-disabled')).toBe('true');
  });

  it('gets no secret', () => {
    const checks = [{ condition: stock }];
    const { sent } = renderComponents([
      buildTextField('root', '/sku', { variant: 'obscured', '@checks': checks }),
    ]);
    enterText('root', 'hunter2');
    expect(sent).toHaveLength(1);
    expect(JSON.stringify(sent)).not.toContain('hunter2');
  });

  it.each([
    ['undeclared', buildCall('secretly')],
    ['inside ${…}', buildCall('formatString', { value: '${stock(value: 1)}' })],
    ["the agent's own to call", buildCall('ping')],
    ['in need of a gesture', buildCall('copy', { value: 'x' })],
  ])('is not called when it is %s', (_name, expression) => {
    const { sent, errors } = renderComponents([buildText('root', expression)]);
    expect(errors).toMatchObject([{ code: 'EXPRESSION_ERROR', componentId: 'root' }]);
    expect(sent.map((message) => Object.keys(message)[1])).toEqual(['error']);
  });
});

describe("an application's function", () => {
  it('may be async, and is aborted when nothing waits for it', async () => {
    const [first, second] = [Promise.withResolvers<string>(), Promise.withResolvers<string>()];
    const signals: AbortSignal[] = [];
    lookUp.mockImplementation(
      ({ value }, { signal }) => (signals.push(signal), (value === 'x' ? first : second).promise),
    );
    const { process, getRenderedText, errors } = renderComponents(
      [buildText('root', buildCall('shout', { value: buildCall('lookUp', { value: buildBinding('/q') }) }))],
      { q: 'x' },
    );
    process(buildUpdateDataModel('y', '/q'));
    await act(async () => [second.resolve('new'), first.resolve('old')]);
    expect([getRenderedText(), signals.map(({ aborted }) => aborted), errors]).toEqual([
      'NEW',
      [true, false],
      [],
    ]);
  });

  it('cannot re-enter the evaluator indefinitely', () => {
    const { errors } = renderComponents([buildText('root', buildCall('again'))]);
    expect(errors).toMatchObject([{ message: expect.stringContaining('maxExpressionDepth') }]);
  });

  it('comes from the catalog that a call names', () => {
    const other = implementCatalog(
      defineCatalog({
        id: 'other',
        components: { Text: { props: { text: prop.string() } } },
        functions: { shout: { args: value, run: ({ value }) => `${value}!` } },
      }),
      { Text: ({ text }) => <b>({text})</b> },
    );
    const shout = (more = {}) => buildCall('shout', { value: 'a' }, more);
    const { getRenderedText } = renderComponents(
      [
        buildColumn('root', ['a', 'b']),
        buildText('a', shout({ catalogId: 'other' })),
        buildText('b', shout(), { '@catalogId': 'other' }),
      ],
      {},
      { catalogs: [...catalogs, other] },
    );
    expect(getRenderedText()).toBe('a!(A)');
  });
});

describe('callRendererFunction', () => {
  const getCallResult = async (callFunction: object, more = {}) => {
    const { sent, process } = renderComponents([buildText('root', 'x')], { name: 'ada' });
    await act(async () => process(buildRendererCall(callFunction, more)));
    return sent[0].rendererFunctionResponse;
  };

  it('answers with the value, or null', async () => {
    expect(
      await getCallResult(buildCall('shout', { value: buildBinding('/name') }), { surfaceId: 's' }),
    ).toEqual({
      functionCallId: 'c',
      value: 'ADA',
    });
    expect(await getCallResult(buildCall('ping'))).toEqual({ functionCallId: 'c', value: null });
    lookUp.mockResolvedValue({ found: true });
    expect((await getCallResult(buildCall('lookUp', { value: 'x' }))).value).toEqual({ found: true });
  });

  it.each([
    ['unknown', buildCall('nope')],
    ['built in', buildCall('formatString', { value: 'x' })],
    ['nested and built in', buildCall('shout', { value: buildCall('formatString', { value: 'x' }) })],
    ['in need of a gesture', buildCall('copy', { value: 'x' })],
    ['in an unknown catalog', buildCall('shout', { value: 'x' }, { catalogId: 'nope' })],
    ['short of an argument', buildCall('shout')],
  ])('rejects a function that is %s', async (_name, callFunction) => {
    expect((await getCallResult(callFunction)).error.code).toBe('INVALID_FUNCTION_CALL');
  });

  it('answers a throw with EXECUTION_ERROR', async () => {
    lookUp.mockRejectedValue(new Error('down'));
    expect((await getCallResult(buildCall('lookUp', { value: 'x' }))).error.code).toBe('EXECUTION_ERROR');
  });

  it('cannot read what the user has typed and not sent', () => {
    const { sent, process } = renderComponents([buildTextField('root', '/name')], { name: 'given' });
    enterText('root', 'private');
    process(buildRendererCall(buildCall('shout', { value: buildBinding('/name') }), { surfaceId: 's' }));
    expect(sent[0].rendererFunctionResponse.value).toBe('GIVEN');
  });
});

describe('function calls with no user interaction', () => {
  it('ends, and resumes after a user action', () => {
    const rendered = renderComponents(
      [buildTextField('root', '/name')],
      {},
      {
        limits: { maxUnattendedRounds: 3 },
        onSend: () => rendered.store.process(buildRendererCall(buildCall('ping'))),
      },
    );
    rendered.process(buildRendererCall(buildCall('ping')));
    expect([rendered.sent.length, rendered.errors]).toMatchObject([
      3,
      [{ message: expect.stringContaining('maxUnattendedRounds') }],
    ]);
    enterText('root', 'x');
    rendered.process(buildRendererCall(buildCall('ping')));
    expect(rendered.sent).toHaveLength(6);
  });

  it('also ends when each response changes the arguments', () => {
    const { sent, process, errors } = renderComponents(
      [buildText('root', buildCall('stock', { value: buildBinding('/n') }))],
      {},
      { limits: { maxUnattendedRounds: 3 } },
    );
    for (let n = 0; n < 10; n++) process(buildUpdateDataModel(n, '/n'), buildUpdateComponents());
    expect(sent.filter((message) => message.callAgentFunction)).toHaveLength(3);
    expect(errors).toMatchObject([{ code: 'LIMIT_EXCEEDED' }]);
  });
});
