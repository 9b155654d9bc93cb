import { getVersionedCatalogId } from '../../protocol/catalog-ids';
import { ProtocolError, toA2uiError, type A2uiError } from '../../protocol/errors';
import { isArray, isObject, type Json, type JsonObject } from '../../protocol/json';
import type { UpdateDataModel } from '../../protocol/messages';
import { parseMessage } from '../../protocol/parse';
import { formatPointer, getAtPath, getChild, type Path } from '../../protocol/pointer';
import { SURFACE_ID_PLACEHOLDER } from '../options';
import { filterTheme } from '../write/basic-rules';
import { writeComponents, type WriteSettings } from '../write/write-components';
import type { ErrorReporter } from './error-reporter';
import type { MessageSink, WriteOptions } from './message-sink';
import type { SurfaceIds } from './surface-ids';
import type { SurfaceTracker, TrackedSurface } from './surface-tracker';
import { V08_KINDS, V08Converter } from './v0-8-converter';

interface EmitterSettings extends WriteSettings {
  validate: boolean;
  ids: SurfaceIds;
  tracker: SurfaceTracker;
  reporter: ErrorReporter;
  onMessage(message: JsonObject): void;
}

type Body = JsonObject & { surfaceId: string };

const KINDS = ['createSurface', 'updateComponents', 'updateDataModel', 'deleteSurface'];

/** Converts what a model wrote to valid messages in the output version, and creates each surface before its updates. */
export class MessageEmitter implements MessageSink {
  readonly #v08Converter: V08Converter;
  #isBlockStart = true;
  /** A surface that this block updated before any `createSurface`, which may still arrive. */
  #implicitSurface: { surfaceId: string; updates: [kind: string, body: Body][] } | undefined;

  constructor(private readonly settings: EmitterSettings) {
    this.#v08Converter = new V08Converter(settings.config.limits, this);
  }

  startBlock(): void {
    this.#isBlockStart = true;
    this.#implicitSurface = undefined;
  }

  /** Sends the messages that were waiting for the end of the reply. */
  flush(): void {
    this.#v08Converter.flush();
  }

  writeMessage(message: Json, options: WriteOptions = {}): boolean {
    const kind = [...KINDS, ...V08_KINDS].find((key) => getChild(message, key) !== undefined) ?? '';
    const body = getChild(message, kind);
    if (!isObject(body)) return this.#writeUnknownMessage(message);
    let surfaceId = this.settings.ids.resolveId(body.surfaceId);
    try {
      if (V08_KINDS.includes(kind)) return this.#v08Converter.convert(kind, body, options);
      if (kind === 'deleteSurface') this.#v08Converter.forgetSurface(body.surfaceId);
      else surfaceId = kind === 'createSurface' ? this.#createSurface(body) : this.#ensureSurface(body);
      this.#isBlockStart = false;
      if (kind !== 'createSurface') return this.#writeUpdate(kind, { ...body, surfaceId }, options);
      const { components, dataModel: value } = body;
      (isArray(components) ? components : []).forEach((component, componentIndex) =>
        this.writeMessage({ updateComponents: { components: [component] } }, { componentIndex }),
      );
      if (value != null) this.#writeUpdate('updateDataModel', { surfaceId, path: '/', value }, options);
      return true;
    } catch (thrown) {
      if (!(thrown instanceof ProtocolError)) throw thrown;
      if (!options.isProvisional)
        this.reportError(thrown, surfaceId, getAtPath(body, ['components', '0', 'id']));
      return false;
    }
  }

  callFunction(callRendererFunction: JsonObject): void {
    this.settings.onMessage({ version: this.settings.version, callRendererFunction });
  }

  reportError(error: ProtocolError, surfaceName: Json | undefined, componentId?: Json): void {
    const { reporter } = this.settings;
    const surfaceId = this.findSurface(surfaceName)?.id;
    const isLost = typeof componentId === 'string';
    if (isLost) reporter.addLostComponent(surfaceId, componentId);
    reporter.report({ ...toA2uiError(error, {}), surfaceId, ...(isLost && { componentId }) });
  }

  isDataEmpty(surfaceName: Json | undefined, path: Path): boolean {
    const value = getAtPath(this.findSurface(surfaceName)?.data, path);
    if (typeof value !== 'object' || value === null) return value == null;
    return isArray(value) ? value.length === 0 : Object.keys(value).length === 0;
  }

  findSurface(surfaceName: Json | undefined): TrackedSurface | undefined {
    return this.settings.tracker.get(this.settings.ids.resolveId(surfaceName));
  }

  findLastHistorySurface(): TrackedSurface | undefined {
    const { tracker } = this.settings;
    return tracker.get(tracker.lastHistoryId ?? '');
  }

