import { basicCatalog as coreBasic1 } from '@a2ui/web_core/catalogs/basic/v1';
import { MessageProcessor } from '@a2ui/web_core/v0_9';
import { basicCatalog as coreBasic } from '@a2ui/web_core/v0_9/basic_catalog';
import { basicDefinition, createA2uiStore } from 'use-a2ui/core';
import { createA2uiParser, type A2uiParserOptions } from 'use-a2ui/server';

export const PLACEHOLDER = 'SURFACE_ID';
export const buildCreateSurface = (surfaceId = PLACEHOLDER) => ({
  createSurface: { surfaceId, catalogId: 'basic' },
});
export const buildUpdateComponents = (components: any[], surfaceId = PLACEHOLDER) => ({
  updateComponents: { surfaceId, components },
});
export const buildUpdateDataModel = (path: string, value: unknown, surfaceId = PLACEHOLDER) => ({
  updateDataModel: { surfaceId, path, value },
});
export const buildText = (id: string, value: unknown = id) => ({ id, component: 'Text', text: value });
export const buildColumn = (...children: string[]) => ({ id: 'root', component: 'Column', children });
export const wrapInFence = (body: unknown, language = 'a2ui') =>
  `\`\`\`${language}\n${typeof body === 'string' ? body : JSON.stringify(body)}\n\`\`\``;
export const buildSurfaceBlock = (...components: any[]) =>
  wrapInFence([buildCreateSurface(), buildUpdateComponents(components)]);

export function splitIntoChunks(source: string, size: number) {
  return Array.from({ length: Math.ceil(source.length / size) }, (_, index) =>
    source.slice(index * size, (index + 1) * size),
  );
}

/** Returns a function that gives the ids `s1`, `s2` and so on. */
export function createIdCounter() {
  let count = 0;
  return () => `s${++count}`;
}

export function parseReply(chunks: string | string[], options: A2uiParserOptions = {}) {
  const parser = createA2uiParser({ surfaceId: createIdCounter(), ...options });
  const events: any[] = [];
  for (const event of [...[chunks].flat().flatMap((chunk) => parser.push(chunk)), ...parser.end()]) {
    if (event.type === 'text' && events.at(-1)?.type === 'text') events.at(-1).text += event.text;
    else events.push(event);
  }
  const getEvents = (type: string) =>
    events.filter((event) => event.type === type).map((event) => event[type]);
  return {
    events,
    prose: getEvents('text').join(''),
    messages: getEvents('message'),
    errors: getEvents('error'),
  };
}

export const getComponents = (messages: any[]) =>
  messages.flatMap((message) => message.updateComponents?.components ?? []);

/** Returns each surface's component ids and data after a store processes `messages`. */
export function getSurfaceStates(messages: unknown[]) {
  const store = createA2uiStore({ catalogs: [basicDefinition], onError() {} });
  store.process(messages);
  const { surfaces } = store.getState();
  return Object.fromEntries(
    surfaces
      .values()
      .map(({ id, components, data }) => [id, { ids: components.values().map(({ id }) => id), data }]),
  );
}

/** Creates the reference implementation's processor, whose `feed` throws on an invalid message. */
export function createReferenceProcessor(version = 'v0.9') {
  const processor = new MessageProcessor<any>([version === '1.0' ? coreBasic1 : coreBasic]);
  return Object.assign(processor, {
    feed: (messages: unknown[]) => processor.processMessages(structuredClone(messages) as any),
  });
}

export const wrapInTags = (source: string) => `<a2ui>\n${source}\n</a2ui>`;

/** Returns the last version of each component, by id. */
export const getFinalComponents = (messages: any[]): Record<string, any> =>
  Object.fromEntries(getComponents(messages).map((component) => [component.id, component]));
