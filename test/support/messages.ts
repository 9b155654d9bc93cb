export const BASIC_ID = 'https://a2ui.org/specification/v0_9/catalogs/basic/catalog.json';

/** Builders for one surface's messages in one version. */
export function createMessageBuilders(surfaceId: string, version = 'v0.9') {
  const buildMessage = (kind: string, body: object = {}) => ({ version, [kind]: { surfaceId, ...body } });
  return {
    buildCreateSurface: (body: object = {}) =>
      buildMessage('createSurface', { catalogId: BASIC_ID, ...body }),
    buildUpdateComponents: (...components: object[]) => buildMessage('updateComponents', { components }),
    buildUpdateDataModel: (value: unknown, path = '/') => buildMessage('updateDataModel', { path, value }),
    buildDeleteSurface: () => buildMessage('deleteSurface'),
  };
}

export const buildBinding = (path: string) => ({ path });
export const buildCall = (name: string, args: object = {}) => ({ call: name, args });
export const buildFormatString = (value: string) => buildCall('formatString', { value });

export const buildText = (id: string, value: unknown, props = {}) => ({
  id,
  component: 'Text',
  text: value,
  ...props,
});
export const buildColumn = (id: string, children: unknown, props = {}) => ({
  id,
  component: 'Column',
  children,
  ...props,
});
export const buildTemplateColumn = (id: string, path: string, componentId: string) =>
  buildColumn(id, { path, componentId });
export const buildTextField = (id: string, path: string, props = {}) => ({
  id,
  component: 'TextField',
  label: id,
  value: buildBinding(path),
  ...props,
});

/** A Button and its label, which is its id. */
export const buildButton = (id: string, context: object = {}, props = {}) => [
  { id, component: 'Button', child: `${id}-label`, action: { event: { name: id, context } }, ...props },
  buildText(`${id}-label`, id),
];
