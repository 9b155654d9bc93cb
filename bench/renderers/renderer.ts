import type { ReactElement } from 'react';

/** One library, set up as its documentation shows. */
export interface Renderer {
  catalogId: string;
  start(): { element: ReactElement; send(messages: object[]): void };
}
