/** One prepared run of a case. Only `run` is timed. */
export interface CaseRun {
  /** The size of the input, or 0 if the case has none to report. */
  bytes: number;
  run(): unknown;
  /** Returns whether the result is correct. */
  check(): boolean;
}

export interface BenchmarkCase {
  baseSize: number;
  /** The larger size as a multiple of `baseSize`. The default is 10. */
  factor?: number;
  /** What the size counts. */
  unit: string;
  prepare(size: number): CaseRun | Promise<CaseRun>;
}

export const createArray = <T>(length: number, createItem: (index: number) => T): T[] =>
  Array.from({ length }, (_, index) => createItem(index));

export const countOccurrences = (text: string, part: string): number => text.split(part).length - 1;
