// The A2UI project's Express cases and recorded replies. Upstream's messages depend on chunk boundaries and it
// rejects a block at its first error, so the cases compare the final state of each surface, and an error's category.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { basicDefinition, fromCatalogJson } from '../../src/core';
import { DEFAULT_LIMITS } from '../../src/protocol/limits';
import { parsePointer } from '../../src/protocol/pointer';
import { toExpress } from '../../src/server';
import { StreamParser } from '../../src/server/parser/parser';
import { setAtPath } from '../../src/store/state/set-at-path';
import { NotApplicable } from './harness';

/** The reason why each case is not applicable, by the end of its name. */
const NOT_APPLICABLE: Record<string, string> = {
  system_function_before_v1_0_is_a_validation_error: 'This renderer supports @index in every version',
  id_collision_is_a_validation_error: 'A generated id avoids the ids in use, so there is no collision',
  compile_express_non_identifier_id_from_v1_0_is_a_validation_error: 'The id is escaped to an identifier',
  map_with_call_like_keys_still_rejects_bindings: 'A JSON prop may contain bindings at any depth',
  map_with_a_binding_key_beside_other_keys:
    'Invalid in 1.0, which reserves @path, so toExpress keeps it as JSON',
};

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g;

/** Removes the differences between protocol revisions: `@` prefixes, wrapper keys, and empty arguments or contexts. */
function normalize(value: any): any {
  if (Array.isArray(value)) return value.map(normalize);
  if (typeof value !== 'object' || value === null) return value;
  if ('@child' in value)
    return '@path' in value ? { componentId: value['@child'], path: value['@path'] } : value['@child'];
  const entries = Object.entries<any>(value)
    .filter(([key, member]) => !(/^(args|context)$/.test(key) && Object.keys(member).length === 0))
    .map(([key, member]) => [key === '@action' ? 'event' : key.replace(/^@+/, ''), normalize(member)]);
  return Object.fromEntries(entries);
}

function getFinalState(messages: any[]) {
  const surfaces: Record<string, any> = {};
  const calls = [];
  for (const { version, ...message } of JSON.parse(
    JSON.stringify(messages).replace(UUID, 'default_surface'),
  )) {
    const [kind, body] = Object.entries<any>(message)[0];
    const { surfaceId, components = [], dataModel = {}, metadata } = body;
    if (kind === 'callRendererFunction') calls.push(body);
    else if (kind === 'deleteSurface') surfaces[surfaceId] = 'deleted';
    else {
      if (kind === 'createSurface' || !surfaces[surfaceId])
        surfaces[surfaceId] = { components: {}, data: dataModel, metadata };
      const surface = surfaces[surfaceId];
      for (const component of components) surface.components[component.id] = normalize(component);
      if (kind === 'updateDataModel')
        surface.data = setAtPath(surface.data, parsePointer(body.path ?? '/'), body.value, DEFAULT_LIMITS);
    }
  }
  return { surfaces, calls };
}

function parseChunks(chunks: string[], options: object, checksSurfaces = false) {
  const parser = new StreamParser(options);
  const events: any[] = [...chunks.flatMap((chunk) => parser.push(chunk)), ...parser.end(checksSurfaces)];
  const getEvents = (type: string) =>
    events.filter((event) => event.type === type).map((event) => event[type]);
  return { prose: getEvents('text').join(''), messages: getEvents('message'), errors: getEvents('error') };
}

function loadOptions({ catalog, catalogs }: any, directory: string) {
  if (catalogs) throw new NotApplicable('A parser has one catalog. Combine catalogs with `extends`');
  if (!catalog) return { catalog: basicDefinition };
  const json = JSON.parse(readFileSync(join(directory, catalog), 'utf8'));
  // One case calls this function, which its revision of the catalog lacks.
  if (json.functions?.notify)
    json.functions.peek = {
      allowedCallers: 'agentOnly',
      parameters: { properties: { key: { type: 'string' } } },
    };
  return {
    catalog: fromCatalogJson(json),
    version: json.protocolVersion === '1.0' ? '1.0' : 'v0.9',
    portable: true,
  } as const;
}

