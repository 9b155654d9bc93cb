// @vitest-environment jsdom
import { fireEvent, screen } from '@testing-library/react';
import { cloneElement, createRef } from 'react';
import * as valibot from 'valibot';
import { describe, expect, it, vi } from 'vitest';
import { z } from 'zod';
import { z as z3 } from 'zod3';
import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import { buildBinding, buildButton, createMessageBuilders, buildText } from '../support/messages';
import { clickButton, renderSurface } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

function showCustom(props: any, Custom: any, messages: unknown[]) {
  const definition = defineCatalog({
    id: 'custom',
    extends: basicDefinition,
    components: { Custom: { props } },
  });
  return renderSurface([buildCreateSurface(), ...messages], {
    catalogs: [implementCatalog(definition, { ...basicComponents, Custom })],
  });
}
const custom = (props: object, id = 'root') => ({ id, component: 'Custom', ...props });

describe('a custom component', () => {
  it('receives resolved values, bindings and callbacks, and only what is declared', () => {
    let got: any;
    const { store, actions } = showCustom(
      { label: prop.string(), value: prop.binding(prop.number()), onRate: prop.action().optional() },
      (props: any) => {
        got = props;
        return <button {...props.a2ui.attributes({ onClick: () => [props.value.set(4), props.onRate()] })} />;
      },
      [
        buildUpdateComponents(
          custom({
            label: buildBinding('/label'),
            value: buildBinding('/stars'),
            onRate: { event: { name: 'rated', context: { stars: buildBinding('/stars') } } },
            accessibility: { label: buildBinding('/label'), description: 'Out of five' },
            dangerouslySetInnerHTML: { __html: 'x' },
          }),
        ),
        buildUpdateDataModel({ label: 'Food', stars: '3' }),
      ],
    );
    expect(Object.keys(got)).toEqual(['label', 'value', 'onRate', 'a2ui']);
    expect(got).toMatchObject({
      label: 'Food',
      value: { value: 3, path: '/stars' },
      a2ui: { id: 'root', valid: true },
    });
    expect(screen.getByRole('button').getAttribute('aria-description')).toBe('Out of five');
    clickButton('Food');
    expect([store.getData('s', '/stars'), actions[0].context]).toEqual([4, { stars: 4 }]);
  });

  it('can render its children individually', () => {
    const { container } = showCustom(
      { children: prop.children() },
      ({ children }: any) => (
        <ol>
          {children.items.map((item: any) => (
            <li key={item.key}>{item}</li>
          ))}
        </ol>
      ),
      [
        buildUpdateComponents(
          custom({ children: { path: '/rows', componentId: 'row' } }),
          buildText('row', buildBinding('.')),
        ),
        buildUpdateDataModel({ rows: [...Array(70).keys()] }),
      ],
    );
    expect([...container.querySelectorAll('li')].map((item) => Number(item.textContent))).toEqual([
      ...Array(70).keys(),
    ]);
  });

  it('can forward props and a ref to a child, as asChild does', () => {
    const [ref, onClick] = [createRef<HTMLElement>(), vi.fn()];
    const { actions } = showCustom(
      { trigger: prop.child() },
      ({ trigger }: any) =>
        cloneElement(trigger, { ref, onClick, 'aria-expanded': true, className: 'trigger' }),
      [buildUpdateComponents(custom({ trigger: 'go' }), ...buildButton('go'))],
    );
    const element = screen.getByRole('button', { expanded: true });
    fireEvent.click(element);
    expect([ref.current, element.className, onClick.mock.calls.length, actions.length]).toEqual([
      element,
      'trigger',
      1,
      1,
    ]);
  });

  it('keeps focus and caret when the agent moves it, or gives it a weight', () => {
    const field = (more = {}) => custom({ value: buildBinding('/v'), ...more }, 'field');
    const { process } = showCustom(
      { value: prop.binding(prop.string()) },
      ({ value, a2ui }: any) => <input {...a2ui.attributes({ value: value.value, readOnly: true })} />,
      [
        buildUpdateComponents({ id: 'root', component: 'Row', children: ['field'] }, field()),
        buildUpdateDataModel({ v: 'Ada' }),
      ],
    );
    const input = () => screen.getByRole<HTMLInputElement>('textbox');
    input().focus();
    input().setSelectionRange(1, 2);
    process(buildUpdateComponents(field({ weight: 1 })));
    process(buildUpdateComponents({ id: 'root', component: 'Card', child: 'field' }));
    expect([document.activeElement === input(), input().selectionStart]).toEqual([true, 1]);
  });

  it('is wrapped automatically if it has a weight', () => {
    showCustom({}, () => <p>plain</p>, [
      buildUpdateComponents({ id: 'root', component: 'Row', children: ['a'] }, custom({ weight: 3 }, 'a')),
    ]);
    expect(screen.getByText('plain').parentElement!.style.flexGrow).toBe('3');
  });

  it.each([
    ['zod 4', z.array(z.object({ y: z.number() }))],
    ['zod 3', z3.array(z3.object({ y: z3.number() }))],
    ['valibot', valibot.array(valibot.object({ y: valibot.number() }))],
  ])('takes a rich value through %s, waits for it, and keeps its identity', (_name, schema) => {
    const seen = new Set();
    const { getRenderedText, process, errors } = showCustom(
      { points: prop.schema(schema), title: prop.string() },
      ({ points, title }: any) => (seen.add(points), title + points.map(({ y }: any) => y)),
      [buildUpdateComponents(custom({ points: buildBinding('/points'), title: buildBinding('/title') }))],
    );
    expect([getRenderedText(), errors]).toEqual(['', []]);
    process(buildUpdateDataModel({ title: 'a', points: [{ y: 1 }, { y: 2 }] }));
    process(buildUpdateDataModel({ title: 'b', points: [{ y: 1 }, { y: 2 }] }));
    expect([getRenderedText(), seen.size]).toEqual(['b1,2', 1]);
    process(buildUpdateDataModel('high', '/points/1/y'));
    expect([getRenderedText(), errors]).toMatchObject([
      'b1',
      [{ path: '/points', message: expect.stringContaining('1/y') }],
    ]);
  });

  it('must exist, and may not declare a reserved prop', () => {
    expect(() => implementCatalog(basicDefinition, { ...basicComponents, Card: undefined } as any)).toThrow(
      'Card',
    );
    expect(() => defineCatalog({ id: 'x', components: { A: { props: { id: prop.string() } } } })).toThrow(
      '"id"',
    );
  });
});
