import { characterEntitiesHtml4 } from 'character-entities-html4';

// The complete HTML5 table would add 10 kB gzipped.
const NAMED_ENTITIES = new Map(Object.entries({ ...characterEntitiesHtml4, apos: "'", check: '✓' }));
const ESCAPE_OR_ENTITY = /\\([!-/:-@[-`{-~])|&(?:#(\d{1,7}|x[\da-f]{1,6})|(\w+));/gi;

function decodeCodePoint(digits: string): string {
  const codePoint = Number(`0${digits}`);
  return codePoint > 0 && codePoint <= 0x10ffff ? String.fromCodePoint(codePoint) : '\ufffd';
}

/** Decodes backslash escapes and character references. An unknown entity name stays as written. */
export const decodeText = (source: string): string =>
  source.replace(
    ESCAPE_OR_ENTITY,
    (match, escaped?: string, digits?: string, name = '') =>
      escaped ?? (digits ? decodeCodePoint(digits) : (NAMED_ENTITIES.get(name) ?? match)),
  );
