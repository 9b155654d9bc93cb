import {
  createA2uiStore,
  defineCatalog,
  implementCatalog,
  type A2uiAction,
  type A2uiError,
  type A2uiStore,
  type ClientMessage,
  type JsonObject,
} from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';
import { extendedCatalog } from 'use-a2ui/extended';
import type { A2uiVersion } from 'use-a2ui/server';
import { galleryCatalogs } from '../support/galleries';
import { readInput, type Input, type InputItem } from './read-input';

const TURN = 'playground';

export interface SessionOptions {
  text: string;
  /** The protocol version that a model reply is compiled to. */
  version: A2uiVersion;
  /** Unknown catalog ids to render with the basic components. */
  basicCatalogIds: readonly string[];
}

export type Problem = A2uiError & { line?: number };

export interface Progress {
  appliedCount: number;
  rejectedCount: number;
  isComplete: boolean;
  problems: readonly Problem[];
  /** What a transport would send for each action or function call, newest first. */
  requests: readonly { message: ClientMessage; metadata: JsonObject }[];
}

export interface Session extends Input {
  store: A2uiStore;
  getProgress(): Progress;
  subscribe(listener: () => void): () => void;
  /** Processes the next `count` items. The turn ends after the last one. */
  advance(count: number): void;
}

/** Creates a store that receives the messages in `text` as one turn, and records the results. */
export function createSession({ text, version, basicCatalogIds }: SessionOptions): Session {
  const { format, items } = readInput(text, version);
  const listeners = new Set<() => void>();
  let progress: Progress = {
    appliedCount: 0,
    rejectedCount: 0,
    isComplete: false,
    problems: [],
    requests: [],
  };
  /** The problems reported during `advance`, which publishes them together. */
  let pendingProblems: Problem[] | undefined;
  let lastAction: A2uiAction | undefined;

  function updateProgress(change: Partial<Progress>): void {
    progress = { ...progress, ...change };
    for (const listener of listeners) listener();
  }

  const store: A2uiStore = createA2uiStore({
    catalogs: [
      ...galleryCatalogs,
      extendedCatalog,
      ...basicCatalogIds.map((id) =>
        implementCatalog(defineCatalog({ id, extends: basicDefinition }), basicComponents),
      ),
    ],
    onAction: (action) => void (lastAction = action),
    onSend(message) {
      if ('error' in message) return;
      const metadata = store.getMetadata({ action: lastAction });
      lastAction = undefined;
      updateProgress({ requests: [{ message, metadata }, ...progress.requests] });
    },
    onError(error) {
      if (pendingProblems) pendingProblems.push(error);
      else updateProgress({ problems: [...progress.problems, error] });
    },
  });

  /** An item is rejected if it reports an error and changes nothing. */
  function processItem(item: InputItem): { isRejected: boolean; problems: Problem[] } {
    const previousState = store.getState();
    const reported: Problem[] = (pendingProblems = []);
    if ('error' in item) reported.push(item.error);
    else store.process([item.message], { turn: TURN });
    return {
      isRejected: store.getState() === previousState && reported.some(({ severity }) => severity === 'error'),
      problems: reported.map((problem) => ({ line: item.line, ...problem })),
    };
  }

  function advance(count: number): void {
    const start = progress.appliedCount + progress.rejectedCount;
    const results = items.slice(start, start + count).map(processItem);
    const isComplete = start + results.length === items.length;
    const findings: Problem[] = (pendingProblems = []);
    if (isComplete) store.endTurn();
    pendingProblems = undefined;
    const rejectedCount = results.filter(({ isRejected }) => isRejected).length;
    updateProgress({
      appliedCount: progress.appliedCount + results.length - rejectedCount,
      rejectedCount: progress.rejectedCount + rejectedCount,
      isComplete,
      problems: [...progress.problems, ...results.flatMap(({ problems }) => problems), ...findings],
    });
  }

  return {
    store,
    format,
    items,
    advance,
    getProgress: () => progress,
    subscribe(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}
