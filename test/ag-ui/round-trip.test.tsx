// @vitest-environment jsdom
import { fireEvent, render as mount, screen, waitFor } from '@testing-library/react';
import { expect, it } from 'vitest';
import { App } from './app';
import { buildA2uiToolCall, buildDataUpdate, buildListData, buildRenderCall } from './events';
import { serveAgent } from './server';

it('renders a surface, sends its click in the shape that the middleware reads, and shows the answer', async () => {
  const { url, requests, inputs } = await serveAgent([
    [buildRenderCall('c', 's', buildListData())],
    [buildA2uiToolCall('f', buildDataUpdate('s', '/title', 'Picked'))],
  ]);
  mount(<App url={url} />);
  fireEvent.click(screen.getByText('Ask'));
  await waitFor(() => expect(screen.getByRole('main').dataset.status).toBe('ready'), { timeout: 10_000 });
  fireEvent.change(screen.getByLabelText('Note'), { target: { value: 'Bring water' } });
  fireEvent.click(screen.getByText('Pick'));
  await screen.findByText('Picked', {}, { timeout: 10_000 });

  expect(requests[1].forwardedProps.a2uiAction).toEqual({
    userAction: {
      name: 'pick',
      surfaceId: 's',
      sourceComponentId: 'pick',
      context: { note: 'Bring water' },
      timestamp: expect.any(String),
    },
  });
  expect(requests[1].messages.filter(({ role }) => role === 'user')).toHaveLength(1);
  expect(inputs[1].messages.at(-2).toolCalls[0].function.name).toBe('log_a2ui_event');
});
