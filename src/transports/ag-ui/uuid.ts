/** Some servers accept only UUIDs as ids, and `crypto.randomUUID` is missing on pages served over plain HTTP. */
export function createUuid(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(36));
  return 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, (_, index: number) =>
    (bytes[index]! % 16).toString(16),
  );
}
