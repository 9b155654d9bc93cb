import { basicDefinition, extendedDefinition } from 'use-a2ui/core';
import { countOccurrences, createArray } from './case';

const catalogId = basicDefinition.id;

/** Text that occurs once in each row. */
export const ROW_TEXT = 'Steep, with a lake';

export const hasRowCount = (result: unknown, size: number) =>
  countOccurrences(JSON.stringify(result), ROW_TEXT) === size;

export const buildTrails = (size: number) =>
  createArray(size, (index) => ({
    id: `t${index}`,
    name: `Trail ${index}`,
    note: ROW_TEXT,
    region: 'Western Highlands',
    km: '12.5',
  }));

export const buildMessage = (kind: string, body: object, surfaceId = 's', version = 'v0.9') => ({
  version,
  [kind]: { surfaceId, ...body },
});

const buildRowComponents = (path: string) => [
  { id: 'root', component: 'List', children: { path: '/trails', componentId: 'row' } },
  { id: 'row', component: 'Row', children: ['name', 'note', 'go'] },
  { id: 'name', component: 'Text', text: { [path]: 'name' } },
  { id: 'note', component: 'Text', text: { [path]: 'note' } },
  {
    id: 'go',
    component: 'Button',
    child: 'label',
    action: { event: { name: 'go', context: { id: { [path]: 'id' } } } },
  },
  { id: 'label', component: 'Text', text: 'Go' },
];

/** A templated list, in three messages. */
export const buildList = (size: number, surfaceId?: string, version?: string) => [
  buildMessage('createSurface', { catalogId }, surfaceId, version),
  buildMessage(
    'updateComponents',
    { components: buildRowComponents(version === '1.0' ? '@path' : 'path') },
    surfaceId,
    version,
  ),
  buildMessage('updateDataModel', { path: '/', value: { trails: buildTrails(size) } }, surfaceId, version),
];

/** A message for each row of an empty list. */
export const buildRowAppends = (size: number) =>
  buildTrails(size).map((value, index) =>
    buildMessage('updateDataModel', { path: `/trails/${index}`, value }),
  );

/** A message for each key of one object. */
export const buildKeyWrites = (size: number) =>
  buildTrails(size).map((value) => buildMessage('updateDataModel', { path: `/byId/${value.id}`, value }));

export const buildListV08 = (size: number) => [
  {
    surfaceUpdate: {
      surfaceId: 's',
      components: Object.entries({
        root: { List: { children: { template: { dataBinding: '/trails', componentId: 'row' } } } },
        row: { Row: { children: { explicitList: ['name', 'note', 'go'] } } },
        name: { Text: { text: { path: 'name' } } },
        note: { Text: { text: { path: 'note' } } },
        go: {
          Button: { child: 'label', action: { name: 'go', context: [{ key: 'id', value: { path: 'id' } }] } },
        },
        label: { Text: { text: { literalString: 'Go' } } },
      }).map(([id, component]) => ({ id, component })),
    },
  },
  {
    dataModelUpdate: {
      surfaceId: 's',
      path: '/trails',
      contents: buildTrails(size).map((item) => ({
        key: item.id,
        valueMap: Object.entries(item).map(([key, valueString]) => ({ key, valueString })),
      })),
    },
  },
  { beginRendering: { surfaceId: 's', root: 'root' } },
];

/** A column with a Text component for each of `texts`. */
export const buildColumn = (texts: string[]) => [
  buildMessage('createSurface', { catalogId }),
  buildMessage('updateComponents', {
    components: [
      { id: 'root', component: 'Column', children: texts.map((_, index) => `t${index}`) },
      ...texts.map((text, index) => ({ id: `t${index}`, component: 'Text', text })),
    ],
  }),
];

/** A column of TextFields, bound to `/field0` and so on. */
export function buildForm(surfaceId: string, fieldCount: number, variant: string) {
  const ids = createArray(fieldCount, (index) => `field${index}`);
  const fields = ids.map((id) => ({
    id,
    component: 'TextField',
    label: id,
    variant,
    value: { path: `/${id}` },
  }));
  const components = [{ id: 'root', component: 'Column', children: ids }, ...fields];
  return [
    buildMessage('createSurface', { catalogId }, surfaceId),
    buildMessage('updateComponents', { components }, surfaceId),
  ];
}

/** One component of the extended catalog, with a list at `/trails`. */
export const buildExtendedSurface = (size: number, component: object) => [
  buildMessage('createSurface', { catalogId: extendedDefinition.id }),
  buildMessage('updateComponents', { components: [{ id: 'root', ...component }] }),
  buildMessage('updateDataModel', { path: '/trails', value: buildTrails(size) }),
];

export const buildMarkdownSection = (index: number) => `## Day ${index}

Leave **early**, take the *north* path, and read [the notes](https://example.com/${index}) on \`day-${index}\`.

- ${ROW_TEXT}
- Water at the hut
  1. Fill up

| From | To |
| --- | --- |
| Hut ${index} | Pass |

`;

/** A model reply that contains `messages`. */
export const buildModelReply = (messages: object[]) =>
  `Here you are.\n\`\`\`a2ui\n${JSON.stringify(messages)}\n\`\`\`\nEnjoy the walk.`;

/** A token is approximately four characters. */
export const splitIntoTokens = (text: string) => text.match(/[^]{1,4}/g)!;
