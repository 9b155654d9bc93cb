import { A2UIProvider, A2UIRenderer, useA2UIActions } from '@copilotkit/a2ui-renderer';
import { memo, useEffect, useLayoutEffect, useState } from 'react';
import { exposeBenchmark } from '../page';

type Message = Record<string, { surfaceId: string }>;

exposeBenchmark({
  catalogId: 'https://a2ui.org/specification/v0_9/basic_catalog.json',
  start() {
    const feeds = new Map<string, (messages: Message[]) => void>();
    let add: (first: Message[]) => void;

    function Feed({ id, first }: { id: string; first: Message[] }) {
      const { processMessages } = useA2UIActions();
      useLayoutEffect(() => {
        feeds.set(id, processMessages);
        processMessages(first);
      }, [id, first, processMessages]);
      return null;
    }

    // A provider for each surface, as in CopilotKit's own chat: a shared one re-renders every surface.
    const Surface = memo(function Surface({ first }: { first: Message[] }) {
      const id = first[0]!.createSurface!.surfaceId;
      return (
        <A2UIProvider>
          <Feed id={id} first={first} />
          <A2UIRenderer surfaceId={id} />
        </A2UIProvider>
      );
    });

    function Surfaces() {
      const [surfaces, setSurfaces] = useState<Message[][]>([]);
      useEffect(() => void (add = (first) => setSurfaces((known) => [...known, first])), []);
      return surfaces.map((first, index) => <Surface key={index} first={first} />);
    }

    return {
      element: <Surfaces />,
      send(batch) {
        const messages = batch as Message[];
        const { version: _version, ...body } = messages[0]!;
        (feeds.get(Object.values(body)[0]!.surfaceId) ?? add)(messages);
      },
    };
  },
});
