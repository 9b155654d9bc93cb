import { toCanonicalCatalogId } from '../../protocol/catalog-ids';
import { MAX_ERRORS_PER_COMPONENT, type A2uiError } from '../../protocol/errors';
import {
  getOwnProperty,
  isArray,
  isObject,
  shallowEqualArrays,
  type Json,
  type JsonObject,
} from '../../protocol/json';
import type { Component } from '../../protocol/messages';
import {
  asExpression,
  convertCallSyntax,
  INVALID_LITERAL_WARNING,
  isExpression,
  isInvalidLiteralKey,
  unwrapLiteral,
} from '../../protocol/normalize-syntax';
import { convertV08Props, splitComponent } from '../../protocol/v0-8-components';
import type { CatalogDefinition, ComponentDefinition } from '../define';
import { acceptsObject, containsKind, type Prop, type Shape } from '../prop';
import { normalizeAction } from './actions';
import { normalizeChild, normalizeChildren, type ChildContext } from './children';
import { normalizeBinding, normalizeExpression } from './expressions';
import { applyKeyAliases } from './key-aliases';
import { fillMissingProps } from './props';
import { correctType } from './type-aliases';

/** Bounds the memory that the ids of inline components take. */
const MAX_ID_PREFIX_LENGTH = 1000;

export interface NormalizeResult {
  readonly components: readonly Component[];
  readonly warnings: readonly A2uiError[];
}

/**
 * Rewrites unambiguous mistakes into the form that the catalog declares, with a warning for each. An inline component
 * becomes a component of its own. Valid components keep their identity. `catalogs` are searched in order.
 */
export function normalizeComponents(
  components: readonly Component[],
  catalogs: readonly CatalogDefinition[],
): NormalizeResult {
  const normalizer = new ComponentNormalizer(catalogs);
  for (const component of components) normalizer.addComponent(component);
  return { components: normalizer.components, warnings: normalizer.warnings };
}

class ComponentNormalizer implements ChildContext {
  readonly components: Component[] = [];
  readonly warnings: A2uiError[] = [];
  /** The component that is being normalized. */
  #current = { id: '', warningCount: 0 };

  constructor(private readonly catalogs: readonly CatalogDefinition[]) {}

  addComponent(given: Component): void {
    const parent = this.#current;
    this.#current = { id: given.id, warningCount: 0 };
    // A parent precedes its inline children.
    const index = this.components.push(given) - 1;
    const component = this.#findDefinition(given) ? given : correctType(given, this.catalogs, this.warn);
    const shape = this.#findDefinition(component)?.props;
    if (shape) {
      const props = fillMissingProps(component, shape, this.hasType, this.warn);
      this.components[index] = this.#normalizeShape(shape, props, '') as Component;
    }
    this.#current = parent;
  }

  readonly hasType = (type: string): boolean =>
    this.catalogs.some(({ components }) => getOwnProperty(components, type));

  readonly warn = (message: string, path: string): void => {
    if (++this.#current.warningCount > MAX_ERRORS_PER_COMPONENT) return;
    this.warnings.push({
      code: 'VALIDATION_FAILED',
      severity: 'warning',
      message,
      componentId: this.#current.id,
      path,
    });
  };

  addInlineComponent(entry: JsonObject, path: string): string | undefined {
    const parts = splitComponent(entry);
    if (!parts) return undefined;
    const { type, props, isNested } = parts;
    const generatedId = this.#current.id.slice(-MAX_ID_PREFIX_LENGTH) + path.replaceAll('/', ':');
    const id = typeof props.id === 'string' && props.id ? props.id : generatedId;
    this.warn('Expected a component id. The child was added as a separate component.', path);
    this.addComponent({ ...(isNested ? convertV08Props(type, props) : { ...props, component: type }), id });
    return id;
  }

  #findDefinition(component: Component): ComponentDefinition | undefined {
    const namedId = component['@catalogId'] ?? component.catalogId;
    const id = typeof namedId === 'string' ? toCanonicalCatalogId(namedId) : undefined;
    const namedCatalog = id && this.catalogs.find((catalog) => catalog.id === id);
    const type = component.component;
    const catalog = namedCatalog || this.catalogs.find(({ components }) => getOwnProperty(components, type));
    return getOwnProperty(catalog?.components, type);
  }

  #normalizeShape(shape: Shape, object: JsonObject, path: string): JsonObject {
    let result = object;
    for (const name in shape) {
      const given = getOwnProperty(object, name);
      const value = this.#normalizeProp(shape[name]!, given, path, name);
      if (value !== given) result = { ...result, [name]: value };
    }
    return result;
  }

  #normalizeProp(
    prop: Prop,
    value: Json | undefined,
    parentPath: string,
    key: string | number,
  ): Json | undefined {
    const { type } = prop;
    const isRequiredAction = type.kind === 'action' && !prop.modifiers.optional;
    if (value == null && !isRequiredAction) return value;
    if (
      typeof value !== 'object' &&
      type.kind !== 'action' &&
      type.kind !== 'array' &&
      type.kind !== 'object'
    )
      return value;
    const path = `${parentPath}/${key}`;
    const warn = (message: string): void => this.warn(message, path);
    if (
      !acceptsObject(type) &&
      isObject(value) &&
      unwrapLiteral(value) !== value &&
      Object.keys(value).some(isInvalidLiteralKey)
    ) {
      warn(INVALID_LITERAL_WARNING);
      return this.#normalizeProp(prop, unwrapLiteral(value), parentPath, key);
    }
    if (type.kind === 'child') return normalizeChild(value!, this, path);
    if (type.kind === 'children') return normalizeChildren(value!, this, path);
    if (type.kind === 'action') return normalizeAction(value ?? {}, this.#current.id, this.catalogs, warn);
    if (isObject(value) && !containsKind(prop, 'json', 'object')) {
      const binding = normalizeBinding(value, warn);
      if (binding) return binding;
    }
    if (isExpression(value)) return normalizeExpression(value, this.catalogs, warn);
    // Where a literal object is not valid, v0.9's `{ path }` and `{ call }` are expressions in any version.
    if (isObject(value) && asExpression(value) && !containsKind(prop, 'json', 'object'))
      return normalizeExpression(convertCallSyntax('v0.9', value), this.catalogs, warn);

    if (type.kind === 'array') {
      const items = isObject(value) ? unwrapLiteral(value) : value;
      if (!isArray(items)) return value;
      const next = items.map((item, index) => this.#normalizeProp(type.item, item, path, index)!);
      return shallowEqualArrays(next, items) ? value : next;
    }
    if (type.kind !== 'object' || asExpression(value)) return value;
    const object = applyKeyAliases(type, type.aliases ? unwrapLiteral(value!) : value!);
    if (object !== value) warn(`Expected an object with ${Object.keys(type.shape).join(', ')}.`);
    return isObject(object) ? this.#normalizeShape(type.shape, object, path) : object;
  }
}
