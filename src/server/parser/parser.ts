import { basicDefinition } from '../../catalog/basic/definition';
import type { A2uiError } from '../../protocol/errors';
import { isObject, type JsonObject } from '../../protocol/json';
import { createConfig } from '../../store/compiler/config';
import { toDefinition } from '../catalogs';
import type { A2uiMessageError } from '../describe-errors';
import { BlockCompiler } from '../express/block-compiler';
import { ExpressReader } from '../express/express-reader';
import type { ExpressContext } from '../express/scope';
import { JsonReader } from '../json/json-reader';
import { MessageChunker } from '../json/message-chunker';
import { A2UI_VERSION, assertOption, VERSIONS, type A2uiVersion } from '../options';
import type { ValidateOptions } from '../validate';
import { BlockSplitter } from './block-splitter';
import { ErrorReporter } from './error-reporter';
import { MessageEmitter } from './message-emitter';
import { SurfaceIds } from './surface-ids';
import { SurfaceTracker } from './surface-tracker';

/** The options of `createA2uiParser`. */
export interface A2uiParserOptions extends ValidateOptions {
  /** The version of A2UI to write, whichever the model wrote. The default is `v0.9`. */
  version?: A2uiVersion;
  /** With `false`, components and data are passed on as the model wrote them, and only syntax errors are reported. */
  validate?: boolean;
  /** Drops and reports what this library renders but the specification does not allow, for other renderers. */
  portable?: boolean;
  /** One id for every surface, or a function that returns an id for each. By default the model's ids are kept, and its placeholder becomes a UUID. */
  surfaceId?: string | (() => string);
  /** The messages of earlier turns, so that the model can update their surfaces. */
  history?: readonly unknown[];
}

/** A part of a model's reply: prose, one A2UI message, or an error. */
export type A2uiParserEvent =
  | { type: 'text'; text: string }
  | { type: 'message'; message: JsonObject }
  | { type: 'error'; error: A2uiMessageError };

/** Parses one reply of a model. Invalid model output is reported as an event, and never throws. */
export interface A2uiParser {
  /** Reads the next chunk of text, and returns the events that it completes, in order. */
  push(text: string): A2uiParserEvent[];
  /** Returns the buffered events, and the errors that can only be found at the end of the reply. */
  end(): A2uiParserEvent[];
}

/** The parser, with the additions that a repair loop needs. */
export class StreamParser implements A2uiParser {
  readonly #events: A2uiParserEvent[] = [];
  readonly #ids: SurfaceIds;
  readonly #reporter: ErrorReporter;
  readonly #emitter: MessageEmitter;
  readonly #expressContext: ExpressContext;
  readonly #validate: boolean;
  #splitter: BlockSplitter;

  constructor({
    catalog: givenCatalog = basicDefinition,
    limits,
    version = A2UI_VERSION,
    validate = true,
    portable = false,
    surfaceId,
    history = [],
  }: A2uiParserOptions) {
    assertOption('version', version, VERSIONS);
    assertOption('validate', validate, [true, false]);
    assertOption('portable', portable, [true, false]);
    const catalog = toDefinition(givenCatalog);
    const config = createConfig({ catalogs: [catalog], limits });
    const tracker = new SurfaceTracker(config.limits, history);
    this.#validate = validate;
    this.#ids = new SurfaceIds(surfaceId);
    this.#reporter = new ErrorReporter(config, tracker, (error) =>
      this.#events.push({ type: 'error', error }),
    );
    this.#emitter = new MessageEmitter({
      config,
      version,
      validate,
      portable,
      tracker,
      ids: this.#ids,
      reporter: this.#reporter,
      onMessage: (message) => this.#events.push({ type: 'message', message }),
    });
    this.#expressContext = {
      catalog,
      version,
      limits: config.limits,
      sink: this.#emitter,
      idSuffixes: new Map(),
      substitutedSize: 0,
      functionCallCount: history.filter((message) => isObject(message) && message.callRendererFunction)
        .length,
    };
    this.#splitter = this.#createSplitter();
  }

  push(text: string): A2uiParserEvent[] {
    if (typeof text !== 'string')
      throw new TypeError(
        `push() expected a string, received ${typeof text}. Decode bytes with a TextDecoderStream.`,
      );
    this.#splitter.push(text);
    return this.#events.splice(0);
  }

  /** A caller that ignores errors, or whose reply continues in another step, skips the checks of complete surfaces. */
  end(checksSurfaces = true): A2uiParserEvent[] {
    this.#splitter.end();
    this.#splitter = this.#createSplitter();
    this.#emitter.flush();
    if (checksSurfaces && this.#validate) this.#reporter.checkSurfaces();
    if (checksSurfaces) this.#reporter.reset();
    return this.#events.splice(0);
  }

  /** The text that follows fixes `errors`, so a surface that it creates again keeps its id and its content. */
  beginRepair(errors: readonly A2uiError[]): void {
    this.#ids.beginRepair(new Set(errors.flatMap(({ surfaceId }) => surfaceId ?? [])));
    this.#reporter.beginRepair(errors);
  }

  #createSplitter(): BlockSplitter {
    const { catalog, limits } = this.#expressContext;
    const onProse = (text: string): void => {
      const last = this.#events.at(-1);
      if (last?.type === 'text') last.text += text;
      else this.#events.push({ type: 'text', text });
    };
    return new BlockSplitter({
      onProse,
      isComponent: (name) => Object.hasOwn(catalog.components, name),
      createReader: (format, closingDelimiter, lines) => {
        this.#emitter.startBlock();
        if (format === 'json')
          return new JsonReader(closingDelimiter, lines, limits, new MessageChunker(this.#emitter));
        const { parser } = new BlockCompiler(this.#expressContext);
        return new ExpressReader({ closingDelimiter: closingDelimiter!, lines, limits, parser, onProse });
      },
    });
  }
}

/** Creates a streaming parser that converts a model's JSON or Express to prose and A2UI messages. */
export function createA2uiParser(options: A2uiParserOptions = {}): A2uiParser {
  return new StreamParser(options);
}
