import { maskError } from '../store/secrets/mask-error';
import { ResponseWriter } from './response-writer';
import type { Session } from './session';
import type { Transport, Turn } from './transport';

/** A turn whose response is being received. */
export class ActiveTurn {
  isActive = true;
  readonly writer: ResponseWriter;
  /** Undefined if another client started the turn. */
  request: Turn | undefined;
  /** Stops reading the response. Undefined if it arrives on the connection. */
  closeStream: ((appliesReceived: boolean) => void) | undefined;

  constructor(
    private readonly session: Session,
    readonly transport: Transport,
    id: string,
    actionSurfaceId: string | undefined,
    private readonly onFinish: (isComplete: boolean, error?: Error) => void,
  ) {
    this.writer = new ResponseWriter(session, transport, id, actionSurfaceId);
  }

  /** Ends the turn, once. If it is not complete and has no `error`, it was stopped. */
  finish(isComplete: boolean, error?: Error): void {
    if (!this.isActive) return;
    this.isActive = false;
    // A server's error may quote the request.
    this.onFinish(isComplete, error && maskError(error, this.session.store.secrets.matcher));
  }
}
