import { act, render } from '@testing-library/react';
import { StrictMode } from 'react';
import { A2uiSurface, useA2uiAgent } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { vi } from 'vitest';

export const catalogs = [basicCatalog];
export const HANG = { delay: Infinity };

const version = 'v0.9';
export const buildCreateSurface = (surfaceId, more = {}) => ({
  version,
  createSurface: { surfaceId, catalogId: basicCatalog.id, ...more },
});
export const buildUpdateComponents = (surfaceId, components) => ({
  version,
  updateComponents: { surfaceId, components },
});
export const buildUpdateData = (surfaceId, path, value) => ({
  version,
  updateDataModel: { surfaceId, path, value },
});
export const buildDeleteSurface = (surfaceId) => ({ version, deleteSurface: { surfaceId } });
export const buildTextSurface = (id, text = id) => [
  buildCreateSurface(id),
  buildUpdateComponents(id, [{ id: 'root', component: 'Text', text }]),
];

/** A field labelled "ID field", and a button named "ID go" that sends it. */
export const buildForm = (id, { field = {}, event = {}, ...surface }: any = {}) => [
  buildCreateSurface(id, surface),
  buildUpdateComponents(id, [
    { id: 'root', component: 'Column', children: ['field', 'go'] },
    { id: 'field', component: 'TextField', label: `${id} field`, value: { path: '/value' }, ...field },
    { id: 'label', component: 'Text', text: `${id} go` },
    {
      id: 'go',
      component: 'Button',
      child: 'label',
      action: { event: { name: 'submit', context: { value: { path: '/value' } }, ...event } },
    },
  ]),
];

export function Transcript({ chat }) {
  return chat.messages.map((message) =>
    message.parts.map((part) => (
      <div key={part.id}>
        {part.type === 'text' && part.text}
        {part.type === 'surface' && <A2uiSurface store={chat.store} surfaceId={part.surfaceId} />}
      </div>
    )),
  );
}

/** Mounts a chat under StrictMode. `chat` is always what the hook last returned. */
export function mountChat(options) {
  const onError = vi.fn();
  function Chat(props) {
    const chat = useA2uiAgent(props.agent ? props : { catalogs, onError, ...props });
    view.chat = chat;
    view.renders++;
    return <Transcript chat={chat} />;
  }
  const tree = (props) => (
    <StrictMode>
      <Chat {...props} />
    </StrictMode>
  );
  const view = {
    chat: undefined as any,
    renders: 0,
    onError,
    send: (...input) => act(() => view.chat.send(...input)),
    start: (...input) => act(async () => void view.chat.send(...input)),
    rerender: (changes) => act(async () => rendered.rerender(tree({ ...options, ...changes }))),
    unmount: () => act(async () => rendered.unmount()),
  };
  const rendered = render(tree(options));
  return view;
}
