export const getMedian = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1]!;

export const getGeometricMean = (values: number[]): number =>
  Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);

export const formatNumber = (value: number): string => value.toFixed(value < 100 ? 1 : 0);

/** Prints a Markdown table. */
export function printTable(title: string, [header = [], ...rows]: (string | number)[][]): void {
  const lines = [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n${title}\n\n${lines.join('\n')}`);
}
