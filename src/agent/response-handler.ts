import type { ResponseHandler } from '../store/store';
import { getOwnedSurfaceIds, hashTransportId } from './conversation';
import { ResponseWriter } from './response-writer';
import type { Session } from './session';

/** Handles the requests that catalog functions make outside a turn. A response is applied like a server push. */
export function createResponseHandler(session: Session): ResponseHandler {
  return {
    getMetadata: (id) =>
      session.store.api.getMetadata({
        surfaceIds: getOwnedSurfaceIds(session.conversation, hashTransportId({ id })),
      }),
    process: (messages, id) =>
      session.update(() => {
        const writer = new ResponseWriter(session, { id });
        writer.applyEvent({ type: 'a2ui', messages });
        writer.finish(true);
      }),
  };
}
