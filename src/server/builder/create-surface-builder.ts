import type { CatalogDefinition } from '../../catalog/define';
import { getVersionedCatalogId } from '../../protocol/catalog-ids';
import { isObject, mapValues, type Json, type JsonObject } from '../../protocol/json';
import type { Component } from '../../protocol/messages';
import type { A2uiMessage } from '../../protocol/wire-types';
import { createConfig } from '../../store/compiler/config';
import { describeErrors } from '../describe-errors';
import { A2UI_VERSION, assertOption, VERSIONS } from '../options';
import { writeComponents } from '../write/write-components';
import { BuilderNode, flattenComponents } from './flatten-components';
import type { SurfaceBuilder, SurfaceOptions } from './types';

type Build = (ui: object, helpers: object) => unknown;

/** The specification's path for a template's item is the empty string. */
const toPointer = (path: string): string => (path === '.' ? '' : path);

const dataScope = {
  path: (path: string) => new BuilderNode('path', toPointer(path)),
  template: (path: string, buildItem: (item: object) => unknown): BuilderNode =>
    new BuilderNode('template', toPointer(path), { item: buildItem(dataScope) }),
};

const helpers = {
  ...dataScope,
  event: (name: string, context?: object) => new BuilderNode('action', name, context),
  call: (name: string, args: object) => new BuilderNode('call', name, args),
};

/**
 * Creates a builder of surfaces from nested, typed calls. An unknown component, prop or data path is a compile error.
 *
 * @example
 * const { createSurface } = createSurfaceBuilder(basicDefinition);
 * const messages = createSurface({ data: { name: 'Ada' } }, (ui, { path }) =>
 *   ui.Card({ child: ui.Text({ text: path('/name') }) }),
 * );
 */
export function createSurfaceBuilder<TCatalog extends CatalogDefinition>(
  definition: TCatalog,
): SurfaceBuilder<TCatalog> {
  const config = createConfig({ catalogs: [definition] });
  const ui = mapValues(
    definition.components,
    (_, type) => (props?: object) => new BuilderNode('component', type, props),
  );

  function createSurface(options: SurfaceOptions<object>, build: Build): A2uiMessage[] {
    const { surfaceId = crypto.randomUUID(), data, version = A2UI_VERSION, sendDataModel } = options;
    assertOption('version', version, VERSIONS);
    // The round trip converts dates and removes `undefined`, as sending the message would.
    const value: Json | undefined = data === undefined ? undefined : JSON.parse(JSON.stringify(data));
    if (value !== undefined && !isObject(value))
      throw new TypeError('Invalid option "data": expected an object.');
    const flattened: Component[] = flattenComponents(build(ui, helpers), definition);
    const { components, errors } = writeComponents(flattened, { config, version, portable: false });
    if (errors.some(({ severity }) => severity === 'error'))
      throw new TypeError(`Invalid surface:\n${describeErrors(errors)}`);
    const catalogId = getVersionedCatalogId(version, definition.id);
    return [
      { version, createSurface: { surfaceId, catalogId, ...(sendDataModel && { sendDataModel }) } },
      { version, updateComponents: { surfaceId, components } },
      ...(value ? [{ version, updateDataModel: { surfaceId, path: '/', value: value as JsonObject } }] : []),
    ];
  }

  return { createSurface } as SurfaceBuilder<TCatalog>;
}
