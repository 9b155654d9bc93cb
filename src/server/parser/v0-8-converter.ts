import { ProtocolError, type A2uiError } from '../../protocol/errors';
import {
  isArray,
  isObject,
  mapValues,
  stringifyValue,
  type Json,
  type JsonObject,
} from '../../protocol/json';
import type { Limits } from '../../protocol/limits';
import type { Message } from '../../protocol/messages';
import { parseMessage } from '../../protocol/parse';
import { formatPointer } from '../../protocol/pointer';
import { SURFACE_ID_PLACEHOLDER } from '../options';
import type { MessageSink, WriteOptions } from './message-sink';

export const V08_KINDS = ['beginRendering', 'surfaceUpdate', 'dataModelUpdate'];

const ID_KEY = /^(id|child|children|componentId|trigger|content)$/;

/** Swaps the ids `rootId` and `root` in a component, because later versions cannot name another root. */
function renameRoot(value: Json | undefined, rootId: string, key = ''): Json | undefined {
  if (isArray(value)) return value.map((item) => renameRoot(item, rootId, key)!);
  if (isObject(value))
    return key === 'action' ? value : mapValues(value, (member, name) => renameRoot(member, rootId, name));
  if (!ID_KEY.test(key)) return value;
  return value === rootId ? 'root' : value === 'root' ? rootId : value;
}

/** Converts v0.8 messages to later ones. As in v0.8, a surface's updates wait for its `beginRendering`. */
export class V08Converter {
  readonly #pending = new Map<string, [Message, WriteOptions][]>();
  /** The root id of each surface whose `beginRendering` has arrived. */
  readonly #rootIds = new Map<string, string>();

  constructor(
    private readonly limits: Limits,
    private readonly sink: MessageSink,
  ) {}

  /** Throws a `ProtocolError` if the message is invalid. */
  convert(kind: string, body: JsonObject, options: WriteOptions): true {
    const surfaceId = stringifyValue(body.surfaceId) || SURFACE_ID_PLACEHOLDER;
    const onWarning = ({ code, message, ...details }: A2uiError): void =>
      this.sink.reportError(new ProtocolError(code, message, details), surfaceId);
    for (const message of parseMessage({ [kind]: { ...body, surfaceId } }, this.limits, { onWarning })) {
      if (this.#rootIds.has(surfaceId)) this.#writeUpdate(message, options);
      else if (message.type === 'createSurface') {
        this.#rootIds.set(surfaceId, message.root!);
        this.sink.writeMessage({ createSurface: { surfaceId, theme: message.theme } });
        this.#flushSurface(surfaceId);
      } else {
        if (!this.#pending.has(surfaceId)) this.#pending.set(surfaceId, []);
        this.#pending.get(surfaceId)!.push([message, options]);
      }
    }
    return true;
  }

  forgetSurface(surfaceName: Json | undefined): void {
    this.#pending.delete(stringifyValue(surfaceName));
    this.#rootIds.delete(stringifyValue(surfaceName));
  }

  /** Writes the updates of surfaces that had no `beginRendering` in this reply. */
  flush(): void {
    for (const surfaceId of this.#pending.keys()) this.#flushSurface(surfaceId);
  }

  #flushSurface(surfaceId: string): void {
    for (const [message, options] of this.#pending.get(surfaceId) ?? []) this.#writeUpdate(message, options);
    this.#pending.delete(surfaceId);
  }

  #writeUpdate(message: Message, options: WriteOptions): void {
    const { surfaceId = '' } = message;
    if (message.type === 'updateComponents') {
      const rootId = this.#rootIds.get(surfaceId) ?? 'root';
      const components = renameRoot(message.components, rootId);
      this.sink.writeMessage({ updateComponents: { surfaceId, components } }, { ...options, syntax: '1.0' });
    } else if (message.type === 'updateDataModel') {
      const { path, value, merge } = message;
      const writes =
        merge && isObject(value) && !this.sink.isDataEmpty(surfaceId, path)
          ? Object.entries(value).map(([key, member]) => ({
              path: formatPointer([...path, key]),
              value: member,
            }))
          : [{ path: formatPointer(path), value }];
      for (const write of writes) this.sink.writeMessage({ updateDataModel: { surfaceId, ...write } });
    }
  }
}
