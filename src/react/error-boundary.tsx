import { Component, createContext, useContext, type ReactNode } from 'react';
import { getErrorMessage } from '../protocol/errors';
import type { ViewNode } from '../store/tree/node';

/** What to render in place of a component that is unknown, invalid or throws. */
export type Fallback =
  ReactNode | ((failed: { surfaceId: string; componentId: string; type: string }) => ReactNode);

export const FallbackContext = createContext<Fallback>(null);

/** A separate component, so that a new `fallback` re-renders only the nodes that have failed. */
export function NodeFallback({ node }: { node: ViewNode }): ReactNode {
  const fallback = useContext(FallbackContext);
  if (typeof fallback !== 'function') return fallback;
  return fallback({
    surfaceId: node.view.surface.id,
    componentId: node.id,
    type: node.compiled?.component.component ?? '',
  });
}

interface BoundaryProps {
  node: ViewNode;
  /** A different value makes a failed boundary render its children again. */
  version: unknown;
  /** A function is called in `render`, where React makes every hook throw. */
  children: ReactNode | (() => ReactNode);
}

interface BoundaryState {
  /** Set after a throw. `version` is filled in by the next render, as `getDerivedStateFromError` has no props. */
  failure?: { version?: unknown };
}

const INITIAL_STATE: BoundaryState = {};

/** Contains a render error in one node, and retries when the node changes. */
export class NodeErrorBoundary extends Component<BoundaryProps, BoundaryState> {
  override state = INITIAL_STATE;

  static getDerivedStateFromError(): BoundaryState {
    return { failure: {} };
  }

  override componentDidCatch(thrown: unknown): void {
    const { id, compiled, view } = this.props.node;
    const message = `The React component for "${compiled?.component.component}" threw: ${getErrorMessage(thrown)}`;
    // The application's error message may contain private data, so it is not sent to the agent.
    view.report({ code: 'RENDER_ERROR', severity: 'error', componentId: id, message }, false);
  }

  override render(): ReactNode {
    const { node, version, children } = this.props;
    const { failure } = this.state;
    if (failure && (failure.version ??= version) === version) return <NodeFallback node={node} />;
    return typeof children === 'function' ? children() : children;
  }
}
