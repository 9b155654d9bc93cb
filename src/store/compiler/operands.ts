import { prop } from '../../catalog/prop';
import type { Json } from '../../protocol/json';
import { isLimitError } from '../../protocol/limits';
import type { CompileContext, Resolver } from './types';

const OPERAND = prop.boolean();

/**
 * Compiles the arguments of `and` or `or` with three-valued logic. An operand that fails or is pending is unknown.
 * It fails the call only if no other operand equals `decisiveValue`, which settles the result on its own.
 */
export function compileOperands(
  rawOperands: readonly Json[],
  decisiveValue: boolean,
  context: CompileContext,
  path: string,
): Resolver {
  const operands = rawOperands.map((raw, index): Resolver => {
    try {
      return context.compileProp(OPERAND, raw, context, `${path}/${index}`);
    } catch (thrown) {
      context.report(thrown, path);
      return () => {
        throw thrown;
      };
    }
  });

  return (evaluation) => {
    const values: unknown[] = [];
    const failures: unknown[] = [];
    for (const operand of operands) {
      try {
        values.push(operand(evaluation));
      } catch (thrown) {
        if (isLimitError(thrown)) throw thrown;
        failures.push(thrown);
      }
    }
    if (failures.length && !values.includes(decisiveValue)) throw failures[0];
    for (const thrown of failures) if (!evaluation.isPending(thrown)) evaluation.report(thrown, path);
    return { values };
  };
}
