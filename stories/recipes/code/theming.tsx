import { buildBookingForm } from './booking-form';
import { StaticSurface } from './static-surface';

export const brandTheme = {
  '--a2ui-color-accent': '#0f766e',
  '--a2ui-color-card': 'rgb(15 118 110 / 6%)',
  '--a2ui-radius': '2px',
  '--a2ui-radius-large': '4px',
  '--a2ui-control-height': '2.25rem',
  fontFamily: 'Georgia, serif',
};

export function ThemedForm({ theme = brandTheme }) {
  return (
    <div style={theme}>
      <StaticSurface messages={buildBookingForm()} />
    </div>
  );
}
