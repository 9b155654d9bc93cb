// @vitest-environment jsdom
import { fireEvent, screen } from '@testing-library/react';
import { describe, expect, it } from 'vitest';
import {
  buildButton,
  buildRootColumn,
  buildCreateSurface,
  buildUpdateComponents,
  mountDevtools,
  renderSurfaces,
  buildDeleteSurface,
  buildUpdateDataModel,
  buildText,
} from './support';

const SECRET = 'qz9"wörd';
const buildPasswordField = (value: unknown = { path: '/pw' }) => ({
  id: 'pw',
  component: 'TextField',
  label: 'Password',
  variant: 'obscured',
  value,
});
const form = buildUpdateComponents(
  buildRootColumn(['pw', 'go']),
  buildPasswordField(),
  ...buildButton({ key: { path: '/pw' }, all: { path: '/' } }),
);
const typePassword = (value: string) =>
  fireEvent.change(screen.getByLabelText('Password'), { target: { value } });

function expectMasked(renderedText: string) {
  expect(renderedText).toContain('•••');
  expect(renderedText).not.toMatch(/qz9|wörd/);
}

describe.each(['before', 'after'])('mounted %s the messages, it masks a secret', (when) => {
  const cases: Record<string, (process: (...messages) => void) => void> = {
    'that is typed': (process) => {
      process(buildCreateSurface(), form);
      typePassword(SECRET);
    },
    'that was sent, echoed and then changed twice': (process) => {
      process(buildCreateSurface(), form);
      for (const value of [SECRET, 'second-try', 'third-try']) {
        typePassword(value);
        fireEvent.click(screen.getByText('Go'));
      }
      process(
        buildUpdateDataModel(`Wrong: ${SECRET}`, '/note'),
        buildUpdateComponents(buildText('label', JSON.stringify({ was: SECRET }))),
      );
    },
    'that arrived before its field': (process) => {
      process(buildCreateSurface(), buildUpdateDataModel({ pw: SECRET, copy: SECRET }));
      process(form);
    },
    'in each row of a template': (process) => {
      process(buildCreateSurface(), buildUpdateDataModel([{ pw: SECRET }, { pw: `${SECRET}2` }], '/users'));
      process(
        buildUpdateComponents(
          buildRootColumn({ componentId: 'pw', path: '/users' }),
          buildPasswordField({ path: 'pw' }),
        ),
      );
    },
    'that is a literal in its field': (process) =>
      process(
        buildCreateSurface(),
        buildUpdateComponents(buildRootColumn(['pw']), buildPasswordField(SECRET)),
      ),
    'on a surface whose catalog is unknown': (process) =>
      process(buildCreateSurface({ catalogId: 'other' }), form, buildUpdateDataModel(SECRET, '/pw')),
    'that the agent changed, on a surface in v0.8': (process) => {
      const write = (valueString) => ({
        dataModelUpdate: { surfaceId: 's', contents: [{ key: 'pw', valueString }] },
      });
      const TextField = {
        label: { literalString: 'Password' },
        text: { path: '/pw' },
        textFieldType: 'obscured',
      };
      process(write(SECRET));
      process({ surfaceUpdate: { surfaceId: 's', components: [{ id: 'root', component: { TextField } }] } });
      process({ beginRendering: { surfaceId: 's', root: 'root' } }, write(`${SECRET.slice(0, 3)}-next`));
    },
    'that an error quotes': (process) => {
      process(buildCreateSurface(), form, buildUpdateDataModel(SECRET, '/pw'));
      process(buildUpdateComponents({ id: 'label', component: SECRET }));
    },
    'that spans the truncation point of a long string': (process) =>
      process(
        buildCreateSurface(),
        form,
        buildUpdateDataModel({ pw: SECRET, long: `${'.'.repeat(996)}${SECRET}` }),
      ),
  };
  it.each(Object.keys(cases))('%s', (name) => {
    const { store, process } = renderSurfaces();
    const mountedDevtools = when === 'before' && mountDevtools(store);
    cases[name]!(process);
    expectMasked((mountedDevtools || mountDevtools(store)).readAllTabs());
  });
});

it.each([
  [
    'that was replaced before its field arrived',
    [buildUpdateDataModel(SECRET, '/pw'), buildUpdateDataModel('another', '/pw'), form],
  ],
  [
    'whose surface was created and deleted in one batch',
    [buildUpdateDataModel(SECRET, '/pw'), form, buildDeleteSurface()],
  ],
  [
    'whose surface was recreated without it',
    [form, buildUpdateDataModel(SECRET, '/pw'), buildDeleteSurface(), buildCreateSurface()],
  ],
  ['in a message that was rejected', [form, { updateDataModel: { surfaceId: 's', data: { pw: SECRET } } }]],
])('masks a secret in the timeline %s', (_name, messages) => {
  const { store, process } = renderSurfaces();
  const { readAllTabs } = mountDevtools(store);
  process(buildCreateSurface(), ...messages);
  expectMasked(readAllTabs());
});

it('masks a secret whose message was cleared from the log', () => {
  const { store, process } = renderSurfaces();
  const { queries, readTab, readAllTabs } = mountDevtools(store);
  process(buildCreateSurface(), buildUpdateDataModel(SECRET, '/pw'), form, buildDeleteSurface());
  readTab('Timeline');
  fireEvent.click(queries.getByText('Clear'));
  process(buildCreateSurface(), buildUpdateDataModel(SECRET, '/echo'));
  expectMasked(readAllTabs());
});

it('masks a secret of two characters, and shows what is not secret', () => {
  const { store, process } = renderSurfaces();
  const { readAllTabs } = mountDevtools(store);
  process(
    buildCreateSurface(),
    form,
    buildUpdateDataModel('Ωx', '/pw'),
    buildUpdateDataModel('Ada', '/user'),
  );
  typePassword('Ωy');
  fireEvent.click(screen.getByText('Go'));
  typePassword('Ωz');
  const renderedText = readAllTabs();
  expect(renderedText).not.toContain('Ω');
  expect(renderedText).toContain('user "Ada"');
});
