import { deepEqual, isObject, replaceEqualDeep, type Json, type JsonObject } from '../../protocol/json';
import type { Limits } from '../../protocol/limits';
import type { Component, Message, ProtocolVersion, UpdateDataModel } from '../../protocol/messages';
import { formatPointer, startsWith } from '../../protocol/pointer';
import type { ParsedMessage } from './reduce';
import { setAtPath } from './set-at-path';

type Write = UpdateDataModel & Message;

/** The net effect of a snapshot's messages on one surface, since it was last deleted. */
interface MergedSurface {
  protocolVersion: ProtocolVersion;
  deletionCount: number;
  create?: Message;
  components: Map<string, Component>;
  /** By JSON Pointer. */
  writes: Map<string, Write>;
}

/** The messages that turn the net effect of `before` into that of `after`. */
export function diffMessages(
  before: ParsedMessage[],
  after: ParsedMessage[],
  limits: Limits,
): ParsedMessage[] {
  const [previous, next] = [mergeMessages(before, limits), mergeMessages(after, limits)];
  const changes: ParsedMessage[] = [];
  for (const [surfaceId, { protocolVersion, deletionCount, create, components, writes }] of next.surfaces) {
    let old = previous.surfaces.get(surfaceId);
    if (deletionCount > (old?.deletionCount ?? 0)) {
      changes.push({ type: 'deleteSurface', surfaceId, protocolVersion });
      old = undefined;
    }

    if (create && !deepEqual(omitUndefined(create), omitUndefined(old?.create))) changes.push(create);
    const changed = [...components.values()].filter(
      (component) => !deepEqual(component, old?.components.get(component.id)),
    );
    if (changed.length)
      changes.push({ type: 'updateComponents', surfaceId, protocolVersion, components: changed });
    // A snapshot with no data at all keeps the current data.
    for (const oldWrite of (writes.size && old?.writes.values()) || []) {
      if (findEnclosingWrite(oldWrite, writes, oldWrite.path.length)) continue;
      if (writes.values().some(({ path }) => startsWith(path, oldWrite.path))) continue;
      changes.push({ ...oldWrite, value: undefined, previousValue: oldWrite.value });
    }
    for (const [pointer, write] of writes) {
      if (findEnclosingWrite(write, writes, write.path.length - 1)) continue;
      const oldWrite = old?.writes.get(pointer);
      if (!oldWrite || !deepEqual(oldWrite.value, write.value))
        changes.push({ ...write, previousValue: oldWrite?.value });
    }
  }
  return [
    ...changes,
    ...[...next.others].flatMap(([key, message]) => (previous.others.has(key) ? [] : message)),
  ];
}

/** The components and the data model that `messages` alone give a surface. */
export function getSnapshotContent(
  messages: readonly ParsedMessage[],
  surfaceId: string,
  limits: Limits,
): { components: Component[]; data: Json } {
  const merged = mergeMessages(messages, limits).surfaces.get(surfaceId);
  const drafts = new Set<Json>();
  let data: Json | undefined = {};
  for (const { path, value } of merged?.writes.values() ?? []) {
    try {
      data = setAtPath(data, path, value, limits, drafts);
    } catch {
      // The reducer has rejected and reported this write.
    }
  }
  return { components: [...(merged?.components.values() ?? [])], data: data instanceof Object ? data : {} };
}

const omitUndefined = (message: Message | undefined): Json | undefined =>
  replaceEqualDeep(undefined, message as JsonObject | undefined);

function mergeMessages(
  messages: readonly ParsedMessage[],
  limits: Limits,
): { surfaces: Map<string, MergedSurface>; others: Map<string, ParsedMessage> } {
  const surfaces = new Map<string, MergedSurface>();
  const others = new Map<string, ParsedMessage>();
  const drafts = new Set<Json>();
  for (const message of messages) {
    if (message.type === 'error') others.set(JSON.stringify(message), message);
    else if (message.type === 'callRendererFunction') others.set(`call:${message.functionCallId}`, message);
    else if (message.type === 'agentResponse') others.set(`response:${message.id}`, message);
    else {
      const { type, surfaceId, protocolVersion } = message;
      let surface = surfaces.get(surfaceId);
      if (!surface || type === 'deleteSurface') {
        const deletionCount = (surface?.deletionCount ?? 0) + Number(type === 'deleteSurface');
        surface = { protocolVersion, deletionCount, components: new Map(), writes: new Map() };
        surfaces.set(surfaceId, surface);
      }
      if ('components' in message)
        for (const component of message.components ?? []) surface.components.set(component.id, component);
      if (type === 'createSurface')
        surface.create = { ...message, components: undefined, dataModel: undefined };
      for (const write of getWrites(message)) {
        try {
          addWrite(surface.writes, write, limits, drafts);
        } catch {
          // The reducer rejects it too, and reports the reason.
          others.set(JSON.stringify(write), write);
        }
      }
    }
  }
  return { surfaces, others };
}

function getWrites(message: Message): Write[] {
  if (message.type === 'createSurface' && message.dataModel !== undefined) {
    const { surfaceId, protocolVersion, dataModel } = message;
    return [{ type: 'updateDataModel', surfaceId, protocolVersion, path: [], value: dataModel }];
  }
  if (message.type !== 'updateDataModel') return [];
  if (!message.merge || !isObject(message.value)) return [message];
  return Object.entries(message.value).map(([key, value]) => ({
    ...message,
    merge: false,
    path: [...message.path, key],
    value,
  }));
}

/** A write inside an earlier one is merged into it, so that only the final value is compared. */
function addWrite(writes: Map<string, Write>, write: Write, limits: Limits, drafts: Set<Json>): void {
  const outer = findEnclosingWrite(write, writes, write.path.length) ?? write;
  const value = setAtPath(outer.value, write.path.slice(outer.path.length), write.value, limits, drafts);
  writes.set(formatPointer(outer.path), { ...outer, value });
}

/** The write with the shortest path that is a prefix of `path` and has at most `maxLength` segments. */
function findEnclosingWrite(
  { path }: Write,
  writes: Map<string, Write>,
  maxLength: number,
): Write | undefined {
  for (let length = 0; length <= maxLength; length++) {
    const outer = writes.get(formatPointer(path.slice(0, length)));
    if (outer) return outer;
  }
  return undefined;
}
