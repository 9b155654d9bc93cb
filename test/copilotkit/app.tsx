import { CopilotChat, CopilotKitProvider } from '@copilotkit/react-core/v2';
import { StrictMode, useState } from 'react';
import { useA2uiData } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { CopilotA2ui, copilotA2uiProps, useCopilotA2uiStore } from 'use-a2ui/copilotkit';

function Note({ store }) {
  return <output aria-label="Outside">{String(useA2uiData('s', '/note', { store })[0] ?? '')}</output>;
}

function Outside() {
  const store = useCopilotA2uiStore();
  return store && <Note store={store} />;
}

/** An application with CopilotKit's own chat, a button that swaps between two threads, and a reader of the store. */
export function App({
  runtimeUrl = '/api/copilotkit',
  threadId = undefined as string | undefined,
  children = null as any,
  ...options
}) {
  const [swapped, setSwapped] = useState(false);
  return (
    <StrictMode>
      <CopilotKitProvider runtimeUrl={runtimeUrl} enableInspector={false} {...copilotA2uiProps}>
        <CopilotA2ui catalogs={[basicCatalog]} {...options}>
          <button onClick={() => setSwapped(!swapped)}>Swap</button>
          <Outside />
          {children}
          <CopilotChat threadId={swapped ? `${threadId}-other` : threadId} />
        </CopilotA2ui>
      </CopilotKitProvider>
    </StrictMode>
  );
}
