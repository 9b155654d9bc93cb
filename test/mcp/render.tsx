import { act, render } from '@testing-library/react';
import { useA2uiAgent } from 'use-a2ui';
import { basicCatalog } from 'use-a2ui/basic';
import { Transcript } from '../support/transcript';
import { createTestAgent } from '../support/agent';

/** An agent whose transcript is rendered. Its `send` resolves when React has updated. */
export function renderAgent(transport, { catalogs = [], ...options }: any = {}) {
  const agent = createTestAgent(transport, { catalogs: [basicCatalog, ...catalogs], ...options });
  const Chat = () => <Transcript {...useA2uiAgent({ agent })} />;
  render(<Chat />);
  return { ...agent, send: (input, sendOptions?) => act(() => agent.send(input, sendOptions)) };
}
