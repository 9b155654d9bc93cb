import { buildBookingForm } from './booking-form';
import { StaticSurface } from './static-surface';

export function DarkForm() {
  return (
    <div style={{ colorScheme: 'dark', background: '#18181b', color: '#f4f4f5' }}>
      <StaticSurface messages={buildBookingForm()} />
    </div>
  );
}
