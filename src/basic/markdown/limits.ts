const MAX_LENGTH = 50_000;
const MAX_LINE_COUNT = 2_500;
const MAX_LINE_LENGTH = 10_000;
const MAX_TABLE_CELL_COUNT = 20_000;
/** Matches a line with 17 nested containers, 200 consecutive spaces, or a 200-character code fence header. */
const EXCESSIVE_LINE = /^(?:[ \t]*(?:>|[-+*][ \t]|\d+[.)][ \t])){17}|[ \t]{200}|^[ \t>]*(?:```|~~~).{200}/;

/** Counters for the complete lines of a text, which end at `offset`. */
export interface TextMetrics {
  offset: number;
  lineCount: number;
  columnCount: number;
  cellCount: number;
}

const EMPTY_METRICS: TextMetrics = { offset: 0, lineCount: 0, columnCount: 0, cellCount: 0 };

/** Returns `undefined` if `text` exceeds a limit. Pass the metrics of a prefix to scan only the remaining lines. */
export function measureText(text: string, prefixMetrics = EMPTY_METRICS): TextMetrics | undefined {
  if (text.length > MAX_LENGTH) return undefined;
  let metrics = prefixMetrics;
  let next = prefixMetrics;
  for (const line of text.slice(prefixMetrics.offset).split('\n')) {
    if (line.length > MAX_LINE_LENGTH || EXCESSIVE_LINE.test(line)) return undefined;
    // The result excludes the last line, which may still grow.
    metrics = next;
    const columnCount = line.trim() ? Math.max(metrics.columnCount, line.split('|').length - 1) : 0;
    next = {
      offset: metrics.offset + line.length + 1,
      lineCount: metrics.lineCount + 1,
      columnCount,
      cellCount: metrics.cellCount + columnCount,
    };
    if (next.lineCount > MAX_LINE_COUNT || next.cellCount > MAX_TABLE_CELL_COUNT) return undefined;
  }
  return metrics;
}
