import { basicDefinition, createA2uiStore, defineCatalog, fromCatalogJson } from '../../src/core';
import type { A2uiError, A2uiStore, CatalogDefinition } from '../../src/core';
import { nodesIn } from '../../src/store/tree/child-list';
import type { ViewNode } from '../../src/store/tree/node';
import { getSurfaceSource } from '../../src/store/internals';

/** Thrown for a case that contradicts current 1.0 or this library's design. */
export class NotApplicable extends Error {}

export function createRecordingStore(catalogs: readonly CatalogDefinition[], strict: boolean) {
  const errors: A2uiError[] = [];
  const sent: any[] = [];
  const store = createA2uiStore({
    catalogs,
    strict,
    onError: (error) => errors.push(error),
    onSend: (message) => void sent.push(message),
  });
  return { store, errors, sent };
}

/** Every node that a surface would render. */
export function getNodes(store: A2uiStore, surfaceId: string): ViewNode[] {
  const walk = (node: ViewNode): ViewNode[] => [node, ...node.slots.flatMap(nodesIn).flatMap(walk)];
  return walk(getSurfaceSource(store).getView(surfaceId)!.snapshot.root);
}

/** The basic catalog, under one of the ids that the cases use as placeholders. */
export function createPlaceholderCatalog(id: string, more?: object): CatalogDefinition {
  return defineCatalog({ id, extends: basicDefinition, ...more });
}

/** The catalogs that a case defines, or else the basic one under each id that it names. */
export function getCatalogs(testCase: any): CatalogDefinition[] {
  const { catalogs, catalog } = testCase;
  const given = (catalogs ?? [catalog?.catalogSchema ?? catalog]).filter((json: any) => json?.catalogId);
  if (given.some((json: any) => json.theme)) {
    throw new NotApplicable('1.0 removed themes from catalogs, so a definition has no theme schema');
  }
  if (given.length) return given.map((json: any) => fromCatalogJson({ components: {}, ...json }));
  const ids = [...JSON.stringify(testCase).matchAll(/"catalogId":"(.*?)"/g)].map((match) => match[1]!);
  return [
    basicDefinition,
    ...ids.filter((id) => !/unknown|^basic$|^https:/.test(id)).map((id) => createPlaceholderCatalog(id)),
  ];
}
