import type { BasicStrings } from '../strings';

/** Returns the message for a value outside `min` and `max`, at least one of which is defined. */
export function formatRangeError<TBound>(
  strings: BasicStrings,
  bounds: [min: TBound | undefined, max: TBound | undefined],
  formatBound: (bound: TBound) => string,
): string {
  const [min, max] = bounds.map((bound) => (bound === undefined ? undefined : formatBound(bound)));
  return `${strings.outOfRange} ${strings.allowedRange(min, max)}`;
}
