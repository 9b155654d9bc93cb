import type { CatalogDefinition } from '../../catalog/define';
import { prop, type Prop, type PropType, type Shape } from '../../catalog/prop';
import { BASIC_CATALOG_ID } from '../../protocol/catalog-ids';
import { getErrorMessage } from '../../protocol/errors';
import {
  getOwnProperty,
  isArray,
  isObject,
  mapValues,
  omitUndefined,
  stringifyValue,
  type Json,
  type JsonObject,
} from '../../protocol/json';
import type { Component } from '../../protocol/messages';
import { asExpression, unwrapLiteral, isExpression } from '../../protocol/normalize-syntax';
import { getChild } from '../../protocol/pointer';
import type { Config } from '../../store/compiler/config';
import { convertLeaf, pickOption } from '../../store/compiler/coerce';
import { ACCESSIBILITY } from '../../store/compiler/component';
import { getPropsDescription, getVersionedProps } from '../catalogs';
import { getKeyPrefix, type A2uiVersion } from '../options';
import { BASIC_RULES, convertHeadingToMarkdown } from './basic-rules';
import { getEmptyValue, toIdentifier } from './values';

/** A value that could not be written. `path` is its JSON Pointer in the component. */
interface DroppedProp {
  path: string;
  reason: string;
}

const INDEX_ARGS = { offset: prop.number().optional() };
const OPTIONAL_STRING = prop.string().optional();
/** The fields of `accessibility` before 1.0. */
const LEGACY_ACCESSIBILITY = prop.object({ label: OPTIONAL_STRING, description: OPTIONAL_STRING });
const WEIGHT = prop.number().literal();

/**
 * Writes one normalized component in the syntax of `version`, and drops invalid values. With `isPortable`, it also
 * drops the values that this library renders but the specification does not allow.
 */
export class ComponentWriter {
  readonly droppedProps: DroppedProp[] = [];
  readonly #catalog: CatalogDefinition;
  /** The prefix of the protocol's own keys. */
  readonly #prefix: string;
  readonly #isV1: boolean;

  constructor(
    private readonly config: Config,
    private readonly version: A2uiVersion,
    private readonly isPortable: boolean,
  ) {
    this.#catalog = config.catalogs[0]!;
    this.#isV1 = version === '1.0';
    this.#prefix = getKeyPrefix(version);
  }

