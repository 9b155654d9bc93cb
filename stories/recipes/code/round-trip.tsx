import { useEffect, useState } from 'react';
import { A2uiSurface, useA2uiAgent, type A2uiAction, type Transport } from 'use-a2ui';
import { basicCatalog, SurfaceStatus } from 'use-a2ui/basic';
import 'use-a2ui/basic.css';
import { createMockTransport } from 'use-a2ui/testing';
import { buildBookingForm } from './booking-form';

interface BookingChatProps {
  delayMs: number;
  failureCount: number;
  onAction: (action: A2uiAction) => void;
}

/** A scripted agent. For a real one, use `createAgUiTransport({ url })` or another transport. */
function createBookingTransport(delayMs: number, failureCount: number): Transport {
  let attemptCount = 0;
  return createMockTransport({
    turns({ action }) {
      if (!action) return buildBookingForm();
      if (action.name !== 'book') return [];
      const { name, time, guests } = action.context;
      const result =
        attemptCount++ < failureCount
          ? new Error('The restaurant did not answer.')
          : `Booked for ${name} at ${time}, party of ${guests}.`;
      return [{ delay: delayMs }, result];
    },
  });
}

export function BookingChat({ delayMs, failureCount, onAction }: BookingChatProps) {
  const [transport] = useState(() => createBookingTransport(delayMs, failureCount));
  const { store, messages, error, send, retry } = useA2uiAgent({
    transport,
    catalogs: [basicCatalog],
    onAction,
  });
  useEffect(() => void send('Book a table'), [send]);

  const replyParts = messages.flatMap(({ role, parts }) => (role === 'assistant' ? parts : []));
  return (
    <>
      {replyParts.map((part) =>
        part.type === 'surface' ? (
          <A2uiSurface key={part.id} store={store} surfaceId={part.surfaceId} pending={<SurfaceStatus />} />
        ) : (
          part.type === 'text' && <div key={part.id}>{part.text}</div>
        ),
      )}
      {error && (
        <SurfaceStatus status="failed" onRetry={retry}>
          {error.message}
        </SurfaceStatus>
      )}
    </>
  );
}
