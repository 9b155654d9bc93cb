'use client';

export { A2uiDevtools, type A2uiDevtoolsProps } from './devtools';
