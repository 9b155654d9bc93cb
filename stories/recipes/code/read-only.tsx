import { buildBookingForm } from './booking-form';
import { StaticSurface } from './static-surface';

export function ReadOnlyForm() {
  return <StaticSurface messages={buildBookingForm()} readOnly />;
}
