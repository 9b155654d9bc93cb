export type { A2uiError } from '../protocol/errors';
export type { A2uiMessage } from '../protocol/wire-types';
export { createSurfaceBuilder } from './builder/create-surface-builder';
export type {
  BuiltComponent,
  ComponentFactories,
  SurfaceBuilder,
  SurfaceHelpers,
  SurfaceOptions,
} from './builder/types';
export type { A2uiCatalog, A2uiCatalogComponent } from './catalogs';
export { describeErrors, type A2uiMessageError } from './describe-errors';
export { toExpress, type ToExpressOptions } from './express/to-express';
export type { A2uiFormat, A2uiVersion } from './options';
export {
  createA2uiParser,
  type A2uiParser,
  type A2uiParserEvent,
  type A2uiParserOptions,
} from './parser/parser';
export { renderCatalogInstructions, type InstructionOptions } from './prompt/instructions';
export { validateMessages, type ValidateOptions } from './validate';
