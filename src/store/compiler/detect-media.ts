import { getRemoteUrl, isTextPropName } from '../../catalog/urls';
import { isArray, isObject, mapValues, shallowEqual } from '../../protocol/json';
import { MediaString } from './media-source';
import type { EvaluationContext } from './types';

/** Whether `value` has a remote URL at any depth. */
export function containsRemoteUrl(value: unknown): boolean {
  if (typeof value === 'string') return getRemoteUrl(value) !== undefined;
  return typeof value === 'object' && value !== null && Object.values(value).some(containsRemoteUrl);
}

/** Applies the media policy to every remote URL in `value`. Parts without one keep their identity. */
export function detectMedia(value: unknown, evaluation: EvaluationContext): unknown {
  if (typeof value === 'string')
    return getRemoteUrl(value) ? new MediaString(value, evaluation.resolveMedia(value)) : value;
  if (!isArray(value) && !isObject(value)) return value;
  evaluation.spend(1);
  const next = isArray(value)
    ? value.map((item) => detectMedia(item, evaluation))
    : mapValues(value, (item, key) =>
        typeof item === 'string' && isTextPropName(key) ? item : detectMedia(item, evaluation),
      );
  return shallowEqual<object>(value, next) ? value : next;
}
