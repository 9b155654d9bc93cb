import type { CatalogDefinition, ComponentDefinition } from '../../catalog/define';
import { prop } from '../../catalog/prop';
import {
  MAX_ERRORS_PER_COMPONENT,
  ProtocolError,
  quoteIdentifier,
  toA2uiError,
  type A2uiError,
} from '../../protocol/errors';
import { getOwnProperty, type Json } from '../../protocol/json';
import type { Component } from '../../protocol/messages';
import { getCandidateCatalogs, findCatalog, type Config } from './config';
import { compileChecks, type Checks } from './checks';
import { createMetadata, createValidationError, throwIfStrict } from './compile-context';
import { createUnknownKeyWarning } from './prop-errors';
import { compileProp } from './props';
import type { CompileContext, ComponentMetadata, Resolver } from './types';

/** A component, validated and compiled once for all of its instances. */
export interface CompiledComponent extends ComponentMetadata {
  readonly component: Component;
  /** The catalogs with which it was compiled. */
  readonly catalogs: readonly CatalogDefinition[];
  readonly errors: A2uiError[];
  /** `catalog` and `definition` are undefined if the component cannot be rendered. */
  catalog: CatalogDefinition | undefined;
  definition: ComponentDefinition | undefined;
  /** Every declared prop, with its value if that is constant. */
  readonly constants: Record<string, unknown>;
  readonly resolvers: { name: string; resolve: Resolver }[];
  /** The names of the props that contain children. */
  readonly slotProps: string[];
  /** The names of the props that contain children, bindings or actions. */
  readonly liveProps: string[];
  weight: Resolver | undefined;
  accessibility: Resolver | undefined;
  checks: Checks | undefined;
}

const WEIGHT = prop.number().optional();
export const ACCESSIBILITY = prop
  .object({
    label: prop.string().optional(),
    description: prop.string().optional(),
    live: prop.enum(['off', 'polite', 'assertive']).optional(),
    hidden: prop.boolean().optional(),
  })
  .optional();
const COMMON_KEY = /^(weight|@?(checks|accessibility|catalogId|metadata)|@marked)$/;

const compiledComponents = new WeakMap<Component, CompiledComponent>();

/** Compiles `component` on first use, and again when `config.catalogs` is replaced. */
export function getCompiledComponent(
  component: Component,
  surface: { readonly catalogId?: string },
  config: Config,
): CompiledComponent {
  let compiled = compiledComponents.get(component);
  if (compiled?.catalogs !== config.catalogs) {
    compiled = compileComponent(component, findCatalog(config, surface.catalogId), config);
    compiledComponents.set(component, compiled);
  }
  return compiled;
}

function compileComponent(
  component: Component,
  surfaceCatalog: CatalogDefinition | undefined,
  config: Config,
): CompiledComponent {
  const compiled: CompiledComponent = Object.assign(createMetadata(), {
    component,
    catalogs: config.catalogs,
    errors: [],
    catalog: undefined,
    definition: undefined,
    constants: {},
    resolvers: [],
    slotProps: [],
    liveProps: [],
    weight: undefined,
    accessibility: undefined,
    checks: undefined,
  });
  const report = (thrown: unknown, path: string): void => {
    if (compiled.errors.length < MAX_ERRORS_PER_COMPONENT)
      compiled.errors.push(toA2uiError(thrown, { componentId: component.id, path }));
  };

  try {
    const { component: type } = component;
    const declaresCatalogId = getOwnProperty(surfaceCatalog?.components, type)?.props.catalogId;
    const namedId = component['@catalogId'] ?? (declaresCatalogId ? undefined : component.catalogId);
    const catalogs = getCandidateCatalogs(config, surfaceCatalog, namedId);
    const catalog = catalogs.find(({ components }) => getOwnProperty(components, type));
    const definition = catalog?.components[type];
    // No candidates means that the surface's catalog is unknown, which was already reported.
    if (!definition && catalogs.length) throw createUnknownTypeError(type, catalogs);
    if (!definition) return compiled;
    compileProps(compiled, definition, {
      config,
      catalog: surfaceCatalog,
      component,
      componentCatalogId: catalog === surfaceCatalog ? undefined : catalog?.id,
      metadata: compiled,
      caller: 'display',
      report,
      compileProp,
    });
    compiled.catalog = catalog;
    compiled.definition = definition;
  } catch (thrown) {
    compiled.errors.push(toA2uiError(thrown, { componentId: component.id, path: '/component' }));
  }
  return compiled;
}

