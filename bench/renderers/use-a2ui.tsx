import { A2uiSurface, createA2uiStore, useA2uiSurfaceIds } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import 'use-a2ui/basic.css';
import { exposeBenchmark } from '../page';

exposeBenchmark({
  catalogId: basicCatalog.id,
  start() {
    const store = createA2uiStore({ catalogs: [basicCatalog] });
    function Surfaces() {
      return useA2uiSurfaceIds({ store }).map((id) => <A2uiSurface key={id} store={store} surfaceId={id} />);
    }
    return { element: <Surfaces />, send: store.process };
  },
});
