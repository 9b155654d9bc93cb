import type { CatalogDefinition } from '../../catalog/define';
import type { Component } from '../../protocol/messages';
import type { A2uiVersion } from '../options';
import { assertExpressible, ExpressionFormatter, formatString, isVariableName } from './expression-formatter';

interface FormatOptions {
  catalog: CatalogDefinition;
  version: A2uiVersion;
  preserveIds: boolean;
  /** An update's generated ids avoid the surface's existing ones, so they cannot be predicted. */
  isUpdate: boolean;
}

/** Keeps the nesting of brackets well below the default `maxJsonDepth`. */
const MAX_INLINE_DEPTH = 16;

/** Returns a unique variable name for each id. A valid name is kept. */
function createVariableNames(ids: readonly string[]): Map<string, string> {
  const usedNames = new Set(ids);
  return new Map(
    ids.map((id, index) => {
      if (isVariableName(id)) return [id, id];
      let name = id.slice(0, 100).replace(/\P{XIDC}/gu, '_');
      while (!isVariableName(name) || usedNames.has(name)) name = `c${index}_${name}`;
      usedNames.add(name);
      return [id, name];
    }),
  );
}

/** Returns the assignments that define `components`, with `root` first and children inline where possible. */
export function formatComponents(
  components: ReadonlyMap<string, Component>,
  { catalog, version, preserveIds, isUpdate }: FormatOptions,
): string[] {
  const referenceCounts = new Map<string, number>();
  const counter = new ExpressionFormatter(catalog, version, (id) => {
    referenceCounts.set(id, (referenceCounts.get(id) ?? 0) + 1);
    return '';
  });
  for (const component of components.values()) counter.formatComponent(component);

  const names = createVariableNames([...new Set([...components.keys(), ...referenceCounts.keys()])]);
  const isTopLevel = (id: string): boolean => id === 'root' || referenceCounts.get(id) !== 1;
  const formattedIds = new Set<string>();
  /** The components that get a statement. It grows while it is iterated. */
  const statementIds = new Set<string>(components.keys().filter((id) => id === 'root'));
  let depth = 0;
  let allowsInline = true;
  const formatter: ExpressionFormatter = new ExpressionFormatter(catalog, version, (id, generatedId) => {
    const child = components.get(id);
    if (!child) {
      // A string as a Button's child would be read as its label.
      assertExpressible(isVariableName(id) || !generatedId.endsWith('_child'));
      return isVariableName(id) ? id : formatString(id);
    }
    const keepsId = !isUpdate && allowsInline && id === generatedId;
    if (
      isTopLevel(id) ||
      statementIds.has(id) ||
      formattedIds.has(id) ||
      depth >= MAX_INLINE_DEPTH ||
      (preserveIds && !keepsId)
    ) {
      statementIds.add(id);
      return names.get(id)!;
    }
    formattedIds.add(id);
    depth++;
    const call = formatter.formatComponent(child);
    depth--;
    return call;
  });

  const statements: string[] = [];
  // The last pass finds components that are only reachable through a cycle.
  for (const startId of [...statementIds, ...components.keys().filter(isTopLevel), ...components.keys()]) {
    if (!formattedIds.has(startId)) statementIds.add(startId);
    for (const id of statementIds) {
      const name = names.get(id)!;
      const needsId = name !== id && (preserveIds || isUpdate);
      allowsInline = !needsId;
      if (!formattedIds.has(id))
        statements.push(
          `${name} = ${formatter.formatComponent(components.get(id)!, needsId ? [`id=${formatString(id)}`] : [])}`,
        );
      formattedIds.add(id);
      statementIds.delete(id);
    }
  }
  return statements;
}
