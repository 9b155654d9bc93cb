import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const multiply = (matrix: number[], vector: number[]) =>
  [0, 3, 6].map((row) => vector.reduce((sum, value, column) => sum + matrix[row + column] * value, 0));

const toLinearRgb = (hex: string) =>
  hex
    .match(/\w\w/g)!
    .map((pair) => parseInt(pair, 16) / 255)
    .map((value) => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));

const RGB_TO_LMS = [0.4122, 0.5363, 0.0514, 0.2119, 0.6807, 0.1074, 0.0883, 0.2817, 0.63];
const LMS_TO_OKLAB = [0.2105, 0.7936, -0.0041, 1.978, -2.4286, 0.4506, 0.0259, 0.7828, -0.8087];
const toOklab = (rgb: number[]) =>
  multiply(
    LMS_TO_OKLAB,
    multiply(
      RGB_TO_LMS,
      rgb.map((value) => Math.min(1, Math.max(0, value))),
    ).map(Math.cbrt),
  );

const stylesheet = readFileSync('src/extended/styles/tokens.css', 'utf8');
const palette = [...stylesheet.matchAll(/--a2ui-chart-\d: (#\w{6})/g)].map(([, hex]) => toLinearRgb(hex));

test.each(['#ffffff', '#1c1c1c'])('the eight series colors have a contrast of 3:1 on %s', (background) => {
  const getLuminance = ([red, green, blue]: number[]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  const ratios = palette.map((color) => getLuminance(color) / getLuminance(toLinearRgb(background)));
  expect(ratios.filter((ratio) => Math.max(ratio, 1 / ratio) >= 3)).toHaveLength(8);
});

// The simulation matrices of Machado, Oliveira and Fernandes at full severity.
test.each([
  ['protanopia', [0.1523, 1.0526, -0.2049, 0.1145, 0.7863, 0.0992, -0.0039, -0.0481, 1.052]],
  ['deuteranopia', [0.3673, 0.8606, -0.228, 0.2801, 0.6725, 0.0474, -0.0118, 0.0429, 0.9689]],
  ['tritanopia', [1.2555, -0.0767, -0.1788, -0.0784, 0.9308, 0.1476, 0.0047, 0.6914, 0.3039]],
])('every two series colors are at least 0.06 apart in Oklab with %s', (_name, matrix) => {
  const colors = palette.map((color) => toOklab(multiply(matrix, color)));
  const distances = colors.flatMap((first, index) =>
    colors.slice(0, index).map((second) => Math.hypot(...first.map((value, axis) => value - second[axis]))),
  );
  expect(distances.filter((distance) => distance >= 0.06)).toHaveLength(28);
});
