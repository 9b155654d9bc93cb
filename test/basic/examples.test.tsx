// @vitest-environment jsdom
import { act } from '@testing-library/react';
import { StrictMode } from 'react';
import { hydrateRoot } from 'react-dom/client';
import { renderToString } from 'react-dom/server';
import { A2uiSurface, createA2uiStore } from 'use-a2ui';
import { afterEach, expect, test, vi } from 'vitest';
import { showcase } from '../browser/basic/showcase';
import { examples } from '../support/examples';
import { galleryCatalog } from './gallery-catalog';

afterEach(() => void vi.restoreAllMocks());

const showcaseSurfaces = Object.entries(showcase).map(([id, messages]) => ({ id, messages, surfaceId: 's' }));

test.each([...examples, ...showcaseSurfaces])(
  '$id renders on the server and hydrates, with no error',
  async (example) => {
    const errors: unknown[] = [];
    vi.spyOn(console, 'error').mockImplementation((...logged) => {
      // React 18 logs this for a context that both renderers use in one process, which happens only in tests.
      if (!String(logged[0]).includes('multiple renderers')) errors.push(logged);
    });
    const app = () => {
      const store = createA2uiStore({
        catalogs: [galleryCatalog],
        onError: (error) => error.severity === 'error' && errors.push(error),
      });
      store.process(example.messages);
      return (
        <StrictMode>
          <A2uiSurface store={store} surfaceId={example.surfaceId} />
        </StrictMode>
      );
    };
    const container = document.createElement('div');
    container.innerHTML = renderToString(app());
    const serverText = container.textContent;

    const client = app();
    const root = await act(() =>
      hydrateRoot(container, client, { onRecoverableError: (error) => errors.push(error) }),
    );
    expect(errors).toEqual([]);
    expect(serverText).toMatch(/\w/);
    expect(serverText).not.toMatch(/undefined|NaN|\[object|\$\{|(^|\s)#+ /);
    // The client adds this button once it has counted the placeholders.
    expect(container.textContent!.replaceAll('Load all', '')).toBe(serverText);
    act(() => root.unmount());
  },
);
