import {
  cloneElement,
  createContext,
  forwardRef,
  useContext,
  useSyncExternalStore,
  type ReactElement,
} from 'react';
import { jsx } from 'react/jsx-runtime';
import { mapValues } from '../protocol/json';
import { ChildList } from '../store/tree/child-list';
import { LazyRows } from '../store/tree/lazy-rows';
import { ViewNode, type NodeList } from '../store/tree/node';
import { renderChildren } from './children';
import { NodeErrorBoundary, NodeFallback } from './error-boundary';
import { isHookless, type Hookless } from './hookless';
import type { Catalog, Implementation } from './implement-catalog';
import { InlineCache, NodeSubscription } from './node-cache';
import { NodeInfo } from './node-info';
import type { Children, RenderItem } from './types';

type Props = Record<string, unknown>;

const EMPTY_ELEMENT = <></>;

export const ReadOnlyContext = createContext(false);

/** Subscribes to one node. Other props and the ref come from a parent that cloned the element (`asChild`). */
const SubscribedNode = forwardRef<unknown, { a2uiNode: ViewNode }>(function A2uiNode(props, ref) {
  const node = props.a2uiNode;
  const { subscribe, getVersion, element } = node.observer as NodeSubscription;
  const version = useSyncExternalStore(subscribe, getVersion, getVersion);
  const readOnly = useContext(ReadOnlyContext);
  const forwardedProps = props === element.props ? undefined : { ...props, a2uiNode: undefined, ref };
  const render = (): ReactElement => withKey(node, renderNode(node, readOnly, version, forwardedProps));
  // eslint-disable-next-line react-hooks/refs -- `ref` is only forwarded, never read.
  if (!needsHookGuard(node)) return render();
  return (
    <NodeErrorBoundary node={node} version={version}>
      {render}
    </NodeErrorBoundary>
  );
});

/**
 * A hook in an inlined component would attach to `SubscribedNode` and corrupt its hook order. In a class component's
 * `render` it throws instead, and `tryRenderInline` falls back to rendering a normal component.
 */
function needsHookGuard(node: ViewNode): boolean {
  const hasUncheckedHookless = getCatalogs(node).some((catalog) => catalog.hasUncheckedHookless);
  return hasUncheckedHookless && isHookless(getImplementation(node));
}

function getSubscription(node: ViewNode): NodeSubscription {
  if (node.observer instanceof NodeSubscription) return node.observer;
  return (node.observer = new NodeSubscription(<SubscribedNode key={node.key} a2uiNode={node} />));
}

/** Returns the element that renders `node` as a React component with its own subscription. */
export const getNodeElement = (node: ViewNode): ReactElement => getSubscription(node).element;

/** Two hookless components may return the same element type, so the key includes the component type. */
const withKey = ({ key, compiled }: ViewNode, element: ReactElement): ReactElement =>
  cloneElement(element, { key: `${key} ${compiled?.component.component}` });

const getCatalogs = (node: ViewNode): readonly Partial<Catalog>[] => node.view.runtime.config.catalogs;

function getImplementation({ compiled }: ViewNode): Implementation | undefined {
  const catalog: Partial<Catalog> | undefined = compiled?.catalog;
  return catalog && (catalog.implementations?.[compiled!.component.component] ?? MissingImplementation);
}

function MissingImplementation(): never {
  throw new TypeError(
    'The "catalogs" option received a catalog definition. Expected the result of implementCatalog(definition, components).',
  );
}

/** A change of `version` resets the node's error boundary. */
function renderNode(
  node: ViewNode,
  readOnly: boolean,
  version: unknown,
  forwardedProps?: Props,
): ReactElement {
  const snapshot = node.getSnapshot();
  const { status, compiled, weight } = snapshot;
  if (status === 'waiting') return EMPTY_ELEMENT;
  const Implementation = compiled && getImplementation(node);
  if (!Implementation) return <NodeFallback node={node} />;

  const canInline = isHookless(Implementation);
  const info = new NodeInfo(node, snapshot, readOnly, forwardedProps);
  const props: Props = { ...snapshot.props, a2ui: info };
  for (const name of readOnly ? compiled.liveProps : compiled.slotProps)
    props[name] = toReactProp(props[name], readOnly, canInline);

  const wrapper = weight ? wrapWithWeight(node, jsx(Implementation, props), weight) : undefined;
  info.hasWeightWrapper = wrapper !== undefined;
  const inlined = canInline && !wrapper ? tryRenderInline(Implementation, props) : undefined;
  // `jsx` is called directly, because spreading `props` in JSX would copy them.
  const element = inlined ?? wrapper ?? jsx(Implementation, props);
  if (node.parent && (inlined || Implementation.neverThrows)) return element;
  return (
    <NodeErrorBoundary node={node} version={version}>
      {element}
    </NodeErrorBoundary>
  );
}

/** Returns undefined if the component applies its own weight. */
function wrapWithWeight(node: ViewNode, element: ReactElement, weight: number): ReactElement | undefined {
  const wrapped = getCatalogs(node).find(({ weigh }) => weigh)?.weigh!(element, weight);
  return wrapped === element ? undefined : wrapped;
}

/** Returns undefined if `component` throws. It is then rendered as a React component, inside an error boundary. */
function tryRenderInline(component: Hookless<Props>, props: Props): ReactElement | undefined {
  try {
    return component(props) ?? EMPTY_ELEMENT;
  } catch {
    return undefined;
  }
}

/** Renders the child of a hookless component. If the child is hookless too, React sees only its output. */
function renderInlineChild(node: ViewNode, readOnly: boolean): ReactElement {
  const { observer } = node;
  const cached = observer instanceof InlineCache && observer.getElement(readOnly);
  if (cached) return cached;
  // A child that has not arrived gets a subscription: inlining it would re-render its parent on every arrival.
  if (observer instanceof NodeSubscription || !isHookless(getImplementation(node))) {
    const subscription = getSubscription(node);
    subscription.hasHooklessParent = true;
    return subscription.element;
  }
  const element = withKey(node, renderNode(node, readOnly, node.getSnapshot()));
  node.observer = new InlineCache(element, readOnly);
  return element;
}

const noop = (): void => {};

const propsByList = new WeakMap<NodeList, Children | RenderItem>();

function getListProp(list: NodeList): Children | RenderItem {
  let prop = propsByList.get(list);
  if (!prop) {
    prop = list instanceof LazyRows ? createItemRenderer(list) : renderChildren(list, getNodeElement);
    propsByList.set(list, prop);
  }
  return prop;
}

function createItemRenderer(list: LazyRows): RenderItem {
  return (index) => {
    const row = list.parent.view.getLazyRow(list, index);
    return row ? getNodeElement(row) : EMPTY_ELEMENT;
  };
}

/** Converts the children in a prop to elements. With `readOnly`, also replaces its callbacks with no-ops. */
function toReactProp(value: unknown, readOnly: boolean, canInline: boolean): unknown {
  if (value instanceof ViewNode)
    return canInline ? renderInlineChild(value, readOnly) : getNodeElement(value);
  if (value instanceof ChildList) {
    if (canInline && !value.source)
      return renderChildren(value, getNodeElement, (node) => renderInlineChild(node, readOnly));
    return getListProp(value);
  }
  if (typeof value === 'function') return readOnly ? noop : value;
  if (Array.isArray(value)) return value.map((item) => toReactProp(item, readOnly, canInline));
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return mapValues(value as Props, (item) => toReactProp(item, readOnly, canInline));
}
