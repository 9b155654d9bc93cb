import type { JsonObject } from '../../protocol/json';
import { formatPointer, getAtPath, type Path } from '../../protocol/pointer';
import { nodesIn } from '../../store/tree/child-list';
import type { ViewNode } from '../../store/tree/node';
import type { NodeSnapshot } from '../../store/tree/node-snapshot';
import type { SurfaceView } from '../../store/tree/surface-view';
import { createSecretPathFilter, createJsonItem } from '../json-item';
import { createLazyList, type TreeItem, type TreeItemList } from '../tree-view';
import type { Recorder } from '../recorder';
import { getStoreInspector } from '../../store/internals';

/** Lists each surface's rendered component tree. */
export function listTreeItems(recorder: Recorder): TreeItemList {
  return mapSurfaces(recorder, ({ surface, snapshot }, secrets) => ({
    note: surface.protocolVersion,
    text: surface.catalogId,
    children: [createNodeItem(snapshot.root, secrets)],
  }));
}

/** Lists each surface's data model, including the user's edits. */
export function listDataItems(recorder: Recorder): TreeItemList {
  return mapSurfaces(recorder, ({ surface }, secrets) =>
    createJsonItem(surface.id, surface.data, { expandedDepth: 3, isMasked: createSecretPathFilter(secrets) }),
  );
}

function mapSurfaces(
  { store, secrets }: Recorder,
  describeSurface: (view: SurfaceView, secrets: readonly Path[]) => Partial<TreeItem>,
): TreeItemList {
  return createLazyList([...store.getState().surfaceIds].reverse(), (id, index) => ({
    ...describeSurface(getStoreInspector(store).getView(id)!, secrets.getPaths(id)),
    key: id,
    label: id,
    open: index === 0,
  }));
}

function createNodeItem(node: ViewNode, secrets: readonly Path[]): TreeItem {
  const { key, id, compiled, limitError, scope, parent } = node;
  if (!compiled) return { key, label: id, text: 'This component has not been received.', variant: 'error' };
  const { status, checks, props } = node.getSnapshot();
  const childNodes = node.slots.length === 1 ? nodesIn(node.slots[0]!) : node.slots.flatMap(nodesIn);
  const isRow = parent !== undefined && scope !== parent.scope;
  const displayText = [props.text, props.label].find((prop) => typeof prop === 'string');
  const errorMessage =
    status === 'failed' ? ((limitError ?? compiled.errors[0])?.message ?? 'See Problems.') : undefined;
  return {
    key,
    label: compiled.component.component,
    note: isRow ? `${id} · ${formatPointer(scope.path)}` : id,
    value: displayText,
    text:
      status === 'waiting'
        ? 'Waiting for data.'
        : (errorMessage ??
          (checks[0] && `Failing check: ${checks[0].message}`) ??
          describeEmptyTemplate(node)),
    variant: errorMessage ? 'error' : status === 'waiting' ? 'warning' : undefined,
    open: childNodes.length > 0 && !(isRow && scope.index),
    children: {
      length: childNodes.length + 1,
      at: (index) =>
        index ? createNodeItem(childNodes[index - 1]!, secrets) : createPropsItem(node, secrets),
    },
  };
}

/** An empty array is valid, so it is not listed under Problems, but it can explain a blank surface. */
function describeEmptyTemplate({ compiled, slots }: ViewNode): string | undefined {
  const isEmpty = slots.some((slot, index) => compiled!.slots[index]!.list && !nodesIn(slot).length);
  return isEmpty ? 'Its template has no items.' : undefined;
}

function createPropsItem(node: ViewNode, secrets: readonly Path[]): TreeItem {
  const { compiled, reads, view, slots } = node;
  const paths = new Map(reads.map((path) => [formatPointer(path), path]));
  const children = [
    createJsonItem('as sent', compiled!.component, { expandedDepth: 2 }),
    createJsonItem('resolved', getPlainProps(node.getSnapshot()), { expandedDepth: 1 }),
    ...[...paths].map(([pointer, path]) =>
      createJsonItem(`reads ${pointer}`, getAtPath(view.surface.data, path), {
        isMasked: createSecretPathFilter(secrets, path),
      }),
    ),
  ];
  return { key: 'props', label: '', note: 'props', open: !slots.length, children };
}

/** Omits `liveProps`: children, callbacks and bindings, which can expose secrets. */
function getPlainProps({ compiled, props }: NodeSnapshot): JsonObject {
  const plain = Object.entries(props).filter(([name]) => !compiled?.liveProps.includes(name));
  return Object.fromEntries(plain) as JsonObject;
}
