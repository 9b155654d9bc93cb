import { isValidElement } from 'react';
import type { ValidationResult } from '../catalog/values';
import { isObject, type Json } from '../protocol/json';
import { formatPointer } from '../protocol/pointer';
import { MediaSource } from '../store/compiler/media-source';
import { getDescendantFields, submitDescendants } from '../store/tree/activate-action';
import { isInvalid } from '../store/tree/fields';
import type { ViewNode } from '../store/tree/node';
import { isError, type NodeSnapshot } from '../store/tree/node-snapshot';
import { flattenTree } from '../store/tree/traverse';
import { Control } from './control';
import { createFocusRef } from './keep-focus';
import { mergeProps } from './merge-props';
import type { A2uiNode } from './types';

const returnOwnProps = (own = {}): object => own;

const getChildId: A2uiNode['getChildId'] = (child) =>
  isValidElement<{ a2uiNode?: ViewNode }>(child) ? child.props.a2uiNode?.id : undefined;

function findMedia(value: unknown): MediaSource[] {
  if (value instanceof MediaSource) return [value];
  const isContainer =
    Array.isArray(value) || (isObject(value) && Object.getPrototypeOf(value) === Object.prototype);
  return isContainer ? Object.values(value as object).flatMap(findMedia) : [];
}

/** The `a2ui` prop. Its members are getters, so that unused ones cost nothing and methods can be destructured. */
export class NodeInfo implements A2uiNode {
  /** A wrapper element applies the weight. */
  hasWeightWrapper = false;
  readonly #node: ViewNode;
  readonly #snapshot: NodeSnapshot;
  readonly #forwardedProps: Record<string, unknown> | undefined;

  static getNode(a2ui: A2uiNode): ViewNode {
    return (a2ui as NodeInfo).#node;
  }

  constructor(
    node: ViewNode,
    snapshot: NodeSnapshot,
    readonly readOnly: boolean,
    forwardedProps: Record<string, unknown> | undefined,
  ) {
    this.#node = node;
    this.#snapshot = snapshot;
    this.#forwardedProps = forwardedProps;
  }

  get id(): string {
    return this.#node.id;
  }

  get surfaceId(): string {
    return this.#node.view.surface.id;
  }

  get locale(): string {
    return this.#snapshot.locale;
  }

  get timeZone(): string | undefined {
    return this.#snapshot.timeZone;
  }

  get checks(): readonly ValidationResult[] {
    return this.#snapshot.checks;
  }

  get valid(): boolean {
    return !this.checks.some(isError);
  }

  get messages(): readonly ValidationResult[] {
    return this.#snapshot.messages;
  }

  get pending(): boolean {
    return this.#snapshot.pending;
  }

  get loading(): boolean {
    return this.#snapshot.loading;
  }

  get disabled(): boolean {
    return this.readOnly || this.#snapshot.blocked;
  }

  get weight(): number | undefined {
    return this.#snapshot.weight;
  }

  get keepFocus(): A2uiNode['keepFocus'] {
    return (part) => createFocusRef(this.#node, part, this.#snapshot.props);
  }

  get getChildId(): A2uiNode['getChildId'] {
    return getChildId;
  }

  get within(): A2uiNode['within'] {
    return (type) => {
      let ancestor = this.#node.parent;
      while (ancestor && ancestor.compiled!.component.component !== type) ancestor = ancestor.parent;
      return ancestor ? this.#node.depth - ancestor.depth : 0;
    };
  }

  get submit(): A2uiNode['submit'] {
    return () => !this.readOnly && Control.forNode(this.#node).submit();
  }

  get submitForm(): A2uiNode['submitForm'] {
    return (actionProp) => {
      const action = this.#node.compiled?.actions.find(({ path }) => path === `/${actionProp}`);
      if (action && !this.readOnly) submitDescendants(this.#node, action);
    };
  }

  get getFields(): A2uiNode['getFields'] {
    return () =>
      getDescendantFields(this.#node).flatMap((field) =>
        field.compiled!.bindings.map((binding) => ({
          id: field.id,
          path: binding.reference && formatPointer(field.resolvePath(binding.reference)),
          value: field.getBoundValue(binding) as Json | undefined,
          valid: !isInvalid(field),
        })),
      );
  }

  get loadMediaFrom(): A2uiNode['loadMediaFrom'] {
    return (host) => {
      const { view } = this.#node;
      const media = flattenTree(view.root).flatMap((node) =>
        node.compiled?.hasMedia ? findMedia(node.getSnapshot().props) : [],
      );
      view.host.batch(() => {
        for (const source of media) if (source.blocked && source.host === host) source.load();
      });
    };
  }

  get attributes(): A2uiNode['attributes'] {
    const { compiled, accessibility, weight } = this.#snapshot;
    // Most components are text or layout, with nothing to merge.
    const hasAttributes =
      compiled!.bindings.length ||
      compiled!.actions.length ||
      accessibility ||
      weight ||
      this.#forwardedProps;
    return (hasAttributes ? this.#mergeAttributes.bind(this) : returnOwnProps) as A2uiNode['attributes'];
  }

  #mergeAttributes(own?: object): Record<string, unknown> {
    const { compiled, accessibility, weight, pending } = this.#snapshot;
    const isInput = compiled!.bindings.length > 0;
    const props: Record<string, unknown> = { ...own };
    if (accessibility) {
      const { label, description, live, hidden } = accessibility;
      if (label) props['aria-label'] = label;
      if (description) props['aria-description'] = description;
      if (live) props['aria-live'] = live;
      if (hidden) props['aria-hidden'] = true;
    }
    if (pending) props['aria-busy'] = true;
    if (weight && !this.hasWeightWrapper)
      mergeProps(props, { style: { flexGrow: weight, flexBasis: 0, minWidth: 0 } });
    if (isInput && this.messages.some(isError)) props['aria-invalid'] ??= true;
    if (isInput) mergeProps(props, Control.forNode(this.#node).inputProps);
    if (isInput || compiled!.actions.length) mergeProps(props, Control.forNode(this.#node).focusProps);
    if (this.#forwardedProps) mergeProps(props, this.#forwardedProps);
    return props;
  }
}
