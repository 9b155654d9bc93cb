import type { ValidationResult } from '../../catalog/values';
import { deepEqual, isObject, type Json, type JsonObject } from '../../protocol/json';
import { asExpression } from '../../protocol/normalize-syntax';
import { createConstantResolver, createValidationError, throwIfStrict } from './compile-context';
import { compileExpression } from './expression';
import type { CompileContext, EvaluationContext } from './types';

const INVALID_CHECK_MESSAGE =
  'Invalid check: expected { "condition", "message" }, where the condition is a call or a binding.';

/** Returns the results of the checks that fail. */
export type Checks = (
  evaluation: EvaluationContext,
  previous: readonly ValidationResult[],
) => readonly ValidationResult[];

type Check = (evaluation: EvaluationContext) => ValidationResult | undefined;

/** A check that cannot be compiled or evaluated is reported and passes, so that it never locks a form. */
export function compileChecks(rules: readonly Json[], context: CompileContext, path: string): Checks {
  const checks = rules.flatMap((rule, index) => {
    try {
      return compileCheck(isObject(rule) ? rule : {}, context, `${path}/${index}`);
    } catch (thrown) {
      context.report(thrown, `${path}/${index}`);
      return [];
    }
  });
  return (evaluation, previous) => {
    evaluation.canReadSecrets = true;
    const failures: ValidationResult[] = [];
    for (const check of checks) {
      const result = check(evaluation);
      if (result) failures.push(result);
    }
    evaluation.canReadSecrets = false;
    return deepEqual(failures, previous) ? previous : failures;
  };
}

function compileCheck({ message, ...rule }: JsonObject, context: CompileContext, path: string): Check {
  const expression = asExpression(rule.condition ?? rule);
  if (!expression && typeof rule.condition !== 'boolean') throw createValidationError(INVALID_CHECK_MESSAGE);
  if (expression && expression !== rule.condition) throwIfStrict(context, INVALID_CHECK_MESSAGE);
  const condition = expression
    ? compileExpression(expression, context, path)
    : createConstantResolver(rule.condition);
  const isCall = expression && '@call' in expression;

  return (evaluation) => {
    let outcome: unknown;
    try {
      outcome = condition(evaluation);
    } catch (thrown) {
      evaluation.recover(thrown, path);
      return undefined;
    }
    const result = isObject(outcome) && 'valid' in outcome ? outcome : { valid: Boolean(outcome) };
    if (result.valid === true) return undefined;
    const messages = isCall ? [message, result.message] : [result.message, message];
    return {
      valid: false,
      severity: result.severity === 'warning' || result.severity === 'info' ? result.severity : 'error',
      message: messages.find((text): text is string => typeof text === 'string' && text !== ''),
      ...(typeof result.code === 'string' && { code: result.code }),
    };
  };
}
