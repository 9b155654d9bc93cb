import type { JsonObject } from '../../protocol/json';
import { asObject } from '../shared/fields';

/** The key of A2UI's fields in `_meta`. */
export const META_KEY = 'org.a2ui/ui';

/**
 * Converts A2UI's capabilities and data models to the `_meta` of a request. Every call has the capabilities, because
 * a stateless server does not retain those of `initialize`.
 */
export function createRequestMeta(a2uiMetadata: JsonObject, fields: JsonObject): JsonObject {
  const { a2uiClientCapabilities, a2uiRendererCapabilities, a2uiClientDataModel, a2uiRendererDataModel } =
    a2uiMetadata;
  const [legacyModel, model] = [asObject(a2uiClientDataModel), asObject(a2uiRendererDataModel)];
  const version = model.version ?? legacyModel.version;
  const surfaces = { ...asObject(legacyModel.surfaces), ...asObject(model.surfaces) };
  return {
    // The key that servers read before A2UI 1.0.
    a2ui: { clientCapabilities: a2uiClientCapabilities },
    [META_KEY]: {
      rendererCapabilities: a2uiRendererCapabilities,
      dataModel: version && { version, surfaces },
      ...fields,
    },
  };
}
