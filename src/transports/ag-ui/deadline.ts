/** Settles as `promise` does, or resolves to undefined at `deadline`, which is a `Date.now()` value or `Infinity`. */
export function raceDeadline<T>(promise: Promise<T>, deadline: number): Promise<T | undefined> {
  if (deadline === Infinity) return promise;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => resolve(undefined), deadline - Date.now());
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