  writeComponent(given: Component): JsonObject | undefined {
    const type = given.component;
    const definition = this.#catalog.components[type]!;
    const identity = { id: this.#writeId(given.id), component: type };
    if (getPropsDescription(definition) !== undefined) {
      const props = mapValues(given, (value) => this.#writeValue(value, ''));
      // Child ids change only in 1.0.
      return {
        ...omitUndefined(props),
        ...(this.#isV1 && this.#writeShape(definition.props, given, '')),
        ...identity,
      };
    }

    const versionedProps = getVersionedProps(this.#catalog, type, this.version);
    const shape = this.isPortable ? versionedProps : { ...definition.props, ...versionedProps };
    const component =
      (this.#isV1 && versionedProps !== definition.props && convertHeadingToMarkdown(given)) || given;
    for (const name in definition.props) {
      if (!getOwnProperty(shape, name) && name in component)
        this.#dropProp(`/${name}`, `A2UI ${this.version} has no such prop`);
    }
    const props = this.#writeShape(shape, component, '', type);
    const getCommonProp = (name: string): Json | undefined =>
      component[`@${name}`] ?? (name in shape ? undefined : component[name]);
    const extensions = getChild(getCommonProp('metadata'), 'extensions');
    const accessibility = this.#isV1 || !this.isPortable ? ACCESSIBILITY : LEGACY_ACCESSIBILITY;
    return (
      props &&
      omitUndefined({
        ...identity,
        weight: this.#writeProp(WEIGHT, getCommonProp('weight'), '/weight'),
        ...props,
        [`${this.#prefix}accessibility`]: this.#writeProp(
          accessibility.literal(),
          getCommonProp('accessibility'),
          '/accessibility',
        ),
        ...this.#writeChecks(getCommonProp('checks'), definition.checkable),
        '@metadata': this.#isV1 && isObject(extensions) ? { extensions } : undefined,
      })
    );
  }

  #dropProp(path: string, reason: string): undefined {
    this.droppedProps.push({ path, reason });
    return undefined;
  }

  #writeId(id: Json | undefined): string | undefined {
    if (typeof id !== 'string' || !id) return undefined;
    return this.#isV1 ? toIdentifier(id) : id;
  }

  /** Returns undefined if a required member is invalid. Outside a call, an empty value may replace that member. */
  #writeShape(
    shape: Shape,
    given: JsonObject,
    path: string,
    owner = '',
    inCall = false,
  ): JsonObject | undefined {
    const rules =
      this.isPortable && this.#catalog.id === BASIC_CATALOG_ID
        ? getOwnProperty(BASIC_RULES, owner)
        : undefined;
    const written = mapValues(shape, (member, name) =>
      this.#writeProp(member, getOwnProperty(given, name), `${path}/${name}`),
    );
    for (const [name, member] of Object.entries(shape)) {
      const { optional } = member.modifiers;
      if (written[name] === undefined && !optional && !inCall) written[name] = getEmptyValue(member);
      const reason =
        written[name] !== undefined && getOwnProperty(rules, name)?.(written[name], written, this.version);
      if (reason) written[name] = this.#dropProp(`${path}/${name}`, `expected ${reason}`);
      if (written[name] === undefined && (!optional || (reason && inCall))) return undefined;
    }
    return omitUndefined(written);
  }

  #writeProp({ type, modifiers }: Prop, raw: Json | undefined, path: string): Json | undefined {
    if (raw === undefined || (raw === null && type.kind !== 'json')) return undefined;
    if (type.kind === 'binding') return this.#writeProp(type.value, raw, path);
    if (type.kind === 'action') return isObject(raw) ? this.#writeAction(raw, path) : undefined;
    if (type.kind === 'child') return this.#writeId(raw);
    if (type.kind === 'children') return this.#writeChildren(raw);
    if (isExpression(raw)) {
      return modifiers.literal && this.isPortable
        ? this.#dropProp(path, 'expected a literal, received a binding or a call')
        : this.#writeExpression(raw, path);
    }
    return this.#writeLiteral(type, type.kind === 'json' ? raw : unwrapLiteral(raw), path);
  }

