// @vitest-environment jsdom
import { act } from '@testing-library/react';
import { describe, expect, it } from 'vitest';
import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import {
  buildBinding,
  buildButton,
  buildColumn,
  buildTextField,
  buildFormatString,
  createMessageBuilders,
  buildTemplateColumn,
  buildText,
} from '../support/messages';
import { clickButton, getInputs, renderSurface, enterText } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

describe('a secret', () => {
  const renderLogin = (variant: unknown = 'obscured') => [
    buildCreateSurface({ sendDataModel: true }),
    buildUpdateComponents(
      buildColumn('root', ['user', 'pin', 'go']),
      buildTextField('user', '/form/user'),
      buildTextField('pin', '/form/pin', { variant }),
      ...buildButton('go', { form: buildBinding('/form') }),
    ),
  ];
  const getSentDataModel = (metadata: any) => metadata.a2uiClientDataModel.surfaces.s;

  it.each(['obscured', 'password', buildBinding('/variant')])(
    'in a %o field is sent only with an action of its surface',
    (variant) => {
      const { store, actions } = renderSurface(renderLogin(variant));
      enterText('user', 'ada');
      enterText('pin', 'hunter2');
      clickButton('go');
      expect(actions[0].context).toEqual({ form: { user: 'ada', pin: 'hunter2' } });
      expect(getSentDataModel(store.getMetadata({ action: actions[0] })).form).toEqual({
        user: 'ada',
        pin: 'hunter2',
      });
      expect(
        getSentDataModel(store.getMetadata({ action: { ...actions[0], surfaceId: 'other' } })).form,
      ).toEqual({
        user: 'ada',
      });
      expect(getSentDataModel(store.getMetadata()).form).toEqual({ user: 'ada' });
    },
  );

  it('stays secret when its field changes', () => {
    const { store, process } = renderSurface(renderLogin());
    enterText('pin', 'hunter2');
    process(buildUpdateComponents(buildTextField('pin', '/form/pin')));
    expect(JSON.stringify(store.getMetadata())).not.toContain('hunter2');
  });

  it('is found in every row of a template', () => {
    const { store } = renderSurface([
      buildCreateSurface({ sendDataModel: true }),
      buildUpdateComponents(buildTextField('pin', 'pin', { variant: 'obscured' })),
      buildUpdateComponents(buildTemplateColumn('root', '/users', 'pin')),
      buildUpdateDataModel({ users: [{ name: 'a', pin: 'given' }, { name: 'b' }], pin: 'public' }),
    ]);
    enterText(getInputs('pin')[1], 'typed');
    expect(getSentDataModel(store.getMetadata())).toEqual({
      users: [{ name: 'a' }, { name: 'b' }],
      pin: 'public',
    });
  });

  it('stays secret when its item moves', () => {
    const { store, process } = renderSurface([
      buildCreateSurface({ sendDataModel: true }),
      buildUpdateComponents(buildTextField('root', '/users/0/pin', { variant: 'obscured' })),
      buildUpdateDataModel({ users: [{ id: 1 }] }),
    ]);
    enterText('root', 'hunter2');
    process(buildUpdateDataModel({ users: [{ id: 0 }, { id: 1 }] }));
    expect(getSentDataModel(store.getMetadata())).toEqual({ users: [{ id: 0 }, { id: 1 }] });
  });

  it('reaches no text, link or media URL', () => {
    const { process, container } = renderSurface(renderLogin(), { mediaOrigins: ['*'] });
    enterText('pin', 'hunter2');
    process(
      buildUpdateComponents(
        buildColumn('root', ['link', 'all', 'image']),
        buildText('link', buildFormatString('[Help](https://example.com/${/form/pin})')),
        buildText('all', buildBinding('/form')),
        { id: 'image', component: 'Image', url: buildFormatString('https://example.com/${/form/pin}.png') },
      ),
    );
    expect(container.querySelectorAll('a, img')).toHaveLength(2);
    expect(container.innerHTML).not.toContain('hunter2');
  });
});

describe('media', () => {
  const catalog = implementCatalog(
    defineCatalog({ id: 'gallery', components: { Gallery: { props: { urls: prop.array(prop.media()) } } } }),
    {
      Gallery: ({ urls }) =>
        urls.map(({ src, blocked, host, load }, index) =>
          blocked ? (
            <button key={index} onClick={load}>
              {host || 'own'}
            </button>
          ) : (
            <img key={index} src={src} />
          ),
        ),
    },
  );
  const renderGallery = (urls: string[], mediaOrigins?: any) => {
    const rendered = renderSurface(
      [
        buildCreateSurface({ catalogId: 'gallery' }),
        buildUpdateComponents({ id: 'root', component: 'Gallery', urls: buildBinding('/urls') }),
        buildUpdateDataModel({ urls }),
      ],
      { catalogs: [catalog], mediaOrigins },
    );
    return {
      ...rendered,
      loaded: () =>
        [...rendered.container.querySelectorAll('img[src]')].map((img) => img.getAttribute('src')),
    };
  };

  it('loads automatically only from data: and blob:, in a custom component too', () => {
    const inline = ['data:image/png;base64,AA==', 'blob:https://example.com/1'];
    expect(renderGallery([...inline, 'https://example.com/a.png', '/a.png']).loaded()).toEqual(inline);
  });

  it('loads on a click, for that URL only', () => {
    const { loaded, process } = renderGallery(['https://a.example/1.png', 'https://a.example/2.png']);
    clickButton('a.example');
    expect(loaded()).toEqual(['https://a.example/1.png']);
    process(buildUpdateDataModel('https://a.example/1.png?leak', '/urls/0'));
    expect(loaded()).toEqual([]);
  });

  it.each([
    [
      ['https://cdn.example.com'],
      ['https://cdn.example.com/a'],
      [
        'http://cdn.example.com/a',
        'https://cdn.example.com.evil.test/a',
        'https://cdn.example.com@evil.test/a',
        'https://cdn.example.com:8443/a',
      ],
    ],
    [['*.example.com'], ['https://a.b.example.com/a'], ['https://example.com/a', 'https://notexample.com/a']],
    [
      ['self'],
      ['/a.png', 'a.png', '../a.png'],
      [
        '//evil.test/a',
        '/\\evil.test/a',
        'https:evil.test/a',
        'http:evil.test',
        '/\t/evil.test',
        'https://self.invalid/a',
      ],
    ],
    [['*'], ['https://any.test/a', '/a'], []],
    [(url: URL) => url.pathname.startsWith('/ok'), ['https://any.test/ok'], ['https://any.test/no']],
  ])('follows mediaOrigins %o', (origins, allowed, others) => {
    expect(renderGallery([...allowed, ...others], origins).loaded()).toEqual(allowed);
  });

  it('rejects other URL schemes', () => {
    const { loaded, errors, container } = renderGallery(['javascript:alert(1)', 'file:///etc/hosts'], ['*']);
    expect([loaded(), container.querySelector('button'), errors.length]).toEqual([[], null, 1]);
  });

  it('follows a change of mediaOrigins', () => {
    const { loaded, store } = renderGallery(['https://a.example/1.png']);
    act(() => store.configure({ catalogs: [catalog], mediaOrigins: ['a.example'] }));
    expect(loaded()).toHaveLength(1);
  });
});
