// @vitest-environment jsdom
import { act } from '@testing-library/react';
import { describe, expect, it } from 'vitest';
import { defineCatalog, implementCatalog, prop, useA2uiError, useA2uiState } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import {
  buildBinding,
  buildColumn,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import { clickButton, renderSurface } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

const definition = defineCatalog({
  id: 'custom',
  extends: basicDefinition,
  components: {
    Counter: { props: {} },
    Format: { props: {} },
    Wrapper: { props: { child: prop.child() } },
    Gallery: { props: { images: prop.array(prop.media()) } },
    Even: { props: { value: prop.number() } },
  },
});
const catalog = implementCatalog(definition, {
  ...basicComponents,
  Counter: function Counter({ a2ui }) {
    const [count, setCount] = useA2uiState(a2ui, 'count', 0);
    return (
      <button aria-label="increment" onClick={() => setCount((last) => last + 1)}>
        {count}
      </button>
    );
  },
  Format: ({ a2ui }) => `${a2ui.locale} ${a2ui.timeZone}`,
  Wrapper: ({ child, a2ui }) => a2ui.getChildId(child),
  Gallery: ({ images, a2ui }) => (
    <button aria-label="load" onClick={() => a2ui.loadMediaFrom(images[0].host)}>
      {images.map(({ blocked }) => (blocked ? '-' : '+'))}
    </button>
  ),
  Even: function Even({ value, a2ui }) {
    useA2uiError(a2ui, value % 2 ? 'Expected an even number.' : undefined, '/value');
    return null;
  },
});
const options = { catalogs: [catalog] };
const counter = { id: 'counter', component: 'Counter' };
const wrapInCard = (child: string) =>
  buildUpdateComponents(buildColumn('root', ['card']), { id: 'card', component: 'Card', child });

describe('useA2uiState', () => {
  it('survives reparenting, and resets when the component type changes', () => {
    const { process, container } = renderSurface(
      [buildCreateSurface(), buildUpdateComponents(buildColumn('root', ['counter']), counter)],
      options,
    );
    clickButton('increment');
    process(wrapInCard('counter'));
    expect(container.textContent).toBe('1');
    process(buildUpdateComponents({ ...counter, component: 'Format' }));
    process(buildUpdateComponents(counter));
    expect(container.textContent).toBe('0');
  });

  it('stays in its row when the list is reordered and reparented', () => {
    const { process, container } = renderSurface(
      [
        buildCreateSurface(),
        buildUpdateComponents(
          buildColumn('root', ['list']),
          buildTemplateColumn('list', '/rows', 'counter'),
          counter,
        ),
        buildUpdateDataModel({ rows: [{ id: 1 }, { id: 2 }] }),
      ],
      options,
    );
    clickButton('increment', 1);
    process(buildUpdateDataModel([{ id: 2 }, { id: 3 }, { id: 1 }], '/rows'));
    process(wrapInCard('list'));
    expect(container.textContent).toBe('100');
  });
});

it('locale and timeZone follow store.configure', () => {
  const { store, container } = renderSurface(
    [buildCreateSurface(), buildUpdateComponents({ id: 'root', component: 'Format' })],
    options,
  );
  expect(container.textContent).toBe('en-US undefined');
  act(() => store.configure({ ...options, locale: 'de-DE', timeZone: 'Europe/Berlin' }));
  expect(container.textContent).toBe('de-DE Europe/Berlin');
});

it('getChildId returns the component id of a child', () => {
  const wrapper = { id: 'root', component: 'Wrapper', child: 'body' };
  expect(
    renderSurface([buildCreateSurface(), buildUpdateComponents(wrapper, buildText('body', ''))], options)
      .container.textContent,
  ).toBe('body');
});

it('loadMediaFrom allows only the present media of one host', () => {
  const images = ['a.example/1', 'b.example/1', 'a.example/2'].map((url) => `https://${url}`);
  const buildGallery = (id: string, images: unknown) => ({ id, component: 'Gallery', images });
  const { process, container } = renderSurface(
    [
      buildCreateSurface(),
      buildUpdateComponents(
        buildColumn('root', ['first', 'second']),
        buildGallery('first', images.slice(0, 2)),
        buildGallery('second', buildBinding('/images')),
      ),
      buildUpdateDataModel({ images: [images[2]] }),
    ],
    options,
  );
  clickButton('load');
  process(buildUpdateDataModel('https://a.example/3', '/images/1'));
  expect(container.textContent).toBe('+-+-');
});

it('useA2uiError reports once, after the surface is no longer busy', () => {
  const { store, process, errors, sent } = renderSurface(
    [
      buildCreateSurface(),
      buildUpdateComponents({ id: 'root', component: 'Even', value: buildBinding('/n') }),
      buildUpdateDataModel({ n: 0 }),
    ],
    options,
  );
  act(() => store.setBusy('s', true));
  process(buildUpdateDataModel({ n: 1 }));
  expect(errors).toEqual([]);
  act(() => store.setBusy('s', false));
  process(buildUpdateDataModel({ n: 3 }));
  expect(errors).toMatchObject([
    { surfaceId: 's', componentId: 'root', message: 'Expected an even number.' },
  ]);
  expect(sent).toHaveLength(1);
});
