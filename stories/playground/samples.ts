import { basicDefinition } from 'use-a2ui/core';
import { buildButton, SURFACE_ID as surfaceId, buildSurface, buildText } from '../support/messages';

const toJsonLines = (messages: object[]) => messages.map((message) => JSON.stringify(message)).join('\n');

/** One small form in v0.9 or 1.0, whose binding syntax differs. */
function buildGreeting(version: string, catalogId: string, name: object): string {
  const buildUpdateComponents = (...components: object[]) => ({
    version,
    updateComponents: { surfaceId, components },
  });
  return toJsonLines([
    { version, createSurface: { surfaceId, catalogId } },
    buildUpdateComponents(
      { id: 'root', component: 'Column', children: ['title', 'name', 'greet'] },
      buildText('title', 'Hello', 'h2'),
    ),
    buildUpdateComponents({ id: 'name', component: 'TextField', label: 'Name', value: name }),
    buildUpdateComponents(
      ...buildButton('greet', 'Greet', {
        variant: 'primary',
        action: { event: { name: 'greet', context: { name } } },
      }),
    ),
    { version, updateDataModel: { surfaceId, path: '/name', value: 'World' } },
  ]);
}

const name = { path: '/name' };
const buildSurfaceUpdate = (components: Record<string, object>) => ({
  surfaceUpdate: {
    surfaceId,
    components: Object.entries(components).map(([id, component]) => ({ id, component })),
  },
});

export const samples = {
  'v0.8': toJsonLines([
    buildSurfaceUpdate({
      root: { Column: { children: { explicitList: ['title', 'name', 'greet'] } } },
      title: { Text: { text: { literalString: 'Hello' }, usageHint: 'h2' } },
    }),
    { beginRendering: { surfaceId, root: 'root' } },
    buildSurfaceUpdate({ name: { TextField: { label: { literalString: 'Name' }, text: name } } }),
    buildSurfaceUpdate({
      greet: {
        Button: {
          child: 'label',
          primary: true,
          action: { name: 'greet', context: [{ key: 'name', value: name }] },
        },
      },
      label: { Text: { text: { literalString: 'Greet' } } },
    }),
    { dataModelUpdate: { surfaceId, contents: [{ key: 'name', valueString: 'World' }] } },
  ]),
  'v0.9': buildGreeting('v0.9', basicDefinition.id, name),
  '1.0': buildGreeting('v1.0', basicDefinition.id.replace('v0_9', 'v1_0'), { '@path': '/name' }),
  Express: `Here is your form.

<a2ui>
$/name = "World"
root = Column([
  Text("Hello", "h2"),
  TextField("Name", $/name, ?required("Enter your name.")),
  Button(Text("Greet"), "primary", Event("greet", {name: $/name}))
])
</a2ui>`,
  Errors: [
    toJsonLines(
      buildSurface([
        { id: 'root', component: 'Column', children: ['title', 'map', 'note', 'total', 'footer'] },
        buildText('title', 'An error affects only its own component', 'enormous'),
        { id: 'map', component: 'Map' },
        buildText('total', { path: '/total' }),
      ]),
    ),
    '{"version":"v0.9","updateComponents":',
    toJsonLines(
      buildSurface([buildText('note', 'The message after an invalid one still applies.')]).slice(1),
    ),
  ].join('\n'),
  Empty: '',
};

export type SampleName = keyof typeof samples;
