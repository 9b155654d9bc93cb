import { basicDefinition } from 'use-a2ui/core';
import { createSurfaceBuilder, validateMessages } from 'use-a2ui/server';
import { expect, test } from 'vitest';
import { createReferenceProcessor, getComponents, getFinalComponents } from './support';

const { createSurface } = createSurfaceBuilder(basicDefinition);

test.each(['v0.9', 'v0.9.1', '1.0'] as const)('builds a valid surface in %s', (version) => {
  const data = { email: '', dishes: [{ name: 'Soup', tags: ['hot'] }] };
  const messages = createSurface(
    { surfaceId: 'menu', version, data },
    (ui, { path, template, event, call }) =>
      ui.Column({
        children: [
          ui.List({
            children: template('/dishes', (dish) =>
              ui.Row({ children: dish.template('tags', (tag) => ui.Text({ text: tag.path('.') })) }),
            ),
          }),
          data.dishes.length === 0 && ui.Text({ text: 'Closed' }),
          ui.TextField({
            id: 'email',
            label: 'Email',
            value: path('/email'),
            checks: [{ condition: call('email', { value: path('/email') }), message: 'Enter an email' }],
          }),
          ui.Button({ child: ui.Text({ text: 'Order' }), action: event('order', { email: path('/email') }) }),
          ui.Button({
            child: ui.Icon({ name: 'help' }),
            action: call('openUrl', { url: 'https://example.com' }),
          }),
        ],
      }),
  );
  expect(validateMessages(messages)).toEqual([]);
  expect(getComponents(messages)[0].children).toEqual([
    'root_children_0',
    'email',
    'root_children_3',
    'root_children_4',
  ]);
  expect(getFinalComponents(messages).email.value).toEqual({
    [version === '1.0' ? '@path' : 'path']: '/email',
  });
  const processor = createReferenceProcessor(version);
  processor.feed(messages);
  expect(processor.getSurface('menu')!.dataModel.get('/')).toEqual(data);
});

test('a component that is used twice is sent once', () => {
  const messages = createSurface({}, (ui) => {
    const divider = ui.Divider();
    return ui.Column({ children: [divider, divider] });
  });
  expect(getComponents(messages)).toHaveLength(2);
});

test.each([
  [
    /Duplicate component id "a"/,
    (ui: any) => ui.Row({ children: [ui.Divider({ id: 'a' }), ui.Divider({ id: 'a' })] }),
  ],
  [/"root"/, (ui: any) => ui.Divider({ id: 'top' })],
  [/must return a component, received undefined/, () => undefined],
  [/max/, (ui: any) => ui.Slider({ max: 'many', value: 1 })],
])('invalid input throws %s', (expected, build) => {
  expect(() => createSurface({}, build)).toThrow(expected);
});
