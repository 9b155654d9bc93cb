// @vitest-environment jsdom
import { fireEvent, render, screen } from '@testing-library/react';
import { implementCatalog } from 'use-a2ui';
import { basicComponents, BasicStringsProvider, SurfaceStatus } from 'use-a2ui/basic';
import { basicDefinition, defineCatalog } from 'use-a2ui/core';
import { describe, expect, test, vi } from 'vitest';
import { BASIC_ICON_NAMES } from '../../src/catalog/basic/icon-names';
import { renderSurface } from './render-surface';
import { buildButton, IMAGE_URL, buildText, buildUpdateComponents, buildUpdateDataModel } from './messages';

const REMOTE = 'https://cdn.example.com/a';

describe('Text', () => {
  test.each([1, 2, 3, 4, 5])('h%i is one heading, whatever Markdown its text has', (level) => {
    renderSurface([buildText('root', '# A *title*', `h${level}`)]);
    expect(screen.getByRole('heading', { level }).innerHTML).toBe('A <em>title</em>');
  });

  test('follows its data, from plain to Markdown', () => {
    const { getRoot, send } = renderSurface([buildText('root', { path: '/t' }, 'caption')], { t: 'Plain' });
    expect([getRoot().innerHTML, getRoot().dataset.variant]).toEqual(['Plain', 'caption']);
    send(buildUpdateDataModel('- a\n- b', '/t'));
    expect(screen.getAllByRole('listitem')).toHaveLength(2);
  });

  test.each([
    ['**${/empty}**', ''],
    ['Name: _${/missing}_.', 'Name: .'],
    ['**${/empty} ${/empty}**!', ' !'],
    ['**Hello ${/empty}**!', '<strong>Hello</strong> !'],
    ['*${/empty} ${/name}*, ${/mask}', '<em>Ada</em>, ****'],
    ['Card **** ${/empty}', 'Card ****'],
    ['${/name}_${/empty}_${/name}', 'Ada__Ada'],
  ])('emphasis around an empty value in %s displays no delimiters', (value, expected) => {
    const text = buildText('root', { call: 'formatString', args: { value } });
    expect(renderSurface([text], { empty: '', name: 'Ada', mask: '****' }).getRoot().innerHTML).toBe(
      expected,
    );
  });

  test('a heading that has no text yet is not announced', () => {
    renderSurface([buildText('root', { path: '/t' }, 'h2')]);
    expect(screen.queryByRole('heading')).toBeNull();
  });

  test('inside a Button there is only phrasing content, and no control', () => {
    const { getRoot } = renderSurface([
      { component: 'Button', child: 'row', action: { event: { name: 'go' } } },
      { id: 'row', component: 'Row', children: ['a', 'b', 'c'] },
      buildText('a', 'Big', 'h2'),
      buildText('b', '## [Go](https://example.com)\n\n- **now**'),
      { id: 'c', component: 'Image', url: REMOTE },
    ]);
    expect(getRoot().querySelector(':not(span, bdi, strong, svg, svg *)')).toBeNull();
    expect(getRoot().textContent).toContain('Go');
  });
});

describe('Icon', () => {
  test('each name has its own paths, hidden from screen readers', () => {
    const { getRoot } = renderSurface([
      { component: 'Row', children: BASIC_ICON_NAMES },
      ...BASIC_ICON_NAMES.map((name) => ({ id: name, component: 'Icon', name })),
    ]);
    const paths = [...getRoot().querySelectorAll('svg[aria-hidden=true]')].map((svg) => svg.innerHTML);
    // `call` and `phone` share one.
    expect(new Set(paths).size).toBe(58);
    expect(getRoot().textContent).toBe('');
  });

  test.each([
    ['check_circle_outline', 'checkCircle'],
    ['trending-up', 'trendingUp'],
    ['shopping_cart', 'shoppingCart'],
    ['Schedule', 'access_time'],
  ])('the Material name %s renders as %s', (...names) => {
    const [actual, expected, fallback] = [...names, 'unicorn'].map(
      (name) => renderSurface([{ component: 'Icon', name }]).getRoot().innerHTML,
    );
    expect(actual).toBe(expected);
    expect(actual).not.toBe(fallback);
  });

  test('renders an svgPath', () => {
    const { getRoot } = renderSurface([{ component: 'Icon', name: { svgPath: 'M0 0h24v24z' } }]);
    expect(getRoot().querySelector('path')!.getAttribute('d')).toBe('M0 0h24v24z');
  });

  test.each(['unicorn', 'constructor'])(
    'the unknown name %s renders a fallback and reports a warning',
    (name) => {
      const { getRoot, errors } = renderSurface([{ component: 'Icon', name }]);
      expect(getRoot().childElementCount).toBeGreaterThan(0);
      expect(getRoot().textContent).toBe('');
      expect(errors.map((error) => error.severity)).toEqual(['warning']);
    },
  );

  test('names a Button only when it is alone in it', () => {
    const { send } = renderSurface([
      { component: 'Button', child: 'icon', action: { event: { name: 'go' } } },
      { id: 'icon', component: 'Icon', name: 'skipNext' },
    ]);
    screen.getByRole('button', { name: 'skip next' });
    send(
      buildUpdateComponents(
        { id: 'root', component: 'Button', child: 'row', action: { event: { name: 'go' } } },
        { id: 'row', component: 'Row', children: ['icon', 'label'] },
        buildText('label', 'Next'),
      ),
    );
    screen.getByRole('button', { name: 'Next' });
  });

  test('names the basic Button under any type, and leaves a custom Button to name itself', () => {
    const definition = defineCatalog({
      id: 'custom',
      extends: basicDefinition,
      components: { Submit: basicDefinition.components.Button },
    });
    const catalog = implementCatalog(definition, {
      ...basicComponents,
      Submit: basicComponents.Button,
      Button: ({ child }) => <button>{child}Own</button>,
    });
    renderSurface(
      [
        { component: 'Row', children: ['Submit', 'Button'] },
        ...['Submit', 'Button'].map((id) => ({
          id,
          component: id,
          child: 'icon',
          action: { event: { name: id } },
        })),
        { id: 'icon', component: 'Icon', name: 'send' },
      ],
      {},
      { catalogs: [catalog] },
    );
    expect(screen.getAllByRole('button')).toEqual(
      ['send', 'Own'].map((name) => screen.getByRole('button', { name })),
    );
  });
});

