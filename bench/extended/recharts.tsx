import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { createPropsSubject } from './props-subject';
import { CHART_SIZE, exposeChart, type Point } from './workloads';

const dateFormat = new Intl.DateTimeFormat('en-US', { month: 'short', day: 'numeric', timeZone: 'UTC' });
const getTime = ({ time }: Point): number => Date.parse(time);
const X_DOMAIN = ['dataMin', 'dataMax'];

// Recharts at its fastest: a numeric axis with few ticks, no dots and no animation.
exposeChart(
  createPropsSubject<Point>((data) => (
    <LineChart {...CHART_SIZE} data={data}>
      <CartesianGrid vertical={false} />
      <XAxis dataKey={getTime} type="number" domain={X_DOMAIN} tickFormatter={dateFormat.format} />
      <YAxis />
      <Tooltip />
      <Line dataKey="value" dot={false} isAnimationActive={false} />
    </LineChart>
  )),
);
