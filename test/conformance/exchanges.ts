import assert from 'node:assert/strict';
import { toInlineCatalog } from '../../src/catalog/to-json';
import { defineCatalog, prop } from '../../src/core';
import { mapValues } from '../../src/protocol/json';
import {
  getCatalogs,
  getNodes,
  NotApplicable,
  createRecordingStore,
  createPlaceholderCatalog,
} from './harness';
import { assertRejected } from './messages';

/** The functions that the cases expect a harness to supply. */
const IMPLEMENTATIONS: Record<string, () => unknown> = {
  playMedia: () => ({ playing: true, timestamp: 0 }),
  openExternalUrl: () => ({ opened: true }),
  internalStateReset: () => true,
  syncState: () => undefined,
  failingFunction: () => {
    throw new Error('It failed.');
  },
};

const anyArgs = (args: object) => mapValues({ ...args }, () => prop.json());
const buildCreateSurface = (surfaceId: string, catalogId: string, components: object[]) => ({
  version: 'v1.0',
  createSurface: { surfaceId, catalogId, components },
});

export async function handleRpc({ args, expect }: any): Promise<void> {
  if (args.outboundCall) return callAgent(args, expect);
  if (args.userActivationPresent) {
    throw new NotApplicable("in 1.0, a function that needs a user's gesture is never the agent's to call");
  }
  const { call, catalogId, args: given } = args.message.callRendererFunction.callFunction;
  const functions = {
    [call]: { ...args.functionMetadata[call], args: anyArgs(given), run: IMPLEMENTATIONS[call] },
  };
  const { store, sent } = createRecordingStore([createPlaceholderCatalog(catalogId, { functions })], false);
  store.process(args.message);
  const withoutWording = (value: unknown) =>
    JSON.parse(JSON.stringify(value, (key, item) => (key === 'message' ? undefined : item)));
  assert.deepEqual(withoutWording(sent), withoutWording([expect.response]));
}

async function callAgent({ outboundCall, inboundResponse }: any, expect: any): Promise<void> {
  const { surfaceId, callFunction } = outboundCall;
  const catalog = defineCatalog({
    id: callFunction.catalogId,
    components: { Show: { props: { result: prop.json() } } },
    functions: { [callFunction.call]: { args: anyArgs(callFunction.args) } },
  });
  const { store, sent } = createRecordingStore([catalog], true);
  store.process(
    buildCreateSurface(surfaceId, catalog.id, [{ id: 'root', component: 'Show', result: callFunction }]),
  );
  await new Promise(setImmediate);
  // The renderer chooses the id.
  const { functionCallId } = sent[0].callAgentFunction;
  assert.deepEqual(sent, [{ version: 'v1.0', callAgentFunction: { ...outboundCall, functionCallId } }]);
  const agentFunctionResponse = { ...inboundResponse.agentFunctionResponse, functionCallId };
  store.process({ ...inboundResponse, agentFunctionResponse });
  await new Promise(setImmediate);
  assert.deepEqual(getNodes(store, surfaceId)[0]!.getSnapshot().props.result, expect.result);
}

/** Every catalog gets the same component and function, so that only the rules of resolution decide. */
export function selectCatalog({ args, expectSelected, expectError }: any): void {
  if (args.catalogs) throw new NotApplicable('a definition serves every version, so none can mismatch');
  const { surface, functionCall } = args;
  const subject: any = Object.values(args.components ?? {}).at(-1) ?? {
    component: 'Show',
    result: functionCall,
  };
  const { component, catalogId, ...props } = subject;
  const catalogs = surface.supportedCatalogIds.map((id: string) =>
    defineCatalog({
      id,
      components: { [component]: { props: anyArgs(props) } },
      functions: functionCall && { [functionCall.call]: { args: anyArgs(functionCall.args), run: () => id } },
    }),
  );
  const { store, errors } = createRecordingStore(catalogs, true);
  store.process(buildCreateSurface(surface.id, surface.defaultCatalogId, [{ id: 'root', ...subject }]));
  if (expectError) return assertRejected(errors, expectError);
  const snapshot = getNodes(store, surface.id)[0]!.getSnapshot();
  assert.equal(functionCall ? snapshot.props.result : snapshot.compiled!.catalog!.id, expectSelected);
}

export function getDataModel(testCase: any): void {
  const { store } = createRecordingStore(getCatalogs(testCase), false);
  store.process(testCase.messages);
  assert.deepEqual(store.getMetadata().a2uiClientDataModel ?? null, testCase.expect);
}

export function getCapabilities(testCase: any): void {
  const { version } = testCase.args;
  if (version === 'v0.8')
    throw new NotApplicable("v0.8's own schema does not nest capabilities under a version");
  if (JSON.stringify(testCase).includes('"REF:')) {
    throw new NotApplicable(
      '"REF:" in a description is how the reference marks its zod schemas, and not protocol',
    );
  }
  const catalogs = getCatalogs(testCase);
  const metadata: any = createRecordingStore(catalogs, false).store.getMetadata();
  const offer =
    version === 'v0.9' ? metadata.a2uiClientCapabilities['v0.9'] : metadata.a2uiRendererCapabilities['1.0'];
  const { supportedCatalogIds, inlineCatalogs = [] } = testCase.expect[version];
  assert.deepEqual(offer.supportedCatalogIds, supportedCatalogIds);

  // We write a component's own props beside its `allOf`, and every component takes a weight.
  inlineCatalogs.forEach(({ catalogId, components }: any, index: number) => {
    const ours: any = toInlineCatalog(catalogs[index]!, version);
    assert.equal(ours.catalogId, catalogId);
    const nested = mapValues<any, unknown>(
      ours.components,
      ({ allOf, properties: { weight, ...properties }, required }) => ({
        allOf: [...allOf, { properties, required }],
      }),
    );
    assert.deepEqual(nested, components);
  });
}
