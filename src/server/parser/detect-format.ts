import { WRAPPER_KEYS } from '../../protocol/unwrap';
import type { A2uiFormat } from '../options';

// Each function reads the start of a possible block, and returns undefined if it needs more text to decide.

/** The keys that identify a surface message, in every protocol version. */
export const MESSAGE_KINDS = [
  'createSurface',
  'updateComponents',
  'updateDataModel',
  'deleteSurface',
  'beginRendering',
  'surfaceUpdate',
  'dataModelUpdate',
];

/** The `//` of a URL is not a comment. */
const JSON_COMMENT = /(?<!:)\/\/.*|\/\*[^]*?(\*\/|$)|\/$/g;

/** The keys under which a model puts an array of messages. */
export const REPLY_WRAPPER_KEYS = [...WRAPPER_KEYS, 'a2ui', 'a2ui_json', 'a2ui_messages', 'a2uiMessages'];

/** A field that may precede the key that identifies A2UI. It may be incomplete. */
const LEADING_FIELD = /(?<=[{,])(?:version|surfaceId|catalogId):[\w.:/-]*(?:,|$)/g;
const NON_ROOT_ID = /(?<=\{)id:(?!root,)[\w.-]*(?:,|$)/;
const COMPONENT_TYPE = /(?<=\{)component:\{?(\w*)(\W|$)/;
const COMPONENT_STARTS = ['id:root,component:', 'component:'];
/** The starts of an object whose next key may still identify A2UI. */
const LEADING_KEYS = ['version:', 'surfaceId:', 'catalogId:'];

/** Every way that A2UI JSON can start, without white space, quotes, leading fields and an id other than `root`. */
const JSON_STARTS = ['', '[', ...REPLY_WRAPPER_KEYS.map((key) => `{${key}:[`)].flatMap((wrapper) =>
  [
    ...MESSAGE_KINDS.map((kind) => `${kind}:{`),
    ...LEADING_KEYS,
    ...COMPONENT_STARTS,
    ...[...COMPONENT_STARTS, 'id:root,'].map((start) => `components:[{${start}`),
  ].map((start) => `${wrapper}{${start}`),
);

const IGNORED_PREFIX = /^(?:\s|`{3,}[\w-]*|`|(?:#|\/\/|--).*|\/\*[^]*?(?:\*\/|$))*/;
const STATEMENT_START = /^(?:\$\/|<\/a2ui|[\p{XIDS}_]\p{XIDC}*(?:\s*=|\())/iu;
const PARTIAL_STATEMENT_START = /^(?:[$/-]?|<(?:\/(?:a(?:2u?)?)?)?|[\p{XIDS}_]\p{XIDC}*\s*)$/iu;
const UNAMBIGUOUS_STATEMENT = /^(?:root\s*=\s*(\w+)\(|surface\("|\$\/[\w/]*\s*=)/;

/** Whether `text` starts with A2UI JSON, as opposed to any other JSON. */
export function startsWithJsonMessage(
  text: string,
  isComponent: (name: string) => boolean,
): boolean | undefined {
  const compact = text
    .replace(JSON_COMMENT, '')
    .replace(/[\s"'“”]+/g, '')
    .replace(LEADING_FIELD, '')
    .replace(NON_ROOT_ID, '');
  const match = JSON_STARTS.find((start) => compact.startsWith(start));
  if (!match) return JSON_STARTS.some((start) => start.startsWith(compact)) ? undefined : false;
  // A leading field that remains has a value that no A2UI message has.
  if (LEADING_KEYS.some((key) => match.endsWith(key))) return false;
  if (!match.endsWith('{component:')) return true;
  // Without the id `root`, only an array and a type from the catalog distinguish components from other JSON.
  if (!match.includes('[')) return false;
  const [, type, next] = COMPONENT_TYPE.exec(compact)!;
  return next ? isComponent(type!) : undefined;
}

/** Whether the first line of `text` is Express, as opposed to code in another language. */
export function startsWithExpress(text: string, isComponent: (name: string) => boolean): boolean | undefined {
  const code = text.trimStart();
  const match = UNAMBIGUOUS_STATEMENT.exec(code);
  if (match) return match[1] === undefined || isComponent(match[1]);
  return /^(?:[rs$].*)?$/.test(code) ? undefined : false;
}

/** Returns the format of text that is marked as A2UI by a tag or a fence label, or false if it is neither. */
export function detectFormat(text: string): A2uiFormat | false | undefined {
  const code = text.replace(IGNORED_PREFIX, '');
  if (/^[[{]/.test(code)) return 'json';
  if (STATEMENT_START.test(code)) return 'express';
  return PARTIAL_STATEMENT_START.test(code) ? undefined : false;
}
