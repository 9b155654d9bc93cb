import type { writeGenkitPart } from '../../protocol/data-part';
import type { A2uiEnvelope } from '../../transports/genkit/helpers';

/** The message that creates a surface. */
export type CreateSurfaceEnvelope = Extract<A2uiEnvelope, { createSurface: unknown }>;

/** The message that adds or replaces components. */
export type UpdateComponentsEnvelope = Extract<A2uiEnvelope, { updateComponents: unknown }>;

/** The message that writes to a data model. */
export type UpdateDataModelEnvelope = Extract<A2uiEnvelope, { updateDataModel: unknown }>;

/** The message that removes a surface. */
export type DeleteSurfaceEnvelope = Extract<A2uiEnvelope, { deleteSurface: unknown }>;

/** A component in wire format. */
export type A2uiComponent = UpdateComponentsEnvelope['updateComponents']['components'][number];

/** A Genkit data part that carries A2UI. */
export type A2uiPart = ReturnType<typeof writeGenkitPart<A2uiEnvelope>>;
