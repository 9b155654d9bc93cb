import { createTestAgent } from '../support/agent';
import { BASIC_ID } from '../support/messages';

export const buildCreate = (surfaceId = 'tea', fields = {}) => ({
  version: 'v0.9',
  createSurface: { surfaceId, catalogId: BASIC_ID, ...fields },
});

export const buildDataUpdate = (path, value, surfaceId = 'tea') => ({
  version: 'v0.9',
  updateDataModel: { surfaceId, path, value },
});

/** A title, a text field and an "Order" button. */
export const buildForm = (surfaceId = 'tea', fields = {}) => [
  buildCreate(surfaceId, fields),
  {
    version: 'v0.9',
    updateComponents: {
      surfaceId,
      components: [
        { id: 'root', component: 'Column', children: ['title', 'note', 'go'] },
        { id: 'title', component: 'Text', text: { path: '/title' } },
        { id: 'note', component: 'TextField', label: 'Note', value: { path: '/note' } },
        {
          id: 'go',
          component: 'Button',
          child: 'label',
          action: { event: { name: 'order', context: { note: { path: '/note' } } } },
        },
        { id: 'label', component: 'Text', text: 'Order' },
      ],
    },
  },
  buildDataUpdate('/', { title: 'Sencha 🍵', note: '' }, surfaceId),
];

export const waitForever = () => new Promise<void>(() => {});

export const encodeSse = (values, lineEnding = '\n') =>
  values.map((value) => `data: ${JSON.stringify(value)}${lineEnding}${lineEnding}`).join('');

/** A test agent with the accessors that transport tests compare. */
export function createTestChat(transport, options = {}) {
  const agent = createTestAgent(transport, options);
  const formatPart = (part) =>
    part.type === 'surface'
      ? `<${part.surfaceId}>`
      : part.type === 'text'
        ? part.text || []
        : `[${part.type}]`;
  return {
    ...agent,
    /** The assistant's parts in order: text as it is, a surface as `<id>`, and any other as `[type]`. */
    formatParts: () => agent.getParts().flatMap(formatPart),
    getData: (path = '/', surfaceId = 'tea') => agent.store.getData(surfaceId, path),
    getStatus: () => agent.getState().status,
    getError: () => agent.getState().error as any,
    getUserMessageIds: () => agent.getState().messages.flatMap(({ role, id }) => (role === 'user' ? id : [])),
  };
}
