'use client';

export { extendedCatalog, extendedComponents } from './catalog';
export { Chart } from './chart/chart';
export { Accordion } from './components/accordion';
export { Alert } from './components/alert';
export { Badge, Metric, Progress } from './components/display';
export { FileInput } from './inputs/file-input';
export { FileUploadProvider, type FileUploadOptions } from './inputs/file-upload';
export { Form } from './inputs/form';
export { NumberInput } from './inputs/number-input';
export { Select } from './inputs/select';
export { ExtendedStringsProvider, type ExtendedStrings } from './strings';
export { Table } from './table/table';
