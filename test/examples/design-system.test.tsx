// @vitest-environment jsdom
import { Theme } from '@radix-ui/themes';
import { render, screen, waitFor } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { A2uiSurface, createA2uiStore } from 'use-a2ui';
import { afterEach, expect, test, vi } from 'vitest';
import { radixCatalog } from '../../examples/design-system/catalog';
import { buildButton, buildSurface, buildText } from '../basic/messages';
import { examples } from '../support/examples';

// Radix measures its slider and checkbox, which jsdom cannot.
vi.stubGlobal(
  'ResizeObserver',
  class {
    observe() {}
    unobserve() {}
    disconnect() {}
  },
);
afterEach(() => void vi.restoreAllMocks());

function renderSurface(messages: unknown, surfaceId = 's') {
  const [onAction, onError] = [vi.fn(), vi.fn()];
  const store = createA2uiStore({ catalogs: [radixCatalog], onAction, onError });
  store.process(messages);
  const { container } = render(
    <Theme>
      <A2uiSurface store={store} surfaceId={surfaceId} />
    </Theme>,
  );
  return { store, container, onAction, onError };
}

test.each(examples.filter((example) => !example.customComponents))(
  'renders $id',
  ({ messages, surfaceId }) => {
    const logged = vi.spyOn(console, 'error');
    const { container, onError } = renderSurface(messages, surfaceId);
    expect(container.textContent).not.toBe('');
    expect(onError.mock.calls.filter(([error]) => error.severity === 'error')).toEqual([]);
    expect(logged).not.toHaveBeenCalled();
  },
);

test("the agent's Button is the dialog's trigger, keeps its own action, and gets focus back", async () => {
  const { onAction } = renderSurface(
    buildSurface([
      { component: 'Modal', trigger: 'open', content: 'body' },
      ...buildButton('open', 'Terms'),
      buildText('body', 'Small print'),
    ]),
  );
  const trigger = screen.getByRole('button', { name: 'Terms', expanded: false });
  await userEvent.click(trigger);
  expect(screen.getByRole('dialog').textContent).toContain('Small print');
  expect(onAction).toHaveBeenCalledOnce();
  await userEvent.click(screen.getByRole('button', { name: 'Close' }));
  await waitFor(() => expect(document.activeElement).toBe(trigger));
});

test('a weight sits on a wrapper, and not on the control inside it', () => {
  renderSurface(
    buildSurface([
      { component: 'Row', children: ['name'] },
      { id: 'name', component: 'TextField', label: 'Name', weight: 2 },
    ]),
  );
  const weighted = document.querySelectorAll<HTMLElement>('[style*=flex-grow], [style*="flex:"]');
  expect([...weighted].map((element) => [element.style.flexGrow, element.textContent])).toEqual([
    ['2', 'Name'],
  ]);
});

test('a check blocks its Button at once, and displays its message after blur', async () => {
  const value = { path: '/name' };
  const checks = [{ condition: { call: 'required', args: { value } }, message: 'Needed.' }];
  renderSurface(
    buildSurface([
      { component: 'Column', children: ['name', 'go'] },
      { id: 'name', component: 'TextField', label: 'Name', value, checks },
      ...buildButton('go', 'Go', { checks }),
    ]),
  );
  expect(screen.getByRole('button')).toHaveProperty('ariaDisabled', 'true');
  expect(screen.queryByText('Needed.')).toBeNull();
  await userEvent.tab();
  await userEvent.tab();
  await userEvent.type(screen.getByRole('textbox', { description: 'Needed.' }), 'Guest');
  expect(screen.getByRole('button')).toHaveProperty('ariaDisabled', null);
});

test.each(['Image', 'Video', 'AudioPlayer'])('%s loads only on a click', async (component) => {
  const url = 'https://media.example.com/file';
  const { container } = renderSurface(buildSurface([{ component, url }]));
  expect(container.innerHTML).not.toContain(url);
  await userEvent.click(screen.getByRole('button', { name: 'Load media.example.com' }));
  expect(container.querySelector('[src]')?.getAttribute('src')).toBe(url);
});

test.each([
  ['mutuallyExclusive', 'checkbox', ['b']],
  ['mutuallyExclusive', 'chips', ['b']],
  ['multipleSelection', 'checkbox', ['a', 'b']],
  ['multipleSelection', 'chips', ['a', 'b']],
])('a %s ChoicePicker as %s writes a list', async (variant, displayStyle, expected) => {
  const options = ['a', 'b'].map((value) => ({ value, label: `Option ${value}` }));
  const { store } = renderSurface(
    buildSurface([{ component: 'ChoicePicker', variant, displayStyle, options, value: { path: '/v' } }], {
      v: ['a'],
    }),
  );
  await userEvent.click(screen.getByText('Option b'));
  expect(store.getData('s', '/v')).toEqual(expected);
});
