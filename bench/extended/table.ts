import { createA2uiSubject } from './a2ui-subject';
import { exposeTable, PAGE_SIZE } from './workloads';

exposeTable(
  createA2uiSubject({
    component: 'Table',
    rows: { path: '/items' },
    pageSize: PAGE_SIZE,
    columns: [
      'customer',
      { key: 'date', format: 'date' },
      'quantity',
      { key: 'total', format: 'currency', currency: 'USD' },
    ],
  }),
);