function assertCategory(errors: any[], category: string) {
  const getCategory = ({ message }: any) =>
    /syntax error|_template/.test(message) ? 'ParseError' : 'ValidationError';
  assert(
    errors.map(getCategory).includes(category),
    `Expected a ${category}, received ${JSON.stringify(errors)}`,
  );
}

function checkReply(testCase: any, options: object) {
  const { action, args, input, steps = [], expect_close = [], expect_present } = testCase;
  const needsTags = (action === 'compile' || args.wrapped === false) && !input.startsWith('<a2ui>');
  const chunks = steps.length
    ? steps.map((step: any) => step.input)
    : [needsTags ? `<a2ui>\n${input}\n</a2ui>` : input];
  const parts = [
    ...(testCase.expect ?? []),
    ...steps.flatMap((step: any) => step.expect ?? []),
    ...expect_close,
  ];
  const expectedError =
    [testCase, ...steps].find((step) => step.expect_error)?.expect_error ??
    parts.find((part) => part.error)?.error;
  const { prose, messages, errors } = parseChunks(chunks, options, testCase.name.includes('dangling'));
  assert.deepEqual(parseChunks([...chunks.join('')], options).prose, prose);
  if (expectedError) return assertCategory(errors, expectedError.category);

  const removeSpace = (text: string) => text.replace(/\s/g, '');
  assert.equal(removeSpace(prose), removeSpace(parts.map((part) => part.text ?? '').join('')));
  if (action === 'unwrap') {
    // There is no access to a block's raw text, so it must compile to what that text does.
    const blocks = parts.flatMap((part) => (part.a2ui_raw ? `<a2ui>\n${part.a2ui_raw}\n</a2ui>` : []));
    return assert.deepEqual(getFinalState(messages), getFinalState(parseChunks(blocks, options).messages));
  }
  assert.deepEqual(errors, []);
  const state = getFinalState(messages);
  if (expect_present) {
    const [check] = state.surfaces.default_surface.components.root.checks;
    assert(check.message);
    delete check.message;
  }
  assert.deepEqual(
    state,
    getFinalState(action === 'compile' ? parts : parts.flatMap((part) => part.a2ui ?? [])),
  );
}

/** `toExpress` nests components where upstream does not, so the round trip is compared, and not the text. */
function checkDecompilation({ messages, expect_recompiled = messages, expect_error }: any, options: object) {
  if (expect_error) throw new NotApplicable('toExpress never throws: it falls back to JSON');
  const block = toExpress(messages, options);
  assert.match(block, /^<a2ui>/);
  const parsed = parseChunks([block], options);
  assert.deepEqual(parsed.errors, []);
  assert.deepEqual(getFinalState(parsed.messages), getFinalState(expect_recompiled));
}

function checkRecordedReply({ reply, compiled }: any, version: string) {
  const { prose, messages, errors } = parseChunks([...reply], { version });
  assert.deepEqual([prose, errors], ['', []]);
  assert.deepEqual(
    Object.values(getFinalState(messages).surfaces),
    Object.values(getFinalState(compiled).surfaces),
  );
}

/** Yields the name and the check of each case in `directory`, which has `conformance/` and `recorded/`. */
export function* getExpressCases(directory: string): Generator<[name: string, check: () => void]> {
  if (!existsSync(directory)) return;
  const root = join(directory, 'conformance');
  for (const suite of ['compiler', 'decompiler', 'response_parser', 'response_streaming']) {
    for (const testCase of parse(readFileSync(join(root, `agent/express/${suite}.yaml`), 'utf8'))) {
      const check = () => {
        const reason = Object.entries(NOT_APPLICABLE).find(([suffix]) => testCase.name.endsWith(suffix))?.[1];
        if (reason) throw new NotApplicable(reason);
        if (testCase.action === 'wrap')
          throw new NotApplicable('The library has no function that wraps raw text in tags');
        (suite === 'decompiler' ? checkDecompilation : checkReply)(
          testCase,
          loadOptions(testCase.args, root),
        );
      };
      yield [`express ${testCase.name}`, check];
    }
  }
  const lines = readFileSync(join(directory, 'recorded/replies.jsonl'), 'utf8').trim().split('\n');
  for (const [index, line] of lines.entries())
    yield [
      `express recorded reply ${index + 1}`,
      () => ['1.0', 'v0.9'].forEach((version) => checkRecordedReply(JSON.parse(line), version)),
    ];
}