describe('media', () => {
  test('Image has its alt text, variant and fit', () => {
    renderSurface([
      { component: 'Image', url: IMAGE_URL, description: 'Hills', variant: 'avatar', fit: 'scaleDown' },
    ]);
    const image = screen.getByAltText<HTMLImageElement>('Hills');
    expect(image.src).toBe(IMAGE_URL);
    expect({ ...image.dataset }).toMatchObject({ a2ui: 'Image', variant: 'avatar', fit: 'scaleDown' });
  });

  test.each([
    ['Image', 'img', 'Load image cdn.example.com'],
    ['Video', 'video', 'Load video cdn.example.com'],
    ['AudioPlayer', 'audio', 'Load audio cdn.example.com'],
  ])('%s loads on a click, for that URL only', async (component, tag, name) => {
    const { container, user, send } = renderSurface([{ component, url: { path: '/url' } }], { url: REMOTE });
    expect(container.innerHTML).not.toContain(REMOTE);
    await user.click(screen.getByRole('button', { name }));
    expect(container.querySelector(tag)!.getAttribute('src')).toBe(REMOTE);
    send(buildUpdateDataModel(`${REMOTE}?secret`, '/url'));
    expect(container.querySelector(tag)).toBeNull();
  });

  test('a poster needs a click of its own', () => {
    const video = { component: 'Video', url: REMOTE, posterUrl: { path: '/poster' } };
    const { getRoot, send } = renderSurface(
      [video],
      { poster: 'https://other.example/p' },
      { mediaOrigins: ['https://cdn.example.com'] },
    );
    expect(getRoot().getAttribute('poster')).toBeNull();
    send(buildUpdateDataModel(IMAGE_URL, '/poster'));
    expect(getRoot().getAttribute('poster')).toBe(IMAGE_URL);
  });

  test('AudioPlayer shows its description, and is named by it', () => {
    renderSurface(
      [{ component: 'AudioPlayer', url: REMOTE, description: 'Episode 1' }],
      {},
      { mediaOrigins: ['*'] },
    );
    screen.getByText('Episode 1');
    expect(screen.getByLabelText<HTMLAudioElement>('Episode 1').controls).toBe(true);
  });

  test('an image shows that it is loading, and can be retried after a failure', () => {
    const { getRoot, send } = renderSurface(
      [{ component: 'Image', url: { path: '/url' }, description: 'Hills' }],
      {
        url: 'data:image/png,',
      },
    );
    fireEvent.error(getRoot());
    fireEvent.click(screen.getByRole('button', { name: 'Hills: Could not load. Try again' }));
    expect(screen.getByAltText('Hills').dataset.loading).toBe('');
    fireEvent.error(getRoot());
    send(buildUpdateDataModel(IMAGE_URL, '/url'));
    fireEvent.load(screen.getByAltText('Hills'));
    expect(getRoot().dataset.loading).toBeUndefined();
  });

  test("one click loads the surface's current images from one host", async () => {
    const { user, send, container } = renderSurface(
      [
        { component: 'List', children: { path: '/urls', componentId: 'image' } },
        { id: 'image', component: 'Image', url: { path: 'url' } },
      ],
      { urls: [{ url: `${REMOTE}1` }, { url: `${REMOTE}2` }, { url: 'https://other.example/a' }] },
    );
    const buttons = screen.getAllByRole('button', { name: /^Load all/ });
    expect(buttons.map((button) => button.ariaLabel)).toEqual(Array(2).fill('Load all: cdn.example.com'));
    await user.click(buttons[0]);
    send(buildUpdateDataModel({ url: `${REMOTE}3` }, '/urls/3'));
    expect([...container.querySelectorAll('img')].map(({ src }) => src)).toEqual([
      `${REMOTE}1`,
      `${REMOTE}2`,
    ]);
  });
});

