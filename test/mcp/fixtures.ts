import {
  buildBinding,
  buildButton,
  buildColumn,
  buildTextField,
  createMessageBuilders,
  buildText,
} from '../support/messages';
import { META_KEY } from './server';

export const MCP_CATALOG_ID = 'https://a2ui.org/specification/v1_0/catalogs/mcp/catalog.json';
export const tea = createMessageBuilders('tea');

/** The surface `tea`: a title, the field `note`, and the button `order`. */
export const buildForm = (createFields = {}, orderFields = {}) => [
  tea.buildCreateSurface(createFields),
  tea.buildUpdateComponents(
    buildColumn('root', ['title', 'note', 'order']),
    buildText('title', buildBinding('/title')),
    buildTextField('note', '/note'),
    ...buildButton('order', { note: buildBinding('/note') }, orderFields),
  ),
  tea.buildUpdateDataModel({ title: 'Menu', note: '' }),
];

export const buildTextResult = (text: string, fields = {}) => ({
  content: [{ type: 'text', text }],
  ...fields,
});
export const buildTemplateLink = (resourceUri: unknown) => ({ _meta: { [META_KEY]: { resourceUri } } });
export const buildToolCall = (args: object) => ({ call: 'callMcpTool', catalogId: MCP_CATALOG_ID, args });
export const buildToolAction = (args: object) => ({ action: { functionCall: buildToolCall(args) } });
