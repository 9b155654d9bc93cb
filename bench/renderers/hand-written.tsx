import { exposeBenchmark } from '../page';

// With no renderer, each step renders its own hand-written element.
exposeBenchmark(undefined);
