import { isArray, isObject, type Json, type JsonObject } from '../../protocol/json';

/** The activity type of the A2UI middleware and the A2A bridge, and that of CopilotKit's generative UI. */
const A2UI_ACTIVITY_TYPES: readonly unknown[] = ['a2ui-surface', 'generative-ui-surface'];

/** Returns the content of an A2UI activity, and undefined for any other message. */
export function getA2uiContent({ activityType, content }: JsonObject): JsonObject | undefined {
  return A2UI_ACTIVITY_TYPES.includes(activityType) && isObject(content) ? content : undefined;
}

/** Returns the A2UI messages of an activity, or undefined while it has only a status. */
export function getOperations(activity: JsonObject): readonly Json[] | undefined {
  const content = getA2uiContent(activity);
  return [content?.a2ui_operations, content?.operations].find(isArray);
}

/** Returns the surface id of an A2UI message in any protocol version. */
export function getSurfaceId(operation: Json | undefined): string | undefined {
  const body = Object.values(operation ?? {}).find(isObject);
  return body?.surfaceId as string | undefined;
}

export function isCreateSurface(operation: Json): boolean {
  return isObject(operation) && !!(operation.createSurface ?? operation.beginRendering);
}

export function isDeleteSurface(operation: Json | undefined): boolean {
  return isObject(operation) && !!operation.deleteSurface;
}
