// @vitest-environment jsdom
import { act, render, screen } from '@testing-library/react';
import { Suspense, useState } from 'react';
import { describe, expect, it, vi } from 'vitest';
import { A2uiSurface, defineCatalog, hookless, implementCatalog, prop } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import {
  buildBinding,
  buildButton,
  buildColumn,
  buildTextField,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import { clickButton, getInput, createRecordingStore, renderSurface, enterText } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');
const definition = defineCatalog({
  id: 'custom',
  extends: basicDefinition,
  components: { Badge: { props: { label: prop.string() } } },
});
const buildBadge = (id: string, label: unknown, props = {}) => ({ id, component: 'Badge', label, ...props });

function renderBadges(Badge: any, messages: unknown[], props = {}) {
  const catalogs = [implementCatalog(definition, { ...basicComponents, Badge, ...props })];
  return renderSurface([buildCreateSurface(), ...messages], { catalogs }, { fallback: '!' });
}

describe('a hookless component', () => {
  it('is called again only when what it reads changes', () => {
    const labels = new Set();
    const { process, getRenderedText } = renderBadges(
      hookless(({ label }: any) => (labels.add(label), (<b>{label}</b>))),
      [
        buildUpdateComponents(
          buildTemplateColumn('root', '/rows', 'row'),
          buildColumn('row', ['inner', 'b']),
          buildColumn('inner', ['a']),
          buildBadge('a', buildBinding('a')),
          buildBadge('b', buildBinding('b')),
        ),
        buildUpdateDataModel({ rows: [1, 2].map((id) => ({ id, a: `a${id}`, b: `b${id}` })) }),
      ],
    );
    for (const value of ['x', 'y']) {
      labels.clear();
      process(buildUpdateDataModel(value, '/rows/1/a'));
      expect([getRenderedText(), [...labels]]).toEqual([`a1b1${value}b2`, [value]]);
    }
  });

  it('contains its own error, and is retried when its props change', () => {
    vi.spyOn(console, 'error').mockImplementation(() => {});
    const { process, getRenderedText, errors } = renderBadges(
      hookless(({ label }: any) => {
        if (label === 'bad') throw new Error('No');
        return <b>{label}</b>;
      }),
      [
        buildUpdateComponents(
          buildColumn('root', ['a', 'b']),
          buildBadge('a', buildBinding('/a')),
          buildText('b', 'B'),
        ),
        buildUpdateDataModel({ a: 'bad' }),
      ],
    );
    expect([getRenderedText(), errors]).toMatchObject(['!B', [{ code: 'RENDER_ERROR', componentId: 'a' }]]);
    process(buildUpdateDataModel('A', '/a'));
    expect(getRenderedText()).toBe('AB');
  });

  it('may render nothing, and is wrapped automatically if it has a weight', () => {
    const { process, getRenderedText } = renderBadges(
      hookless(({ label }: any) => (label ? <b>{label}</b> : null)),
      [
        buildUpdateComponents(
          buildColumn('root', ['a', 'b']),
          buildBadge('a', buildBinding('/a')),
          buildBadge('b', 'B', { weight: 2 }),
        ),
      ],
    );
    expect([getRenderedText(), screen.getByText('B').parentElement!.style.flexGrow]).toEqual(['B', '2']);
    process(buildUpdateDataModel({ a: 'A' }));
    expect(getRenderedText()).toBe('AB');
  });

  it('can be replaced by a component with hooks, and back', () => {
    const { process, getRenderedText } = renderBadges(
      ({ label }: any) => useState(label)[0],
      [
        buildUpdateComponents(buildColumn('root', ['a']), buildText('a', buildBinding('/a'))),
        buildUpdateDataModel({ a: 'text' }),
      ],
    );
    process(buildUpdateComponents(buildBadge('a', 'badge')));
    expect(getRenderedText()).toBe('badge');
    process(buildUpdateComponents(buildText('a', buildBinding('/a'))), buildUpdateDataModel({ a: 'again' }));
    expect(getRenderedText()).toBe('again');
  });

  it('does not share its state with another type that reuses its id', () => {
    const Once = ({ label }: any) => useState(label)[0];
    const [Badge, Text] = ['label', 'text'].map((name) =>
      hookless((props: any) => <Once label={props[name]} />),
    );
    const { process, getRenderedText } = renderBadges(
      Badge,
      [
        buildUpdateComponents(
          buildColumn('root', ['a', 'list']),
          buildBadge('a', 'A'),
          buildTemplateColumn('list', '/rows', 'b'),
          buildBadge('b', 'B'),
        ),
        buildUpdateDataModel({ rows: [1] }),
      ],
      { Text },
    );
    process(buildUpdateComponents(buildText('a', 'C'), buildText('b', 'D')));
    expect(getRenderedText()).toBe('CD');
  });

  it('can replace a component that is still suspended', () => {
    const Badge = () => {
      throw new Promise(() => {});
    };
    const { store } = createRecordingStore({
      catalogs: [implementCatalog(definition, { ...basicComponents, Badge })],
    });
    store.process([
      buildCreateSurface(),
      buildUpdateComponents(buildColumn('root', ['a']), buildText('a', 'first')),
    ]);
    const { container } = render(
      <Suspense fallback="waiting">
        <A2uiSurface store={store} surfaceId="s" />
      </Suspense>,
    );
    act(() => void store.process(buildUpdateComponents(buildBadge('a', ''))));
    expect(container.textContent).toContain('waiting');
    act(() => void store.process(buildUpdateComponents(buildText('a', 'second'))));
    expect(container.textContent).toBe('second');
  });

  it('stays mounted as a long bulleted List is reordered', () => {
    const ids = Array.from({ length: 40 }, (_, index) => `t${index}`);
    const list = (children: string[]) => ({
      id: 'root',
      component: 'List',
      listStyle: 'unordered',
      children,
    });
    const { process } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(list(ids), ...ids.map((id) => buildText(id, id))),
    ]);
    const before = ids.map((id) => screen.getByText(id));
    process(buildUpdateComponents(list([...ids.slice(3), ...ids.slice(0, 3)])));
    expect(before.filter((element) => !element.isConnected)).toEqual([]);
  });

  it('leaves a field beside it mounted when it changes', () => {
    const { getRenderedText } = renderSurface([
      buildCreateSurface(),
      buildUpdateComponents(
        buildColumn('root', ['box']),
        buildColumn('box', ['echo', 'name']),
        buildText('echo', buildBinding('/name')),
        buildTextField('name', '/name'),
      ),
    ]);
    const element = getInput('name');
    enterText('name', 'Ada');
    expect([getRenderedText(), getInput('name') === element]).toEqual(['Adaname', true]);
  });

  it('is read-only in one instance of its surface, and not in another', () => {
    const { store, actions } = createRecordingStore();
    store.process([
      buildCreateSurface(),
      buildUpdateComponents(
        buildColumn('root', ['go', 'note']),
        ...buildButton('go'),
        buildText('note', buildBinding('/n')),
      ),
    ]);
    const { container } = render(
      <>
        <A2uiSurface store={store} surfaceId="s" readOnly />
        <A2uiSurface store={store} surfaceId="s" />
      </>,
    );
    act(() => void store.process(buildUpdateDataModel({ n: 1 })));
    clickButton('go', 0);
    expect([container.textContent, actions.length]).toEqual(['go1go1', 0]);
    clickButton('go', 1);
    expect(actions.length).toBe(1);
  });

  it('can read its ancestors, so Text in a custom Button has no block or link', () => {
    const { container } = renderBadges(
      hookless(({ a2ui }: any) => <b>{['Column', 'Button', 'Card'].map(a2ui.within).join()}</b>),
      [
        buildUpdateComponents(
          { ...buildButton('root')[0], child: 'box' },
          buildColumn('box', ['a', 'b']),
          buildBadge('a', ''),
          buildText('b', '# [Go](https://example.com)'),
        ),
      ],
      { Button: ({ child }: any) => <button>{child}</button> },
    );
    expect([container.textContent, container.querySelector('div, h1, a')]).toEqual(['1,2,0Go', null]);
  });
});
