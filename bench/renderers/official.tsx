import { A2uiSurface } from '@a2ui/react';
import { MessageProcessor } from '@a2ui/web_core';
import type { A2uiMessage } from '@a2ui/web_core/v0_9';
import { basicCatalog } from '@a2ui/web_core/v0_9/basic_catalog';
import { memo, useEffect, useState } from 'react';
import { exposeBenchmark } from '../page';

const Surface = memo(A2uiSurface);

exposeBenchmark({
  catalogId: basicCatalog.id,
  start() {
    const processor = new MessageProcessor([basicCatalog]);
    const getSurfaces = () => [...processor.model.surfacesMap.values()];
    function Surfaces() {
      const [surfaces, setSurfaces] = useState(getSurfaces);
      useEffect(() => processor.onSurfaceCreated(() => setSurfaces(getSurfaces)).unsubscribe, []);
      return surfaces.map((surface) => <Surface key={surface.id} surface={surface} />);
    }
    return {
      element: <Surfaces />,
      send: (messages) => processor.processMessages(messages as A2uiMessage[]),
    };
  },
});
