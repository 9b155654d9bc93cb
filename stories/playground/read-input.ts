import { extendedDefinition } from 'use-a2ui/core';
import { createA2uiParser, type A2uiError, type A2uiVersion } from 'use-a2ui/server';
import { unwrapMessages } from '../../src/protocol/unwrap';

/** A message or a syntax error. `line` is 1-based, and absent for the messages of a single JSON document. */
export type InputItem = { line?: number } & ({ message: unknown } | { error: A2uiError });

export interface Input {
  format: 'JSON' | 'JSON Lines' | 'server-sent events' | 'a model reply';
  items: InputItem[];
}

type Extractor = (value: unknown) => readonly unknown[];

const MESSAGE_KEY =
  /^(createSurface|updateComponents|updateDataModel|deleteSurface|beginRendering|surfaceUpdate|dataModelUpdate|callRendererFunction)$/;
const SYNTAX_ERROR: A2uiError = {
  code: 'VALIDATION_FAILED',
  severity: 'error',
  message: 'Invalid JSON. Expected one complete JSON value.',
};

function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

const isMessage = (value: unknown): boolean => Object.keys(value ?? {}).some((key) => MESSAGE_KEY.test(key));

/** Finds the A2UI messages at any depth, since AG-UI, A2A and Genkit events each nest them differently. */
function findMessages(value: unknown): unknown[] {
  if (typeof value !== 'object' || value === null) return [];
  return isMessage(value) ? [value] : Object.values(value).flatMap(findMessages);
}

/** Uses `findMessages` only for a recording of a transport, so that other input keeps its invalid messages. */
function selectExtractor(values: unknown[]): Extractor {
  const isRecording = findMessages(values).length > 0 && !values.flatMap(unwrapMessages).some(isMessage);
  return isRecording ? findMessages : unwrapMessages;
}

function readJson(json: string, line: number, extract: Extractor): InputItem[] {
  const value = tryParseJson(json);
  if (value === undefined) return [{ line, error: SYNTAX_ERROR }];
  return extract(value).map((message) => ({ line, message }));
}

/** Reads consecutive `data:` lines as one event. A line that is complete JSON needs no blank line after it. */
function readEvents(lines: string[]): InputItem[] {
  const events: { line: number; data: string }[] = [];
  let isContinuation = false;
  for (const [index, line] of lines.entries()) {
    const data = /^data: ?(.*)/.exec(line)?.[1];
    if (data !== undefined) {
      if (isContinuation) events.at(-1)!.data += `\n${data}`;
      else events.push({ line: index + 1, data });
    }
    isContinuation = data !== undefined && (isContinuation || tryParseJson(data) === undefined);
  }
  return events
    .filter(({ data }) => !['', '[DONE]'].includes(data.trim()))
    .flatMap(({ line, data }) => readJson(data, line, findMessages));
}

/** Runs the server's parser one line at a time, so that each event has a line. The store validates the result. */
function readReply(lines: string[], version: A2uiVersion, prefix: string): InputItem[] {
  const parser = createA2uiParser({ catalog: extendedDefinition, version, validate: false });
  const eventsByLine = lines.map((line, index) => parser.push(`${index ? '' : prefix}${line}\n`));
  eventsByLine.at(-1)!.push(...parser.end());
  return eventsByLine.flatMap((events, index) =>
    events.flatMap((event) => {
      if (event.type === 'text') return [];
      // The parser may report an error after it has read past the line, which the message then names.
      const namedLine = event.type === 'error' && /\bline (\d+)/i.exec(event.error.message)?.[1];
      return { ...event, line: Number(namedLine || index + 1) };
    }),
  );
}

/** Reads pasted text. Valid JSON reaches the store unchanged, and anything else goes through the server's parser. */
export function readInput(text: string, version: A2uiVersion): Input {
  const document = tryParseJson(text);
  if (document !== undefined)
    return { format: 'JSON', items: selectExtractor([document])(document).map((message) => ({ message })) };

  const lines = text.split('\n');
  if (/^\s*(data|event|id|retry)?:/.test(text))
    return { format: 'server-sent events', items: readEvents(lines) };

  const startsWithJson = /^\s*[[{]/.test(text);
  const isJsonLines = startsWithJson && lines.some((line) => /^[[{]/.test(line) && tryParseJson(line));
  if (!isJsonLines)
    return { format: 'a model reply', items: readReply(lines, version, startsWithJson ? '<a2ui-json>' : '') };
  const extract = selectExtractor(lines.map(tryParseJson));
  const items = lines.flatMap((line, index) => (line.trim() ? readJson(line, index + 1, extract) : []));
  return { format: 'JSON Lines', items };
}
