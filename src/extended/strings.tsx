import { createContext, useContext, useMemo, type ReactElement, type ReactNode } from 'react';

/** Numbers arrive formatted for the surface's locale. */
const DEFAULT_STRINGS = {
  table: 'Table',
  chart: 'Chart',
  noData: 'No data',
  noMatches: 'No matches',
  filterRows: 'Filter rows',
  selectPage: 'Select all rows on this page',
  selection: 'Selection',
  actions: 'Actions',
  previousPage: 'Previous page',
  nextPage: 'Next page',
  yes: 'Yes',
  no: 'No',
  otherSlices: 'Other',
  total: 'Total',
  dataPoint: 'Data point',
  progress: 'Progress',
  submit: 'Submit',
  chooseFile: 'Choose a file or drop it here',
  chooseFiles: 'Choose files or drop them here',
  uploading: 'Attaching…',
  uploadPending: 'Wait until the files are attached.',
  selectRow: (rowName: string): string => `Select ${rowName}`,
  selectedCount: (count: string): string => `${count} selected`,
  pageRange: (first: string, last: string, total: string): string => `${first}–${last} of ${total}`,
  remove: (name: string): string => `Remove ${name}`,
  fileTooLarge: (filename: string, limit: string): string =>
    `${filename} was not attached: the size limit is ${limit}.`,
  fileTypeRejected: (filename: string): string => `${filename} was not attached: its type is not accepted.`,
  singleFileOnly: (filename: string): string => `${filename} was not attached: only one file is accepted.`,
  uploadFailed: (filename: string): string => `${filename} could not be attached. Try again.`,
};

/** The built-in text of the extended components. */
export type ExtendedStrings = typeof DEFAULT_STRINGS;

const StringsContext = createContext(DEFAULT_STRINGS);

export const useExtendedStrings = (): ExtendedStrings => useContext(StringsContext);

/** Translates the built-in text. Omitted keys keep the value of the outer provider, or the English default. */
export function ExtendedStringsProvider({
  strings,
  children,
}: {
  strings: Partial<ExtendedStrings>;
  children?: ReactNode;
}): ReactElement {
  const outerStrings = useExtendedStrings();
  const mergedStrings = useMemo(() => ({ ...outerStrings, ...strings }), [outerStrings, strings]);
  return <StringsContext.Provider value={mergedStrings}>{children}</StringsContext.Provider>;
}
