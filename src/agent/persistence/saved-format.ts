import { getErrorMessage } from '../../protocol/errors';
import { isObject, type Json, type JsonObject } from '../../protocol/json';
import { parseRecord } from '../../store/state/schema';
import { packRecords, unpackRecords } from './blobs';
import { migrateV1 } from './migrate-v1';
import type { Records } from './records';
import type { SavedConversation } from './types';

export const FORMAT_VERSION = 2;

/** A saved conversation whose header has been read. */
export interface ParsedSave {
  threadId: Json | undefined;
  revision: number;
  getRecords(): Records;
}

export function createSavedConversation(
  records: Records,
  threadId: string | undefined,
  revision: number,
): SavedConversation {
  // It has no `undefined`, which some frameworks refuse to pass from server to client.
  const header = { version: FORMAT_VERSION, ...(threadId !== undefined && { threadId }), revision };
  return { ...header, records: Object.fromEntries(packRecords(records)) };
}

/** Reads a saved conversation of any version, or its JSON text. Throws if it is corrupt or from a later release. */
export function parseSavedConversation(input: unknown): ParsedSave {
  const saved = typeof input === 'string' ? parseJson(input) : input;
  if (!isObject(saved)) throw new Error('Expected the result of save(), or its JSON text.');
  const { version, threadId, revision = 0 } = saved;
  if (version === 1) return { threadId, revision: 0, getRecords: () => migrateV1(structuredClone(saved)) };
  if (typeof version === 'number' && version > FORMAT_VERSION)
    throw new Error(
      `Its format version ${version} is newer than this release's (${FORMAT_VERSION}). Update use-a2ui.`,
    );
  const { records } = parseRecord<{ records: JsonObject }>(
    saved,
    { version: (value) => value === FORMAT_VERSION, revision: Number.isFinite, records: {} },
    'the saved conversation',
  );
  return {
    threadId,
    revision: revision as number,
    getRecords: () => unpackRecords(new Map(Object.entries(records) as [string, Json][])),
  };
}

export function createOpenError(cause: unknown): Error {
  return new Error(
    `The saved conversation cannot be opened, and will not be overwritten. ${getErrorMessage(cause)}`,
    { cause },
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    // The engine's message may quote the text.
    throw new Error('Its text is not valid JSON.');
  }
}
