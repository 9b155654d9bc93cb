import { getVersionedCatalogId } from '../../protocol/catalog-ids';
import { getPropsDescription, getVersionedProps } from '../catalogs';
import { SURFACE_ID_PLACEHOLDER, type A2uiVersion } from '../options';
import { findExample } from './examples';
import { INPUT_RULE, type Notation } from './notation';
import { describeProps } from './signatures';

/** Converts v0.9 syntax to that of `version`. In 1.0, only a template keeps its unprefixed `path`. */
function convertSyntax(text: string, version: A2uiVersion): string {
  return version === '1.0'
    ? text.replace(/\{"(path|call)":/g, '{"@$1":').replaceAll('"checks":', '"@checks":')
    : text;
}

export const jsonNotation: Notation = {
  renderExample(catalog, version) {
    const example = findExample(catalog);
    const surfaceId = `"surfaceId":"${SURFACE_ID_PLACEHOLDER}"`;
    const lines = [
      '```a2ui',
      `[{"createSurface":{${surfaceId},"catalogId":${JSON.stringify(getVersionedCatalogId(version, catalog.id))}}},`,
      `{"updateComponents":{${surfaceId},"components":[`,
      example?.components.map((component) => JSON.stringify(component)).join(',\n') ?? '…the components…',
      ']}},',
      `{"updateDataModel":{${surfaceId},"path":"/","value":${example ? JSON.stringify(example.data) : '…the data…'}}}]`,
      '```',
    ];
    return convertSyntax(lines.join('\n'), version);
  },

  renderRules: ({ children, actions, links, inputs, functions, checks }, version) =>
    [
      'Components are a flat list of {"id","component",...props}, never nested: a Child is an id. Start with the id "root", and put parents before children. Ids are letters, digits and _.',
      `Write "${SURFACE_ID_PLACEHOLDER}" for a new surface. To change an earlier one, use its real id with no createSurface, and send only what changes. {"deleteSurface":{"surfaceId"}} removes it.`,
      `A value is a literal, or a binding to the data {"path":"/a/b"}${functions ? ', or a call {"call":name,"args":{}}' : ''}.`,
      children &&
        'Children is a list of ids, or a template {"componentId":id,"path":"/list"} that repeats for each item. In a template, a path with no leading / reads from the item. A child of a row or column takes "weight":num to grow.',
      actions && 'Action is {"event":{"name":str,"context":{key:value}}}, which comes back to you.',
      links && 'For a link, Action is {"functionCall":{"call":"openUrl","args":{"url":url}}}.',
      inputs && INPUT_RULE,
      checks &&
        'Checks is "checks":[{"condition":call,"message":str}]. A failing check shows on an input, and blocks a button.',
    ].map((rule) => rule && convertSyntax(rule, version)),

  renderSignature(catalog, type, version) {
    const component = catalog.components[type]!;
    const props = getVersionedProps(catalog, type, version);
    return `${type}{${getPropsDescription(component) ?? describeProps({ ...component, props })}}`;
  },
};
