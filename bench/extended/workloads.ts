export interface Order {
  id: number;
  customer: string;
  date: string;
  quantity: number;
  total: number;
}

export interface Point {
  time: string;
  value: number;
}

/** One library's implementation of the workloads. `mount` returns a function that unmounts. */
export interface Subject<TItem> {
  mount(container: HTMLElement, items: TItem[]): () => void;
  /** Sets one field of the item at `index`. */
  update(index: number, key: keyof TItem & string, value: number): void;
}

/** `isDone` checks, after the timing, that the page shows the step's result. */
export interface Step {
  name: string;
  run(): void;
  isDone(): boolean;
}

declare global {
  /** Unmounts the previous round, creates new data and returns the names of the steps. */
  function prepareRound(): string[];
  /** Runs a step between the performance marks `step-start` and `step-end`. It ends when the page is idle. */
  function runStep(index: number): Promise<void>;
}

export const PAGE_SIZE = 25;
export const CHART_SIZE = { width: 800, height: 240 };

const NAMES = ['Northwind', 'Contoso', 'Fabrikam', 'Tailspin', 'Litware', 'Adatum', 'Proseware'];

/** Scatters consecutive indexes, so that no column starts out sorted. */
const scatterIndex = (index: number): number => (index * 7919) % 10_007;

const createOrders = (): Order[] =>
  Array.from({ length: 10_000 }, (_, id) => ({
    id,
    customer: `${NAMES[id % NAMES.length]} ${scatterIndex(id)}`,
    date: new Date(Date.UTC(2026, 0, 1 + (scatterIndex(id) % 365))).toISOString().slice(0, 10),
    quantity: scatterIndex(id) % 40,
    total: scatterIndex(id + 1) / 4,
  }));

const createPoints = (): Point[] =>
  Array.from({ length: 5000 }, (_, index) => ({
    time: new Date(Date.UTC(2026, 0, 1, index)).toISOString(),
    value: 500 + Math.round(300 * Math.sin(index / 200)) + (scatterIndex(index) % 100),
  }));

const waitForIdle = (): Promise<unknown> =>
  new Promise((resolve) =>
    requestAnimationFrame(() => requestAnimationFrame(() => requestIdleCallback(resolve))),
  );

function exposeSteps<TItem>(
  subject: Subject<TItem>,
  createItems: () => TItem[],
  isMounted: () => boolean,
  laterSteps: Step[],
): void {
  const container = document.body.appendChild(document.createElement('main'));
  container.style.width = `${CHART_SIZE.width}px`;
  let unmount: (() => void) | undefined;
  let steps: Step[] = [];
  // The browser loads its locale data once for each page. The peers' module-level formatters trigger that too.
  new Intl.DateTimeFormat('en-US').format(0);

  globalThis.prepareRound = () => {
    unmount?.();
    const items: TItem[] = JSON.parse(JSON.stringify(createItems()));
    steps = [
      { name: 'Mount', run: () => void (unmount = subject.mount(container, items)), isDone: isMounted },
      ...laterSteps,
    ];
    return steps.map(({ name }) => name);
  };

  globalThis.runStep = async (index) => {
    const { name, run, isDone } = steps[index]!;
    await waitForIdle();
    performance.mark('step-start');
    await new Promise((resolve) => setTimeout(() => resolve(run())));
    await waitForIdle();
    performance.mark('step-end');
    if (!isDone()) throw new Error(`The page does not show the result of the step "${name}".`);
  };
}

export function exposeTable(subject: Subject<Order>): void {
  const showsFirst = (text: string) => (): boolean =>
    document.querySelector('tbody tr')!.textContent.includes(text);
  const clickHeader = (index: number) => (): void =>
    document.querySelectorAll<HTMLElement>('thead button')[index]!.click();
  exposeSteps(subject, createOrders, showsFirst('Northwind 0'), [
    { name: 'Update a cell', run: () => subject.update(0, 'total', 4321), isDone: showsFirst('$4,321.00') },
    { name: 'Sort by text', run: clickHeader(0), isDone: showsFirst('Adatum') },
    { name: 'Sort by date', run: clickHeader(1), isDone: showsFirst('Jan 1, 2026') },
    { name: 'Sort by number', run: clickHeader(3), isDone: showsFirst('$0.') },
    {
      name: 'Update a sorted cell',
      run: () => subject.update(5000, 'total', -1),
      isDone: showsFirst('-$1.00'),
    },
  ]);
}

export function exposeChart(subject: Subject<Point>): void {
  const hasLine = (): boolean =>
    [...document.querySelectorAll('path')].some((path) => path.getAttribute('d')!.split('L').length === 5000);
  exposeSteps(subject, createPoints, hasLine, [
    {
      name: 'Update a point',
      run: () => subject.update(2500, 'value', 2000),
      isDone: () => /2,?000/.test(document.body.textContent),
    },
  ]);
}
