import type { Prop, PropType } from '../../catalog/prop';
import type { Json } from '../../protocol/json';

/** Replaces a required prop that is missing or invalid, if the store would render the component without it. */
const EMPTY_VALUES: Partial<Record<PropType['kind'], Json>> = {
  string: '',
  template: '',
  media: '',
  boolean: false,
  array: [],
  children: [],
};

export function getEmptyValue({ type }: Prop): Json | undefined {
  if (type.kind !== 'binding') return EMPTY_VALUES[type.kind];
  return type.value.type.kind === 'number' ? 0 : getEmptyValue(type.value);
}

/** Escapes `id` to an identifier, as 1.0 requires: `send-button` becomes `send__button`. */
export function toIdentifier(id: string): string {
  const escaped = id.replace(/\P{XIDC}/gu, (character) =>
    character === '-' ? '__' : `_${character.codePointAt(0)}_`,
  );
  return /^[\p{XIDS}_]/u.test(escaped) ? escaped : `_${escaped}`;
}
