import { createA2uiSubject } from './a2ui-subject';
import { exposeChart } from './workloads';

exposeChart(
  createA2uiSubject({
    component: 'Chart',
    type: 'line',
    data: { path: '/items' },
    xKey: 'time',
    series: ['value'],
  }),
);
