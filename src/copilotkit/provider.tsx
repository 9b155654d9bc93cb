import { useAgentContext, useCopilotKit, type CopilotKitProviderProps } from '@copilotkit/react-core/v2';
import { useEffect, useLayoutEffect, useMemo, useState, type ReactNode } from 'react';
import { useCatalogSelector } from '../react/use-catalog-selector';
import { getCatalogContext } from '../transports/ag-ui/catalog-context';
import { Activity } from './activity';
import { ChatContext, type Appearance } from './context';
import { ChatRuns } from './runs';
import { ChatThreads, type ThreadOptions } from './threads';

/** Spread these on `<CopilotKitProvider>`: they replace the built-in A2UI renderer and its catalog. */
export const copilotA2uiProps: Required<
  Pick<CopilotKitProviderProps, 'renderActivityMessages' | 'a2ui' | 'properties'>
> = {
  renderActivityMessages: [
    {
      activityType: 'a2ui-surface',
      // The store validates each operation, whereas an error here would discard the entire activity.
      content: { '~standard': { version: 1, vendor: 'use-a2ui', validate: (value) => ({ value }) } },
      render: Activity,
    },
  ],
  a2ui: { includeSchema: false },
  properties: { a2uiCatalogAvailable: true },
};

/** The props of `<CopilotA2ui>`: a store's options, `beforeAction`, and how surfaces look in the chat. */
export interface CopilotA2uiProps extends ThreadOptions, Appearance {
  children?: ReactNode;
}

/** Renders the A2UI of the CopilotKit chats inside it with `catalogs`, and sends their actions to the agent. */
export function CopilotA2ui({
  children,
  renderStatus,
  renderSurface,
  ...options
}: CopilotA2uiProps): ReactNode {
  const { copilotkit } = useCopilotKit();
  const [runs] = useState(() => new ChatRuns(copilotkit));
  const [threads] = useState(() => new ChatThreads(options, runs));
  useAgentContext(getCatalogContext(options.catalogs));
  const selectCatalogs = useCatalogSelector();
  useEffect(() => threads.configure({ ...options, catalogs: selectCatalogs(options.catalogs) }));

  // The chat connects in a passive effect, which would run before this component's.
  useLayoutEffect(() => {
    const unsubscribe = runs.subscribe((agent) => threads.follow(agent));
    return () => {
      unsubscribe();
      threads.unfollowAll();
    };
  }, [runs, threads]);

  const context = useMemo(
    () => ({ threads, renderStatus, renderSurface }),
    [threads, renderStatus, renderSurface],
  );
  return <ChatContext.Provider value={context}>{children}</ChatContext.Provider>;
}
