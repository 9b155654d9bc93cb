import { createContext } from 'react';

/** True inside a Button, where HTML allows neither block elements nor interactive content. */
export const InsideButtonContext = createContext(false);

/** True inside the trigger of a Modal. */
export const InsideTriggerContext = createContext(false);
