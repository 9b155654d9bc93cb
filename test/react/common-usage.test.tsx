// @vitest-environment jsdom
import { screen } from '@testing-library/react';
import { expect, it } from 'vitest';
import {
  buildBinding,
  buildButton,
  buildCall,
  buildColumn,
  buildTextField,
  createMessageBuilders,
  buildText,
} from '../support/messages';
import { clickButton, getInput, renderSurface, enterText } from '../support/surface';

const { buildCreateSurface, buildUpdateComponents, buildUpdateDataModel } = createMessageBuilders('s');

it('renders nothing before the root, then everything received before or after it', () => {
  const { process, getRenderedText } = renderSurface([buildCreateSurface()]);
  process(buildUpdateComponents(buildText('early', 'First, ')));
  expect(getRenderedText()).toBe('');
  process(buildUpdateComponents(buildColumn('root', ['early', 'late'])));
  expect(getRenderedText()).toBe('First, ');
  process(buildUpdateComponents(buildText('late', buildBinding('/word'))));
  process(buildUpdateDataModel('last', '/word'));
  expect(getRenderedText()).toBe('First, last');
});

it('lets the response to a click replace the clicked component', () => {
  const { process, getRenderedText } = renderSurface([
    buildCreateSurface(),
    buildUpdateComponents(buildColumn('root', ['sign']), ...buildButton('sign')),
  ]);
  clickButton('sign');
  process(buildUpdateComponents(buildColumn('root', ['done']), buildText('done', 'Signed')));
  expect(getRenderedText()).toBe('Signed');
});

it('gives a heading its element, and a Button its accessible name', () => {
  const { actions } = renderSurface([
    buildCreateSurface(),
    buildUpdateComponents(
      buildColumn('root', ['title', 'go']),
      buildText('title', 'Ferries', { variant: 'h3' }),
      ...buildButton('go', {}, { accessibility: { label: 'Book the early ferry' } }),
    ),
  ]);
  clickButton('Book the early ferry');
  expect([screen.getByRole('heading', { level: 3 }).textContent, actions.length]).toEqual(['Ferries', 1]);
});

it('shows both the date and the time', () => {
  const picker = buildTextField('root', '/at', {
    component: 'DateTimeInput',
    enableDate: true,
    enableTime: true,
  });
  renderSurface([
    buildCreateSurface(),
    buildUpdateComponents(picker),
    buildUpdateDataModel({ at: '2028-11-02T07:45:00' }),
  ]);
  expect(getInput('root').value).toBe('2028-11-02T07:45');
});

it('formats what is typed into a number field', () => {
  const total = buildText('total', buildCall('formatNumber', { value: buildBinding('/kg'), decimals: 1 }));
  const { getRenderedText } = renderSurface([
    buildCreateSurface(),
    buildUpdateComponents(
      buildColumn('root', ['kg', 'total']),
      buildTextField('kg', '/kg', { variant: 'number' }),
      total,
    ),
  ]);
  enterText('kg', '1200');
  expect(getRenderedText()).toBe('kg1,200.0');
});

it('reads escaped keys, and sends a null that v0.9 stored', () => {
  const { getRenderedText, actions } = renderSurface([
    buildCreateSurface(),
    buildUpdateComponents(
      buildColumn('root', ['key', 'go']),
      buildText('key', buildBinding('/a~1b/~01')),
      ...buildButton('go', { bike: buildBinding('/bike') }),
    ),
    buildUpdateDataModel({ 'a/b': { '~1': 'found' }, bike: { bell: 'brass' } }),
    buildUpdateDataModel(null, '/bike/bell'),
  ]);
  clickButton('go');
  expect([getRenderedText(), actions[0].context]).toEqual(['foundgo', { bike: { bell: null } }]);
});