describe('layout', () => {
  const pair = [buildText('a', 'A'), buildText('b', 'B')];

  test.each(['Row', 'Column'])('%s has its children in order, and its hints', (component) => {
    const { getRoot } = renderSurface([
      { component, children: ['b', 'missing', 'a'], justify: 'spaceBetween', align: 'end' },
      ...pair,
    ]);
    expect(getRoot().textContent).toBe('BA');
    expect({ ...getRoot().dataset }).toEqual({ a2ui: component, justify: 'spaceBetween', align: 'end' });
  });

  test.each([
    ['ordered', 'OL'],
    ['unordered', 'UL'],
  ])('an %s List is a real list', (listStyle, tag) => {
    renderSurface(
      [
        { component: 'List', listStyle, children: { path: '/items', componentId: 'item' } },
        buildText('item', { path: 'n' }),
      ],
      {
        items: [{ n: 'A' }, { n: 'B' }],
      },
    );
    expect(screen.getByRole('list').tagName).toBe(tag);
    expect(screen.getAllByRole('listitem').map((item) => item.textContent)).toEqual(['A', 'B']);
  });

  test('Divider is a separator on its axis', () => {
    renderSurface([{ component: 'Divider', axis: 'vertical' }]);
    expect(screen.getByRole('separator').getAttribute('aria-orientation')).toBe('vertical');
  });

  test('a weight reaches a custom component that ignores it', () => {
    const catalog = implementCatalog(basicDefinition, {
      ...basicComponents,
      Text: ({ text }) => <p>{text}</p>,
    });
    const { getRoot } = renderSurface(
      [
        { component: 'Row', children: ['a'] },
        { ...buildText('a', 'A'), weight: 2 },
      ],
      {},
      { catalogs: [catalog] },
    );
    expect((getRoot().firstElementChild as HTMLElement).style.flexGrow).toBe('2');
  });
});

describe.each([
  ['Text', { text: 'A' }, 'group'],
  ['Image', { url: IMAGE_URL }, 'img'],
  ['Icon', { name: 'star' }, 'img'],
  ['Video', { url: 'data:video/mp4,' }],
  ['AudioPlayer', { url: 'data:audio/wav,' }],
  ['Row', { children: ['a'] }, 'group'],
  ['Column', { children: ['a'] }, 'group'],
  ['List', { children: ['a'] }, 'group'],
  ['Card', { child: 'a' }, 'group'],
  ['Tabs', { tabs: [{ title: 'One', child: 'a' }] }, 'tablist'],
  ['Modal', { trigger: 'go', content: 'a' }, 'dialog'],
  ['Divider', {}, 'separator'],
  ['Button', { child: 'a', action: { event: { name: 'go' } } }, 'button'],
  ['TextField', { label: 'A' }, 'textbox'],
  ['CheckBox', { label: 'A', value: true }, 'checkbox'],
  ['ChoicePicker', { options: [], value: [] }, 'radiogroup'],
  ['Slider', { max: 9, value: 1 }, 'slider'],
  ['DateTimeInput', { value: '' }],
] as [string, object, string?][])('%s', (component, props, role) => {
  const renderWith = (common: object) =>
    renderSurface([
      { component: 'Row', children: ['it'] },
      { id: 'it', component, ...props, ...common },
      buildText('a', 'A'),
      ...buildButton('go', 'Go'),
    ]);

  test('takes its weight on its outermost element', () => {
    const outer = renderWith({ weight: 3 }).getRoot().firstElementChild as HTMLElement;
    expect([outer.dataset.a2ui, outer.style.flexGrow]).toEqual([component, '3']);
  });

  test('has its accessible label and description on one element', () => {
    renderWith({ accessibility: { label: 'Named', description: 'Described' } });
    const named = screen.getByLabelText('Named');
    if (role) expect(screen.getAllByRole(role, { hidden: true })).toContain(named);
    expect(named.getAttribute('aria-description')).toBe('Described');
  });

  test('can be hidden from screen readers as a whole', () => {
    const outer = renderWith({ accessibility: { hidden: true } }).getRoot().firstElementChild!;
    expect(outer.getAttribute('aria-hidden')).toBe('true');
  });
});

describe('SurfaceStatus', () => {
  test('announces each status, and offers a retry only on a failure', () => {
    const onRetry = vi.fn();
    const { rerender } = render(<SurfaceStatus status="building" onRetry={onRetry} />);
    expect(screen.getByRole('status').textContent).toBe('Building…');
    rerender(<SurfaceStatus status="failed" onRetry={onRetry} />);
    fireEvent.click(screen.getByRole('button', { name: 'Try again' }));
    expect(onRetry.mock.calls).toEqual([[]]);
  });

  test('can be translated, by providers that nest', () => {
    const { container } = render(
      <BasicStringsProvider strings={{ failed: 'Fehler. ' }}>
        <BasicStringsProvider strings={{ retry: 'Nochmal' }}>
          <SurfaceStatus status="failed" onRetry={() => {}} />
        </BasicStringsProvider>
      </BasicStringsProvider>,
    );
    expect(container.textContent).toBe('Fehler. Nochmal');
  });
});
