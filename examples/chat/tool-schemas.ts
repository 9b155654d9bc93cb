import { z } from 'zod';

/** The frontend tools. The page implements them, and the Genkit server declares them to its model. */
export const toolSchemas = {
  set_color_scheme: {
    description: 'Switches the page to light or dark mode.',
    inputSchema: z.object({ scheme: z.enum(['light', 'dark']) }),
  },
  approve_payment: {
    description: 'Asks the user to approve a payment. Returns { approved: boolean }.',
    inputSchema: z.object({ amount: z.number(), purpose: z.string() }),
  },
};
