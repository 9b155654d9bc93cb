import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import 'use-a2ui/basic.css';
import 'use-a2ui/extended.css';
import { z } from 'zod';
import './layout.css';
import './chat.css';

// Otherwise zod tries `eval`, which the page's Content Security Policy reports. The tools and the MCP client create
// schemas when they are imported, so they load after this.
z.config({ jitless: true });
const [{ App }, { createThreadId }] = await Promise.all([import('./app'), import('./backends')]);

if (!location.hash) location.replace(`#${createThreadId('AG-UI')}`);

createRoot(document.getElementById('root')!).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
