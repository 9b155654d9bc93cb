import { createContext, useContext, useMemo, type ReactElement, type ReactNode } from 'react';

const DEFAULT_STRINGS = {
  open: 'Open',
  close: 'Close',
  filter: 'Filter options',
  noMatches: 'No matches',
  /** The accessible name of a field without a label. */
  unlabelled: 'Value',
  invalid: 'Check this value.',
  invalidNumber: (example: string): string => `Enter a number, such as ${example}.`,
  invalidDate: 'Enter a complete, valid date.',
  invalidTime: 'Enter a complete, valid time.',
  invalidDateTime: 'Enter a complete, valid date and time.',
  outOfRange: 'This is outside the allowed range.',
  /** Follows `outOfRange`. At least one of the formatted bounds is defined. */
  allowedRange: (min: string | undefined, max: string | undefined): string =>
    min && max
      ? `Enter a value from ${min} to ${max}.`
      : min
        ? `The minimum is ${min}.`
        : `The maximum is ${max}.`,
  loadImage: 'Load image',
  loadVideo: 'Load video',
  loadAudio: 'Load audio',
  loadAll: 'Load all',
  unavailable: 'Could not load',
  pending: 'Loading…',
  building: 'Building…',
  retrying: 'Trying again…',
  failed: 'This could not be shown.',
  retry: 'Try again',
  /** The accessible name of a Button that contains only this icon. */
  icon: (name: string): string => name.replace(/[_-]|(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase(),
};

/** The built-in strings of the basic components. */
export type BasicStrings = typeof DEFAULT_STRINGS;

const StringsContext = createContext(DEFAULT_STRINGS);

/** Returns the built-in strings, as translated by the nearest `BasicStringsProvider`. */
export const useBasicStrings = (): BasicStrings => useContext(StringsContext);

/** Translates the built-in strings. Omitted strings are inherited. */
export function BasicStringsProvider({
  strings,
  children,
}: {
  strings: Partial<BasicStrings>;
  children?: ReactNode;
}): ReactElement {
  const inherited = useBasicStrings();
  const merged = useMemo(() => ({ ...inherited, ...strings }), [inherited, strings]);
  return <StringsContext.Provider value={merged}>{children}</StringsContext.Provider>;
}
