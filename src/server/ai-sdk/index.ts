export { createA2uiTransform, type A2uiTransformOptions } from './transform';
export {
  createA2uiTurn,
  type A2uiPrompt,
  type A2uiResponseOptions,
  type A2uiTurn,
  type A2uiTurnOptions,
} from './turn';
