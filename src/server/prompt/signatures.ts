import type { ComponentDefinition, FunctionDefinition } from '../../catalog/define';
import { shapeToSchema } from '../../catalog/json/prop-to-schema';
import { Prop, type Shape } from '../../catalog/prop';
import { isArray, isObject, type Json } from '../../protocol/json';

const TYPE_NAMES = {
  string: 'str',
  template: 'str',
  number: 'num',
  boolean: 'bool',
  media: 'url',

  children: 'Children',
  value: 'any',
};

/** Formats a JSON Schema in the notation of the other types, which takes far fewer tokens. */
function formatSchema(schema: Json | undefined): string {
  if (!isObject(schema)) return 'any';
  const { type, items, properties, required, description } = schema;
  const options = schema.anyOf ?? schema.oneOf;
  let text: string;
  if (isArray(schema.enum)) text = schema.enum.map((value) => JSON.stringify(value)).join('|');
  else if ('const' in schema) text = JSON.stringify(schema.const);
  else if (isArray(options)) text = options.map(formatSchema).join('|');
  else if (type === 'array' && isObject(items)) text = `[${formatSchema(items)}]`;
  else if (isObject(properties)) {
    const getOptionalMarker = (name: string): string =>
      isArray(required) && required.includes(name) ? '' : '?';
    text = `{${Object.entries(properties)
      .map(([name, member]) => `${name}${getOptionalMarker(name)}:${formatSchema(member)}`)
      .join(', ')}}`;
  } else if (type === 'string' || type === 'number' || type === 'boolean') text = TYPE_NAMES[type];
  else text = type ? String(type).replaceAll(',', '|') : 'any';
  return typeof description === 'string' ? `${text} (${description})` : text;
}

function formatType(prop: Prop): string {
  const { type, modifiers } = prop;
  switch (type.kind) {
    case 'enum':
      return type.values.join('|');
    case 'array':
      return `[${formatType(type.item)}]${modifiers.literal ? '!' : ''}`;
    case 'object':
      return `{${formatShape(type.shape)}}`;
    case 'union':
      return type.options.map(formatType).join('|');
    case 'binding':
      return `Input<${formatType(type.value).replaceAll('!', '')}>`;
    case 'action':
      return type.payload ? `Action<adds ${Object.keys(type.payload).join(', ')}>` : 'Action';
    case 'child':
      return type.itemsProp ? `Child<template for each item of ${type.itemsProp}>` : 'Child';
    case 'json':
      return formatSchema(shapeToSchema({ prop: new Prop(type, { literal: true }) }, '').properties.prop);
    default:
      return `${TYPE_NAMES[type.kind]}${modifiers.literal ? '!' : ''}`;
  }
}

function formatShape(shape: Shape): string {
  return Object.entries(shape)
    .map(([name, prop]) => {
      const type = formatType(prop);
      const { optional, description } = prop.modifiers;
      return `${name}${optional ? '?' : ''}${type === 'str' ? '' : `:${type}`}${description ? ` (${description})` : ''}`;
    })
    .join(', ');
}

export function describeProps({ props, checkable }: ComponentDefinition): string {
  return [formatShape(props), checkable && 'Checks'].filter(Boolean).join(', ');
}

/** Returns the line of a prompt that follows a component's `signature` with its description and nesting rules. */
export function describeComponent(signature: string, component: ComponentDefinition): string {
  const { description, allowedParents, allowedChildren } = component;
  return [
    signature,
    description,
    allowedParents &&
      `Only inside: ${allowedParents.join(', ').replace(/\bSurface\b/, 'nothing (as root)')}.`,
    allowedChildren && `Holds only: ${allowedChildren.join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function describeFunction(name: string, { args, description }: FunctionDefinition): string {
  return [`${name}(${formatShape(args)})`, description].filter(Boolean).join(' ');
}
