import { openBooking } from './agent';
import { Booking } from './booking';

/** A server component. A2UI messages are plain JSON, so they can be passed to a client component as a prop. */
export default async function Page() {
  return (
    <main>
      <Booking messages={await openBooking()} />
    </main>
  );
}