  #writeUnknownMessage(message: Json): boolean {
    const isPassedOn = !this.settings.validate && isObject(message);
    const description = `Invalid message: expected an object under one of the keys ${KINDS.join(', ')}.`;
    if (isPassedOn) this.settings.onMessage(message);
    else this.settings.reporter.report(toA2uiError(new ProtocolError('VALIDATION_FAILED', description), {}));
    return isPassedOn;
  }

  /** Returns the id of the surface that an update refers to, and creates the surface if the model did not. */
  #ensureSurface({ surfaceId: name, components }: JsonObject): string {
    const { ids, tracker } = this.settings;
    const surface = this.findSurface(name);
    // A block that starts with a second root under the placeholder id is a second surface.
    const isSecondRoot =
      this.#isBlockStart &&
      ids.isPlaceholder(name) &&
      getAtPath(components, ['0', 'id']) === 'root' &&
      surface?.components.has('root');
    if (surface && !isSecondRoot) return surface.id;
    // A model may use the placeholder in `createSurface`, and then invent a name for the updates.
    if (!surface && ids.unnamedId && tracker.get(ids.unnamedId)?.components.size === 0)
      return ids.bindName(name, ids.unnamedId);
    this.#implicitSurface = { surfaceId: this.#createNewSurface(name, {}), updates: [] };
    return this.#implicitSurface.surfaceId;
  }

  #createSurface({ surfaceId: name, components, dataModel, catalogId, ...given }: JsonObject): string {
    const { version, validate } = this.settings;
    const extensions = getChild(given.metadata, 'extensions');
    const validFields = {
      ...(given.sendDataModel === true && { sendDataModel: true }),
      ...(version !== '1.0' && isObject(given.theme) && { theme: filterTheme(given.theme) }),
      ...(version === '1.0' && isObject(extensions) && { metadata: { extensions } }),
    };
    const fields = validate ? validFields : given;
    const implicitSurface = this.#implicitSurface;
    this.#implicitSurface = undefined;
    if (!implicitSurface || implicitSurface.surfaceId !== this.findSurface(name)?.id)
      return this.#createNewSurface(name, fields);
    if (Object.keys(fields).length > 0) {
      // These fields can only be set on a new surface, so it is created again and its content is resent.
      this.#sendCreateSurface(implicitSurface.surfaceId, fields);
      for (const [kind, body] of implicitSurface.updates) this.#sendMessage(kind, body);
    }
    return implicitSurface.surfaceId;
  }

  #createNewSurface(name: Json | undefined, fields: JsonObject): string {
    const { ids, tracker } = this.settings;
    const surfaceId = ids.assignId(name);
    // A model that fixes one component often repeats `createSurface`, which must not remove the others.
    if (!ids.isRepairing || !tracker.get(surfaceId)) this.#sendCreateSurface(surfaceId, fields);
    return surfaceId;
  }

  #sendCreateSurface(surfaceId: string, fields: JsonObject): void {
    const { config, version, ids, tracker } = this.settings;
    // The renderer may have a surface with the fixed id from a request that is not in `history`.
    if (ids.isFixed || tracker.get(surfaceId)) this.#sendMessage('deleteSurface', { surfaceId });
    const catalogId = getVersionedCatalogId(version, config.catalogs[0]!.id);
    this.#sendMessage('createSurface', { surfaceId, catalogId, ...fields });
  }

  #writeUpdate(kind: string, body: Body, options: WriteOptions): boolean {
    const { config, validate, reporter } = this.settings;
    const { surfaceId } = body;
    // Even without `validate`, a provisional component waits until it has its required props.
    if (!validate && !options.isProvisional) return options.isAlreadySent || this.#sendMessage(kind, body);
    const onWarning = (warning: A2uiError): void => reporter.report(warning, options);
    const message = parseMessage({ version: options.syntax ?? 'v0.9', [kind]: body }, config.limits, {
      onWarning,
    })[0]!;
    if (message.type === 'updateDataModel') return this.#writeData(message);
    if (message.type !== 'updateComponents')
      return surfaceId !== SURFACE_ID_PLACEHOLDER && this.#sendMessage(kind, { surfaceId });

    const { components, errors, lostIds } = writeComponents(message.components, this.settings);
    if (options.isProvisional && errors.length > 0) return false;
    if (!validate) return this.#sendMessage(kind, body);
    for (const id of lostIds) reporter.addLostComponent(surfaceId, id);
    for (const error of errors) reporter.report({ ...error, surfaceId }, options);
    if (!options.isProvisional) reporter.addWrittenComponents(surfaceId, components, options);
    return (
      components.length > 0 && (options.isAlreadySent || this.#sendMessage(kind, { surfaceId, components }))
    );
  }

  #writeData({ surfaceId, path, value: given }: UpdateDataModel): boolean {
    if (path.length === 0 && !isObject(given ?? {})) {
      const message = 'The data model must be an object. Give a path to set a single value.';
      throw new ProtocolError('DATA_ERROR', message, { path: '/' });
    }
    const deletion = this.settings.version === '1.0' ? null : undefined;
    const value = path.length === 0 ? (given ?? {}) : given === undefined ? deletion : given;
    return this.#sendMessage('updateDataModel', {
      surfaceId,
      path: formatPointer(path),
      ...(value !== undefined && { value }),
    });
  }

  #sendMessage(kind: string, body: Body): true {
    const { config, version, validate, tracker, reporter, onMessage } = this.settings;
    const message = { version, [kind]: body };
    if (validate) {
      tracker.applyMessage(parseMessage(message, config.limits)[0]!);
      reporter.addWrittenComponents(body.surfaceId, []);
    } else tracker.replayMessage(message);
    if (kind.startsWith('update') && body.surfaceId === this.#implicitSurface?.surfaceId)
      this.#implicitSurface.updates.push([kind, body]);
    onMessage(message);
    return true;
  }
}
