import { SurfaceStatus } from 'use-a2ui/basic';
import 'use-a2ui/basic.css';

export function StatusList({ onRetry }: { onRetry: () => void }) {
  return (
    <>
      <SurfaceStatus status="pending" />
      <SurfaceStatus status="building" />
      <SurfaceStatus status="retrying" />
      <SurfaceStatus status="failed" onRetry={onRetry} />
    </>
  );
}