  #writeLiteral(type: PropType, raw: Json, path: string): Json | undefined {
    if (type.kind === 'union') return this.#writeProp(pickOption(type.options, raw), raw, path);
    if (type.kind === 'object' && type.open) return this.#writeValue(raw, path);
    if (type.kind === 'object') return isObject(raw) ? this.#writeShape(type.shape, raw, path) : undefined;
    if (type.kind === 'media') return typeof raw === 'string' ? raw : undefined;
    if (type.kind === 'array') {
      // The specification allows a binding for an array or for a field of an item, but not for an object item.
      const item = type.item.type.kind === 'object' ? type.item.literal() : type.item;
      return (isArray(raw) ? raw : [raw])
        .map((value, index) => this.#writeProp(item, value, `${path}/${index}`))
        .filter((value) => value !== undefined);
    }
    if (type.kind === 'value' && isObject(raw) && !this.#isV1 && this.isPortable)
      return this.#dropProp(path, 'expected a binding, a call or a primitive, received an object');
    try {
      const isBound = type.kind === 'json' && /"@(path|call)":/.test(JSON.stringify(raw));
      const value = !isBound ? convertLeaf(type, raw, { config: this.config, report() {} }, path) : raw;
      // The schema's output may not be JSON, and the renderer runs the schema again, so the input is written.
      return type.kind === 'json' || type.kind === 'value' ? this.#writeValue(raw, path) : (value as Json);
    } catch (thrown) {
      return this.#dropProp(path, getErrorMessage(thrown).replace(/\.$/, ''));
    }
  }

  /** Writes any JSON, with bindings and calls at any depth. */
  #writeValue(raw: Json | undefined, path: string): Json | undefined {
    if (isExpression(raw)) return this.#writeExpression(raw, path);
    if (isArray(raw)) return raw.map((item) => this.#writeValue(item, path) ?? null);
    if (!isObject(raw)) return raw;
    const entries = Object.entries(raw).map(([key, item]) => [
      key.replace(/^@@?/, `@${this.#prefix}`),
      this.#writeValue(item, path),
    ]);
    return omitUndefined(Object.fromEntries(entries));
  }

  #writeExpression(
    { '@path': pointer, '@call': name, args }: JsonObject,
    path: string,
  ): JsonObject | undefined {
    if (name === undefined)
      return typeof pointer === 'string' ? { [`${this.#prefix}path`]: pointer } : undefined;
    const definition = getOwnProperty(this.#catalog.functions, stringifyValue(name));
    const shape =
      name === '@index' ? INDEX_ARGS : definition?.allowedCallers !== 'agentOnly' && definition?.args;
    const written =
      shape && this.#writeShape(shape, isObject(args) ? args : {}, path, stringifyValue(name), true);
    return written ? { [`${this.#prefix}call`]: stringifyValue(name), args: written } : undefined;
  }

  #writeChildren(raw: Json): Json | undefined {
    if (!isObject(raw)) return (isArray(raw) ? raw : [raw]).flatMap((id) => this.#writeId(id) ?? []);
    const [componentId, path] = [this.#writeId(raw.componentId), raw.path ?? raw['@path']];
    return componentId && typeof path === 'string' ? { componentId, path } : undefined;
  }

  #writeAction(raw: JsonObject, path: string): JsonObject | undefined {
    const call = asExpression(raw.functionCall);
    if (call?.['@call']) {
      const functionCall = this.#writeExpression(call, path);
      return functionCall && { functionCall };
    }
    const { name, context, userMessage } = isObject(raw.event) ? raw.event : raw;
    if (typeof name !== 'string' || !name) return undefined;
    const given: (readonly [string, Json | undefined])[] = isArray(context)
      ? context.filter(isObject).map(({ key, value }) => [stringifyValue(key), value] as const)
      : Object.entries(isObject(context) ? context : {});
    const entries = given.flatMap(([key, value]) => this.#writeContextEntries(key, value, path));
    return {
      event: omitUndefined({
        name,
        context: context == null ? undefined : Object.fromEntries(entries),
        userMessage:
          userMessage != null && this.isPortable && !this.#isV1
            ? this.#dropProp(`${path}/event/userMessage`, 'it requires A2UI 1.0')
            : this.#writeProp(OPTIONAL_STRING, userMessage, path),
      }),
    };
  }

  /** Before 1.0 a context cannot contain objects, so they are flattened to keys such as `user.name`. */
  #writeContextEntries(key: string, raw: Json | undefined, path: string): [string, Json][] {
    if (isObject(raw) && !('@path' in raw || '@call' in raw) && !this.#isV1) {
      return Object.entries(raw).flatMap(([field, value]) =>
        this.#writeContextEntries(`${key}.${field}`, value, path),
      );
    }
    const value = this.#writeValue(raw, path);
    return value == null ? [] : [[this.#isV1 ? key.replace(/^@+/, '') : key, value]];
  }

  #writeChecks(raw: Json | undefined, checkable: boolean | undefined): JsonObject | undefined {
    if (raw == null) return undefined;
    if (!checkable && this.isPortable)
      return this.#dropProp('/checks', 'this component accepts no checks. Put them on an input or a button');
    const checks = (isArray(raw) ? raw : [raw]).filter(isObject).flatMap(({ message, ...rule }, index) => {
      const given = rule.condition ?? { '@call': rule.call ?? rule['@call'], args: rule.args };
      const isConstant = typeof given === 'boolean' && !this.isPortable;
      const condition = isExpression(given) ? this.#writeExpression(given, `/checks/${index}`) : undefined;
      if (isConstant) return { condition: given, message: stringifyValue(message) };
      if (condition) return { condition, message: stringifyValue(message) };
      this.#dropProp(`/checks/${index}`, 'expected a call or a binding as its condition');
      return [];
    });
    return { [`${this.#prefix}checks`]: checks };
  }
}
