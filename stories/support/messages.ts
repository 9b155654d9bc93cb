import { basicDefinition } from 'use-a2ui/core';

export const SURFACE_ID = 'story';

export const buildUpdateComponents = (...components: object[]): object => ({
  version: 'v0.9',
  updateComponents: { surfaceId: SURFACE_ID, components },
});

/** Builds the messages that create and populate one surface. */
export const buildSurface = (
  components: object[],
  data?: object,
  catalogId: string = basicDefinition.id,
): object[] => [
  { version: 'v0.9', createSurface: { surfaceId: SURFACE_ID, catalogId } },
  ...(data ? [{ version: 'v0.9', updateDataModel: { surfaceId: SURFACE_ID, value: data } }] : []),
  buildUpdateComponents(...components),
];

export const buildText = (id: string, text: unknown, variant?: string): object => ({
  id,
  component: 'Text',
  text,
  variant,
});

/** Builds a Button and its label. The event name is `id`. */
export const buildButton = (id: string, label: string, props?: object): object[] => [
  { id, component: 'Button', child: `${id}-label`, action: { event: { name: id } }, ...props },
  buildText(`${id}-label`, label),
];

/** Builds a Card around a Text. Its border makes the position in a layout visible. */
export const buildTextCard = (id: string, text: unknown, props?: object): object[] => [
  { id, component: 'Card', child: `${id}-text`, ...props },
  buildText(`${id}-text`, text),
];

export const buildCheck = (call: string, args: object, message: string): object => ({
  condition: { call, args },
  message,
});

/** The args of a layout component whose children are the Cards `a`, `b` and `c`. */
export const threeCardArgs = {
  children: ['a', 'b', 'c'],
  others: [...buildTextCard('a', 'One'), ...buildTextCard('b', 'Two\nlines'), ...buildTextCard('c', 'Three')],
};
