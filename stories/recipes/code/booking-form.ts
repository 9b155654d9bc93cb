import { basicDefinition, type A2uiMessage } from 'use-a2ui/core';
import { createSurfaceBuilder } from 'use-a2ui/server';

const { createSurface } = createSurfaceBuilder(basicDefinition);

export const englishLabels = {
  title: 'Book a table',
  name: 'Name',
  nameRequired: 'Tell us your name.',
  time: 'Time',
  guests: 'Guests',
  seating: 'Seating',
  inside: 'Inside',
  terrace: 'Terrace',
  remind: 'Remind me on the day',
  terms: 'Terms',
  termsText: 'We hold a table for 15 minutes.',
  book: 'Book',
};

/** Builds the messages of the surface "booking". In your application, an agent sends them. */
export function buildBookingForm(labels = englishLabels): A2uiMessage[] {
  const data = { name: '', time: '19:30', guests: 2, seating: ['inside'], remind: true };
  return createSurface({ surfaceId: 'booking', data }, (ui, { path, call, event }) => {
    const fields = {
      name: path('/name'),
      time: path('/time'),
      guests: path('/guests'),
      seating: path('/seating'),
      remind: path('/remind'),
    };
    const checks = [{ condition: call('required', { value: fields.name }), message: labels.nameRequired }];
    const children = [
      ui.Text({ text: labels.title, variant: 'h2' }),
      ui.Row({
        children: [
          ui.TextField({ label: labels.name, value: fields.name, checks, weight: 2 }),
          ui.DateTimeInput({ label: labels.time, value: fields.time, enableTime: true, weight: 1 }),
        ],
      }),
      ui.Slider({ label: labels.guests, value: fields.guests, min: 1, max: 8 }),
      ui.ChoicePicker({
        label: labels.seating,
        value: fields.seating,
        displayStyle: 'chips',
        options: (['inside', 'terrace'] as const).map((value) => ({ value, label: labels[value] })),
      }),
      ui.CheckBox({ label: labels.remind, value: fields.remind }),
      ui.Row({
        justify: 'spaceBetween',
        children: [
          ui.Modal({
            trigger: ui.Button({ child: ui.Text({ text: labels.terms }), action: event('terms') }),
            content: ui.Text({ text: labels.termsText }),
          }),
          ui.Button({
            child: ui.Text({ text: labels.book }),
            variant: 'primary',
            action: event('book', fields),
          }),
        ],
      }),
    ];
    return ui.Card({ child: ui.Column({ children }) });
  });
}
