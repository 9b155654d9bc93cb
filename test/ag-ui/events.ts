/** AG-UI events and A2UI operations for scripted agents. */

export const buildTextEvents = (messageId, ...deltas) => [
  { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' },
  ...deltas.map((delta) => ({ type: 'TEXT_MESSAGE_CONTENT', messageId, delta })),
  { type: 'TEXT_MESSAGE_END', messageId },
];

export const buildToolCall = (toolCallId, toolCallName, input = {}, extra = {}) => [
  { type: 'TOOL_CALL_START', toolCallId, toolCallName, ...extra },
  ...JSON.stringify(input)
    .match(/.{1,24}/g)!
    .map((delta) => ({ type: 'TOOL_CALL_ARGS', toolCallId, delta })),
  { type: 'TOOL_CALL_END', toolCallId },
];

export const buildToolResult = (toolCallId, output) => ({
  type: 'TOOL_CALL_RESULT',
  messageId: `result-${toolCallId}`,
  toolCallId,
  content: JSON.stringify(output),
});

/** A tool call whose result holds A2UI operations. */
export const buildA2uiToolCall = (id, ...operations) => [
  ...buildToolCall(id, 'tool'),
  buildToolResult(id, { a2ui_operations: operations }),
];

export const buildActivity = (messageId, content, extra = {}) => ({
  type: 'ACTIVITY_SNAPSHOT',
  messageId,
  activityType: 'a2ui-surface',
  content,
  ...extra,
});

export const buildActivityDelta = (messageId, patch, activityType = 'a2ui-surface') => ({
  type: 'ACTIVITY_DELTA',
  messageId,
  activityType,
  patch,
});

export const buildAppend = (value, path = '/operations/-') => ({ op: 'add', path, value });

const version = 'v0.9';
export const catalogId = 'https://a2ui.org/specification/v0_9/basic_catalog.json';

export const components = [
  { id: 'root', component: 'Column', children: ['title', 'note', 'list', 'pick'] },
  { id: 'title', component: 'Text', text: { path: '/title' } },
  { id: 'note', component: 'TextField', label: 'Note', value: { path: '/note' } },
  { id: 'list', component: 'List', children: { componentId: 'item', path: '/items' } },
  { id: 'item', component: 'Text', text: { path: 'name' } },
  { id: 'label', component: 'Text', text: 'Pick' },
  {
    id: 'pick',
    component: 'Button',
    child: 'label',
    action: { event: { name: 'pick', context: { note: { path: '/note' } } } },
  },
];

export const buildListData = (count = 2) => ({
  items: Array.from({ length: count }, (_, index) => ({ id: `t${index}`, name: `Trail ${index}` })),
  title: 'Trails',
  note: '',
});

export const buildDataUpdate = (surfaceId, path, value) => ({
  version,
  updateDataModel: { surfaceId, path, value },
});
export const buildDeleteSurface = (surfaceId) => ({ version, deleteSurface: { surfaceId } });
export const buildListSurface = (surfaceId, data = buildListData()) => [
  { version, createSurface: { surfaceId, catalogId } },
  { version, updateComponents: { surfaceId, components } },
  buildDataUpdate(surfaceId, '/', data),
];

/** A streamed call of the middleware's own tool. */
export const buildRenderCall = (id, surfaceId, data?) =>
  buildToolCall(id, 'render_a2ui', { surfaceId, components, data });

export const buildInterruptOutcome = (...ids) => ({
  type: 'RUN_FINISHED',
  outcome: { type: 'interrupt', interrupts: ids.map((id) => ({ id, reason: 'confirm', message: 'Sure?' })) },
});

export const buildReasoningEvents = (messageId) => [
  { type: 'REASONING_START', messageId },
  { type: 'REASONING_MESSAGE_START', messageId, role: 'reasoning' },
  { type: 'REASONING_MESSAGE_CONTENT', messageId, delta: 'Hmm' },
  { type: 'REASONING_MESSAGE_END', messageId },
  { type: 'REASONING_END', messageId },
  { type: 'REASONING_ENCRYPTED_VALUE', subtype: 'message', entityId: messageId, encryptedValue: 'sealed' },
];
