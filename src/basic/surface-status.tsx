import { CircleAlert } from 'lucide';
import type { ReactElement, ReactNode } from 'react';
import { renderLucideIcon } from './icons/lucide';
import { useBasicStrings } from './strings';

/** The props of `SurfaceStatus`. */
export interface SurfaceStatusProps {
  /** The `status` of a transcript's status part. The default, `pending`, is for a surface that has no root yet. */
  status?: 'pending' | 'building' | 'retrying' | 'failed';
  /** Adds a retry button when `status` is `failed`. */
  onRetry?: () => void;
  /** Replaces the built-in text. */
  children?: ReactNode;
}

/** A placeholder for a surface that is loading or has failed. */
export function SurfaceStatus({ status = 'pending', onRetry, children }: SurfaceStatusProps): ReactElement {
  const strings = useBasicStrings();
  const hasFailed = status === 'failed';
  return (
    <div data-a2ui="SurfaceStatus" data-status={status} role="status">
      {hasFailed && renderLucideIcon(CircleAlert)}
      <span data-a2ui-part="status-text">{children ?? strings[status]}</span>
      {hasFailed && onRetry && (
        <button type="button" data-a2ui="Button" data-variant="default" onClick={() => onRetry()}>
          {strings.retry}
        </button>
      )}
    </div>
  );
}