function createUnknownTypeError(type: string, catalogs: readonly CatalogDefinition[]): ProtocolError {
  const knownTypes = new Set(catalogs.flatMap(({ components }) => Object.keys(components)));
  return new ProtocolError(
    'UNKNOWN_COMPONENT_TYPE',
    `Unknown component type ${quoteIdentifier(type)}. Expected one of: ${[...knownTypes].join(', ')}.`,
  );
}

function compileProps(
  compiled: CompiledComponent,
  { props, checkable, impliedChecks }: ComponentDefinition,
  context: CompileContext,
): void {
  const { component } = compiled;
  for (const key in component) {
    if (key !== 'id' && key !== 'component' && !getOwnProperty(props, key) && !COMMON_KEY.test(key))
      context.report(createUnknownKeyWarning(key, props), `/${key}`);
  }
  for (const name in props) {
    const slotCount = compiled.slots.length;
    const controlCount = compiled.bindings.length + compiled.actions.length;
    compiled.dynamic = false;
    const resolve = compileProp(props[name]!, getOwnProperty(component, name), context, `/${name}`);
    compiled.constants[name] = compiled.dynamic ? undefined : resolve(undefined as never);
    if (compiled.dynamic) compiled.resolvers.push({ name, resolve });
    if (compiled.slots.length > slotCount) compiled.slotProps.push(name);
    if (
      compiled.slots.length > slotCount ||
      compiled.bindings.length + compiled.actions.length > controlCount
    )
      compiled.liveProps.push(name);
  }

  /** Reads a key that all components have. Without `@`, the key belongs to a component that declares it. */
  const getCommonProp = (name: string, prefixed: Json | undefined): Json | undefined => {
    const unprefixed = name in props ? undefined : component[name];
    if (unprefixed != null && prefixed != null)
      context.report(createValidationError(`Expected either "@${name}" or "${name}", not both.`), `/${name}`);
    return prefixed ?? unprefixed;
  };
  const accessibility = getCommonProp('accessibility', component['@accessibility']);
  const checks = getCommonProp('checks', component['@checks']);
  if (component.weight != null && !props.weight)
    compiled.weight = compileProp(WEIGHT, component.weight, context, '/weight');
  if (accessibility != null)
    compiled.accessibility = compileProp(ACCESSIBILITY, accessibility, context, '/accessibility');
  if (checks != null && !checkable) throwIfStrict(context, `${component.component} does not support checks.`);
  const implied = impliedChecks?.(component);
  if (checks == null && !implied?.length) return;
  const rules = ([] as Json[]).concat(checks ?? [], implied ?? []);
  if (rules.length)
    compiled.checks = compileChecks(rules, { ...context, allowsMissingData: true }, '/checks');
}

/** Returns an error if `child` is not allowed directly inside `parent`, which is undefined for the root. */
export function getNestingError(
  child: CompiledComponent,
  parent: CompiledComponent | undefined,
): ProtocolError | undefined {
  const type = child.component.component;
  const parentType = parent?.component.component ?? 'Surface';
  const parents = child.definition?.allowedParents;
  const children = parent?.definition?.allowedChildren;
  if (parents && !parents.includes(parentType)) {
    return new ProtocolError(
      'UNALLOWED_PARENT',
      `${type} is not allowed inside ${parentType}. Allowed parents: ${parents.join(', ')}.`,
    );
  }
  if (children && !children.includes(type)) {
    return new ProtocolError(
      'UNALLOWED_CHILD',
      `${parentType} cannot contain ${quoteIdentifier(type)}. Allowed children: ${children.join(', ')}.`,
    );
  }
  return undefined;
}
