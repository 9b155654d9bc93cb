import { screen, within } from '@testing-library/react';
import { extendedCatalog } from 'use-a2ui/extended';
import { createMessageBuilders } from '../support/messages';
import { renderSurface } from '../support/surface';

export const messages = createMessageBuilders('s');

export const buildSurface = (components: object | object[], data: object = {}) => [
  messages.buildCreateSurface({ catalogId: extendedCatalog.id }),
  messages.buildUpdateDataModel(data),
  messages.buildUpdateComponents(...[components].flat().map((component) => ({ id: 'root', ...component }))),
];

export function renderExtended(
  components: object | object[],
  data: object = {},
  options = {},
  surfaceOptions = {},
) {
  const storeOptions = { catalogs: [extendedCatalog], locale: 'en-US', ...options };
  const surface = renderSurface(buildSurface(components, data), storeOptions, surfaceOptions);
  return {
    ...surface,
    getData: (path: string): any => surface.store.getData('s', path),
    getErrorMessages: () => surface.errors.map(({ message }) => message),
  };
}

/** The text of each cell in the table's body. */
export const getRows = () =>
  [...screen.getByRole<HTMLTableElement>('table').tBodies[0].rows].map((row) =>
    [...row.cells].map((cell) => cell.textContent.replace(/\s/g, ' ')),
  );

export const getColumn = (index = 0) => getRows().map((cells) => cells[index]);

export const getHeaders = () =>
  within(screen.getByRole('table'))
    .getAllByRole('columnheader')
    .map((header) => header.textContent);

export const queryParts = (part: string) => [...document.querySelectorAll(`[data-a2ui-part="${part}"]`)];
