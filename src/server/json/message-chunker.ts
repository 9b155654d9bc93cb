import type { ProtocolError } from '../../protocol/errors';
import { isArray, isObject, type Json, type JsonObject } from '../../protocol/json';
import { formatPointer, parsePointer, type Path } from '../../protocol/pointer';
import { DataChunker } from '../parser/data-chunker';
import type { Frame } from './json-builder';
import type { JsonListener } from './json-reader';
import { MESSAGE_KINDS, REPLY_WRAPPER_KEYS } from '../parser/detect-format';
import type { MessageSink } from '../parser/message-sink';

/** The message that is being parsed, once its kind is known. */
interface OpenMessage {
  kind: string;
  body: JsonObject;
  /** The frames inside `body[key]`. */
  inner: readonly Frame[];
  key: string;
}

const isWrapper = (value: JsonObject): boolean => !('id' in value || 'component' in value);

/** Returns the number of frames around a message: 0, 1 for an array, or 2 for an array in a wrapper object. */
function getMessageDepth([outer, next]: readonly Frame[]): number {
  if (!outer || isArray(outer.value)) return outer ? 1 : 0;
  return REPLY_WRAPPER_KEYS.includes(outer.key) && isArray(next?.value) && isWrapper(outer.value) ? 2 : 0;
}

function findOpenMessage(stack: readonly Frame[]): OpenMessage | undefined {
  const depth = getMessageDepth(stack);
  const envelope = stack[depth];
  const body = stack[depth + 1];
  if (!envelope || !MESSAGE_KINDS.includes(envelope.key) || !isObject(body?.value)) return undefined;
  return { kind: envelope.key, body: body.value, key: body.key, inner: stack.slice(depth + 2) };
}

const serializeSettings = ({ sendDataModel, theme, metadata }: JsonObject): string =>
  JSON.stringify([sendDataModel, theme, metadata]);

/** Splits the JSON messages of a block into the smallest that can be rendered: one component, or one array item. */
export class MessageChunker implements JsonListener {
  /** For each message body, the number of components already sent. */
  readonly #sentComponentCounts = new WeakMap<object, number>();
  /** For each message body, the chunker of its `value`, or false if the value is sent in one write. */
  readonly #dataChunkers = new WeakMap<object, DataChunker | false>();
  /** For each `createSurface` that was sent before it was complete, its settings at that time. */
  readonly #sentSettings = new WeakMap<object, string>();

  constructor(private readonly sink: MessageSink) {}

  onValue(value: Json, stack: readonly Frame[]): void {
    const depth = getMessageDepth(stack);
    const envelope = stack[depth];
    if (!envelope) return this.#closeEnvelope(value, stack.length === 0);
    if (stack.length === depth + 1) {
      if (MESSAGE_KINDS.includes(envelope.key)) this.#closeBody(envelope.key, value);
      return;
    }
    const inner = stack.length - depth - 2;
    const key = stack[depth + 1]!.key;
    const message =
      ((key === 'components' && inner === 1) || (key === 'value' && inner > 0)) && findOpenMessage(stack);
    // Nothing can be sent until `surfaceId` is known.
    if (!message || !('surfaceId' in message.body)) return;
    if (key === 'value') this.#getDataChunker(message)?.addValue(message.inner, value);
    else if (isArray(message.inner[0]!.value)) this.#sendComponents(message, message.inner[0]!.value, value);
  }

  onSyntaxError(error: ProtocolError, stack: readonly Frame[]): Frame[] | undefined {
    const message = findOpenMessage(stack);
    const [list, component] = message?.key === 'components' ? message.inner : [];
    const components = list ? list.value : message?.body.components;
    if (message && isArray(components)) this.#sendComponents(message, components);
    else if (message?.key === 'value' && message.inner.length > 0)
      this.#getDataChunker(message)?.flushCompleteMembers(message.inner);
    this.sink.reportError(error, message?.body.surfaceId, (component?.value as JsonObject | undefined)?.id);
    return list && isArray(list.value) ? stack.slice(0, stack.indexOf(list) + 1) : undefined;
  }

  #send(kind: string, body: Json): void {
    this.sink.writeMessage({ [kind]: body });
  }

  #closeEnvelope(value: Json, isOutermost: boolean): void {
    if (!isObject(value)) return isOutermost ? undefined : void this.sink.writeMessage(value);
    if (MESSAGE_KINDS.some((kind) => kind in value)) return;
    if (isOutermost && isWrapper(value) && REPLY_WRAPPER_KEYS.some((key) => isArray(value[key]))) return;
    if ('component' in value) this.sink.writeMessage({ updateComponents: { components: [value] } });
    else this.sink.writeMessage('components' in value ? { updateComponents: value } : value);
  }

  #closeBody(kind: string, body: Json): void {
    if (!isObject(body)) return this.#send(kind, body);
    const { surfaceId, components, dataModel, path = '/', value } = body;
    const data = this.#dataChunkers.get(body);
    if (data && data.hasSent(value) && typeof path === 'string') {
      if (formatPointer(parsePointer(path)) === formatPointer(data.target)) return;
      // `path` came after `value`, which was already streamed to the root of the data model.
      this.#send(kind, { surfaceId, path: '/', value: {} });
    }
    const settings = this.#sentSettings.get(body);
    if (isArray(components) && (kind !== 'createSurface' || settings === serializeSettings(body))) {
      this.#sendComponents({ kind, body }, components);
      if (dataModel !== undefined) this.#send('updateDataModel', { surfaceId, path: '/', value: dataModel });
    } else {
      if (settings !== undefined) this.#send('deleteSurface', { surfaceId });
      this.#send(kind, body);
    }
  }

  #sendComponents(
    message: Pick<OpenMessage, 'kind' | 'body'>,
    completed: readonly Json[],
    ...closing: Json[]
  ): void {
    const { components, dataModel, ...rest } = message.body;
    const isCreate = message.kind === 'createSurface';
    if (isCreate && !this.#sentSettings.has(message.body)) {
      this.#sentSettings.set(message.body, serializeSettings(message.body));
      this.#send(message.kind, rest);
    }
    const kind = isCreate ? 'updateComponents' : message.kind;
    let componentIndex = this.#sentComponentCounts.get(message.body) ?? 0;
    for (const component of [...completed.slice(componentIndex), ...closing]) {
      const body = { surfaceId: rest.surfaceId, components: [component] };
      this.sink.writeMessage({ [kind]: body }, { componentIndex: componentIndex++ });
    }
    this.#sentComponentCounts.set(message.body, completed.length + closing.length);
  }

  /** A value is chunked only if it replaces no data. Until `path` is read, an object is assumed to be the root. */
  #getDataChunker({ kind, body, inner }: OpenMessage): DataChunker | undefined {
    if (!this.#dataChunkers.has(body)) {
      const { surfaceId } = body;
      const path = body.path ?? '/';
      const target = typeof path === 'string' && parsePointer(path);
      const isValidTarget = target && (target.length > 0 || isObject(inner[0]!.value));
      const write = (valuePath: Path, value: Json): void =>
        this.#send(kind, { surfaceId, path: formatPointer(valuePath), value });
      const isChunked =
        kind === 'updateDataModel' && isValidTarget && this.sink.isDataEmpty(surfaceId, target);
      this.#dataChunkers.set(body, isChunked && new DataChunker(target, write));
    }
    return this.#dataChunkers.get(body) || undefined;
  }
}
