/// <reference lib="esnext.temporal" />
import { extendedDefinition, type A2uiMessage } from 'use-a2ui/core';
import { createSurfaceBuilder } from 'use-a2ui/server';

const { createSurface } = createSurfaceBuilder(extendedDefinition);

const TIMES = ['18:00', '19:00', '20:00', '21:00'];

/** Returns the local date as `YYYY-MM-DD`. */
export const getToday = (): string => Temporal.Now.plainDateISO().toString();

export function buildBookingForm(surfaceId: string): A2uiMessage[] {
  const data = { name: '', email: '', date: getToday(), time: ['19:00'], guests: 2 };
  return createSurface({ surfaceId, data }, (ui, { path, call, event }) => {
    const name = path('/name');
    const email = path('/email');
    const date = path('/date');
    const time = path('/time');
    const guests = path('/guests');
    const children = [
      ui.Text({ id: 'title', text: 'Your table at Olive & Ember', variant: 'h3' }),
      ui.TextField({
        id: 'name',
        label: 'Name',
        value: name,
        checks: [{ condition: call('required', { value: name }), message: 'Enter your name.' }],
      }),
      ui.TextField({
        id: 'email',
        label: 'Email',
        value: email,
        checks: [{ condition: call('email', { value: email }), message: 'Enter an email address.' }],
      }),
      ui.Row({
        children: [
          ui.DateTimeInput({
            id: 'date',
            label: 'Day',
            value: date,
            enableDate: true,
            min: getToday(),
            weight: 1,
            checks: [{ condition: call('required', { value: date }), message: 'Pick a day.' }],
          }),
          ui.Slider({ id: 'guests', label: 'Guests', value: guests, min: 1, max: 8, steps: 7, weight: 1 }),
        ],
      }),
      ui.ChoicePicker({
        id: 'time',
        label: 'Time',
        value: time,
        displayStyle: 'chips',
        options: TIMES.map((value) => ({ label: value, value })),
      }),
      // A primary Button's action is not sent while a field in its context is invalid.
      ui.Button({
        id: 'book',
        child: ui.Text({ text: 'Book the table' }),
        variant: 'primary',
        action: event('book', { name, email, date, time, guests }),
      }),
    ];
    return ui.Card({ child: ui.Column({ id: 'form', children }) });
  });
}

/** Keeps only the components, so that an existing surface changes its view and keeps its data. */
const keepComponents = (messages: A2uiMessage[]): A2uiMessage[] =>
  messages.filter((message) => 'updateComponents' in message);

export const buildFormReset = (surfaceId: string): A2uiMessage[] =>
  keepComponents(buildBookingForm(surfaceId));

interface Booking {
  date: string;
  time: string;
  guests: number;
  reference: string;
}

/** Uses literals, not bindings: the user can edit the form's data after the booking was sent. */
export function buildConfirmation(
  surfaceId: string,
  { date, time, guests, reference }: Booking,
): A2uiMessage[] {
  const day = Temporal.PlainDate.from(date).toLocaleString('en-US', {
    weekday: 'long',
    month: 'long',
    day: 'numeric',
  });
  const messages = createSurface({ surfaceId }, (ui, { event }) => {
    const children = [
      ui.Row({
        align: 'center',
        children: [ui.Icon({ name: 'check' }), ui.Text({ text: 'You are booked', variant: 'h3' })],
      }),
      ui.Text({ text: `A table for ${guests} on ${day} at ${time}.` }),
      ui.Text({ text: reference, variant: 'caption' }),
      ui.Button({ child: ui.Text({ text: 'Change the booking' }), action: event('change_booking') }),
    ];
    return ui.Card({ child: ui.Column({ align: 'start', children }) });
  });
  return keepComponents(messages);
}
