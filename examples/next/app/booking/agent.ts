'use server';

import { basicDefinition, type A2uiAction, type A2uiMessage } from 'use-a2ui/core';
import { createSurfaceBuilder } from 'use-a2ui/server';

// These two functions replace an agent. They run only on the server.

const { createSurface } = createSurfaceBuilder(basicDefinition);
const surfaceId = 'booking';

export async function openBooking(): Promise<A2uiMessage[]> {
  const data = { name: '', guests: 2, time: '2027-06-18T19:30:00' };
  return createSurface({ surfaceId, data }, (ui, { path, call, event }) => {
    const name = path('/name');
    const guests = path('/guests');
    const checks = [{ condition: call('required', { value: name }), message: 'Tell us your name.' }];
    const children = [
      ui.Text({ id: 'title', text: 'Book a table', variant: 'h1' }),
      ui.Text({
        id: 'time',
        text: call('formatDate', { value: path('/time'), format: "EEEE d MMMM 'at' HH:mm" }),
      }),
      ui.TextField({ label: 'Name', value: name, checks }),
      ui.Slider({ label: 'Guests', value: guests, min: 1, max: 8 }),
      ui.Button({
        child: ui.Text({ text: 'Book' }),
        variant: 'primary',
        checks,
        action: event('book', { name, guests }),
      }),
    ];
    return ui.Card({ child: ui.Column({ id: 'form', children }) });
  });
}

export async function handleAction({ context }: A2uiAction): Promise<A2uiMessage[]> {
  // Text is Markdown, so user input must be escaped.
  const text = `Booked for ${context.name}, party of ${context.guests}.`.replace(/[\\`*_~[\]<>&]/g, '\\$&');
  const components = [
    { id: 'form', component: 'Column', children: ['title', 'time', 'confirmation'] },
    { id: 'confirmation', component: 'Text', text },
  ];
  return [{ version: 'v0.9', updateComponents: { surfaceId, components } }];
}
