// @vitest-environment jsdom
import './dom';
import { fireEvent, render, screen } from '@testing-library/react';
import { A2uiSurface } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { expect, it } from 'vitest';
import { createChat } from '../ag-ui/conversation';
import { buildToolCall } from '../ag-ui/events';
import { serveRuntime } from './runtime';

const version = '1.0';
const surfaceId = 'trails';
const buildRenderUiCall = (id, ...operations) => [
  buildToolCall(id, 'render_ui', { target: 'chat', operations }),
];
const buildComponents = (...components) => ({ version, updateComponents: { surfaceId, components } });
const buildLabel = (text) => ({ id: 'label', component: 'Text', text });

/** What turns CopilotKit's experimental `render_ui` tool on. */
function buildUiProps(surfaceIds) {
  const components = {
    Text: { props: { properties: { text: { type: 'string' } } } },
    Button: { props: {}, slots: { child: 'single' }, events: { action: { parameters: {} } } },
  };
  const catalogId = basicCatalog.id;
  return {
    [version]: {
      supportedCatalogIds: [catalogId],
      inlineCatalogs: [{ catalogId, protocolVersion: '1.0', components, functions: {} }],
    },
    metadata: {
      extensions: {
        copilotkit_format: 3,
        copilotkit_transport: 'tool',
        copilotkit_targets: [{ id: 'chat', kind: 'chat' }],
        copilotkit_surfaces: Object.fromEntries(surfaceIds.map((id) => [id, { target: 'chat' }])),
        copilotkit_contextSent: false,
      },
    },
  };
}

it("renders a runtime's generative UI, sends a click to its agent, and applies the update", async () => {
  const button = { id: 'root', component: 'Button', child: 'label', action: { event: { name: 'pick' } } };
  const { runtimeUrl, inputs } = await serveRuntime([
    buildRenderUiCall(
      'a',
      { version, createSurface: { surfaceId } },
      buildComponents(button, buildLabel('Pick')),
    ),
    buildRenderUiCall('b', buildComponents(buildLabel('Picked'))),
  ]);
  const body = () => ({
    forwardedProps: { copilotkit: { ui: buildUiProps(chat.store.getState().surfaceIds) } },
  });
  const chat = createChat({ url: `${runtimeUrl}/agent/default/run`, body }, { catalogs: [basicCatalog] });
  await chat.send('Trails?');
  render(<A2uiSurface store={chat.store} surfaceId={surfaceId} />);
  fireEvent.click(screen.getByText('Pick'));
  await screen.findByText('Picked', {}, { timeout: 10_000 });
  expect(inputs[1].messages.at(-1).content).toContain('"pick"');
  expect(chat.errors).toEqual([]);
});
