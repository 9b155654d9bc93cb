import { basicComponents } from '../basic/index';
import { extendedDefinition } from '../core';
import { implementCatalog, type A2uiComponents } from '../index';
import { Chart } from './chart/chart';
import { Accordion } from './components/accordion';
import { Alert } from './components/alert';
import { Badge, Metric, Progress } from './components/display';
import { FileInput } from './inputs/file-input';
import { Form } from './inputs/form';
import { NumberInput } from './inputs/number-input';
import { Select } from './inputs/select';
import { Table } from './table/table';

/** The basic and the extended components. Spread them into `implementCatalog` to add or replace some. */
// prettier-ignore
export const extendedComponents: A2uiComponents<typeof extendedDefinition> = {
  ...basicComponents,
  Table, Chart, Metric, Badge, Progress, Alert, Accordion, Form, Select, NumberInput, FileInput,
};

/** The extended catalog, ready to render. It needs `use-a2ui/basic.css` and `use-a2ui/extended.css`. */
export const extendedCatalog = implementCatalog(extendedDefinition, extendedComponents);
