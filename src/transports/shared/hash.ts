/** Adds `text` to a 32-bit FNV-1a `hash`. Hashing a string in chunks gives the same result as hashing it at once. */
export function hashString(text: string, hash = 0): number {
  for (let index = 0; index < text.length; index++)
    hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash;
}
