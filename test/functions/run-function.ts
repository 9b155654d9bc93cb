import { basicFunctions } from '../../src/catalog/basic/functions';
import type { FunctionContext } from '../../src/catalog/define';

/** Runs a basic function on arguments that are already resolved. */
export function runFunction(
  name: keyof typeof basicFunctions,
  args: object,
  context?: Partial<FunctionContext>,
): any {
  return basicFunctions[name].run!(
    args as any,
    { locale: 'en-US', spend() {}, ...context } as FunctionContext,
  );
}
