import { defineTool } from 'use-a2ui';
import { toolSchemas } from '../tool-schemas';

export const tools = {
  set_color_scheme: defineTool({
    ...toolSchemas.set_color_scheme,
    execute({ scheme }) {
      document.documentElement.style.colorScheme = scheme;
      return { scheme };
    },
  }),
  // Without `execute`, the call waits until the transcript passes the user's choice to `addToolOutput`.
  approve_payment: defineTool(toolSchemas.approve_payment),
};
