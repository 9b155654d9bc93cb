import {
  isArray,
  isObject,
  mapValues,
  shallowEqual,
  stringifyValue,
  type Json,
  type JsonObject,
} from '../../protocol/json';
import { asExpression, unwrapLiteral } from '../../protocol/normalize-syntax';
import { readV08Context } from '../../protocol/v0-8-components';
import type { CatalogDefinition } from '../define';
import { findFunction } from './expressions';

const NAME_KEYS = [
  'name',
  'type',
  'actionType',
  'action',
  'actionName',
  'event',
  'eventName',
  'id',
  'actionId',
];
const CONTEXT_KEYS = ['context', 'params', 'parameters', 'payload', 'data', 'args'];
const EXPECTED_ACTION = 'Expected an action of the form { "event": { "name", "context" } }.';

/** Converts any action to `{ event }` or `{ functionCall }`. An event with no name is named `componentId`. */
export function normalizeAction(
  given: Json,
  componentId: string,
  catalogs: readonly CatalogDefinition[],
  warn: (message: string) => void,
): Json {
  const raw = unwrapLiteral(isArray(given) && given.length === 1 ? given[0]! : given);
  if (typeof raw !== 'string' && !isObject(raw)) return given;
  const action: JsonObject = typeof raw === 'string' ? { name: raw } : raw;
  if (action.functionCall != null) return action;

  const expression = asExpression(action);
  if (expression && findFunction(catalogs, stringifyValue(expression['@call']))) {
    warn('Expected a function call action of the form { "functionCall" }.');
    return { functionCall: expression };
  }
  const { event, ...siblings } = action;
  let fields = isObject(event) ? { ...siblings, ...event } : action;
  if (expression) fields = { name: expression['@call'], args: expression.args };

  const nameKey = NAME_KEYS.find((key) => readName(fields[key]));
  const contextKey = CONTEXT_KEYS.find((key) => fields[key] != null && typeof fields[key] === 'object');
  const { [nameKey ?? 'name']: _name, [contextKey ?? 'context']: rawContext, ...rest } = fields;
  const { userMessage, wantResponse, responsePath, ...otherFields } = rest;
  const extraEntries = Object.entries(otherFields).filter(([, value]) => value != null);
  const name = nameKey ? readName(fields[nameKey])! : componentId;
  const context = readContext(rawContext);
  const isStandard = action === given && !expression && fields.name === name && !extraEntries.length;
  if (isStandard && isObject(event) && context === (event.context ?? undefined)) return given;
  // v0.8's `{ name, context }` is valid A2UI, so it needs no warning in another version.
  const hasStandardContext =
    (contextKey ?? 'context') === 'context' && (isArray(rawContext) || context === (rawContext ?? undefined));
  if (!isStandard || !hasStandardContext) warn(EXPECTED_ACTION);
  const fullContext = isStandard ? context : { ...Object.fromEntries(extraEntries), ...context };
  return { event: { name, context: fullContext, userMessage, wantResponse, responsePath } };
}

function readName(value: Json | undefined): string | undefined {
  const name = value && unwrapLiteral(value);
  return typeof name === 'string' && name ? name : undefined;
}

function readContext(context: Json | undefined): JsonObject | undefined {
  if (isArray(context))
    return readV08Context(context, (value) => asExpression(value) ?? (value && unwrapLiteral(value)));
  if (context == null || context === '') return undefined;
  if (!isObject(context) || '@path' in context) return { value: context };
  const unwrapped = mapValues(context, (value) => value && unwrapLiteral(value));
  return shallowEqual(context, unwrapped) ? context : unwrapped;
}
