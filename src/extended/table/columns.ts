import type { ExtendedProps } from '../props';
import type { ExtendedStrings } from '../strings';
import type { FieldRule } from '../values/data-errors';
import { createDateFormatter, readDate, type Region } from '../values/dates';
import { createNumberFormatter, readDecimal, readNumber } from '../values/numbers';
import { convertKeyToLabel, createFieldGetter, isEmptyValue, stringifyField } from '../values/records';

export type ColumnProps = Exclude<ExtendedProps<'Table'>['columns'][number], string>;

/** The props of a column that determine how its values are read and formatted. */
export type ColumnOptions = Pick<ColumnProps, 'key'> &
  Partial<Omit<ColumnProps, 'cell'>> & { hasCell?: boolean };

interface ValueFormat {
  expected?: string;
  /** Returns the sort key of a non-empty value, or undefined if the value is invalid. */
  readValue(value: unknown): string | number | undefined;
  /** Returns undefined for a value that is displayed as written. */
  formatValue(value: unknown): string | undefined;
}

export interface Column extends FieldRule, ValueFormat {
  options: ColumnOptions;
  label: string;
  readValue: ValueFormat['readValue'];
  getText(row: unknown): string;
}

const BOOLEAN_WORDS = new Map([['true', 1], ['yes', 1], ['1', 1], ['false', 0], ['no', 0], ['0', 0]]); // prettier-ignore

const readBoolean = (value: unknown): number | undefined =>
  BOOLEAN_WORDS.get(stringifyField(value).toLowerCase());

function getFormatName({ format, currency, decimals }: ColumnOptions): ColumnOptions['format'] {
  return format ?? (currency ? 'currency' : decimals === undefined ? undefined : 'number');
}

function createValueFormat(options: ColumnOptions, region: Region, strings: ExtendedStrings): ValueFormat {
  const format = getFormatName(options);
  const formatBoolean = (value: unknown): string | undefined =>
    [strings.no, strings.yes][readBoolean(value) ?? -1];
  switch (format) {
    case 'text':
      return { readValue: stringifyField, formatValue: stringifyField };
    case 'boolean':
      return { expected: 'a boolean', readValue: readBoolean, formatValue: formatBoolean };
    case 'date':
    case 'dateTime': {
      const formatDate = createDateFormatter(region, format === 'dateTime' ? 'short' : undefined);
      return {
        expected: 'an ISO 8601 date',
        readValue: (value) => readDate(value)?.time,
        formatValue(value) {
          const date = readDate(value);
          return date && formatDate(date);
        },
      };
    }
    case undefined:
      // A number without a format gets no separators, because it may be a year or an id.
      return {
        readValue: (value) => readNumber(value) ?? stringifyField(value),
        formatValue: (value) => (typeof value === 'boolean' ? formatBoolean(value) : undefined),
      };
    default: {
      const formatNumber = createNumberFormatter(region.locale, options);
      return {
        expected: 'a number',
        readValue: readNumber,
        formatValue(value) {
          const number = readDecimal(value);
          return number === undefined ? undefined : formatNumber(number);
        },
      };
    }
  }
}

export function createColumn(
  options: ColumnOptions,
  index: number,
  region: Region,
  strings: ExtendedStrings,
): Column {
  const valueFormat = createValueFormat(options, region, strings);
  const getField = createFieldGetter(options.key);
  // Models also write a row as an array of its cells.
  const getValue = (row: unknown): unknown => {
    const value = getField(row);
    return value === undefined && Array.isArray(row) ? row[index] : value;
  };
  return {
    ...valueFormat,
    options,
    key: options.key,
    isOptional: options.hasCell,
    label: options.label ?? convertKeyToLabel(options.key),
    getValue,
    getText(row) {
      const value = getValue(row);
      return isEmptyValue(value) ? '' : (valueFormat.formatValue(value) ?? stringifyField(value));
    },
  };
}

export interface ColumnLayout {
  align: string;
  /** False for a column without values, such as one that only has a button as its cell. */
  isSortable: boolean;
}

/** Numbers align at the end. Without a format, the column's first value decides. */
export function getColumnLayout({ options, getValue }: Column, rows: readonly unknown[]): ColumnLayout {
  const firstValue = getValue(rows.find((row) => !isEmptyValue(getValue(row))));
  const format = getFormatName(options);
  const isNumeric = format
    ? ['number', 'currency', 'percent'].includes(format)
    : !options.hasCell && readNumber(firstValue) !== undefined;
  return { align: options.align ?? (isNumeric ? 'end' : 'start'), isSortable: firstValue !== undefined };
}
