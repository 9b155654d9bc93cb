import type { ReactElement } from 'react';
import type { Problem } from './session';

interface ProblemListProps {
  problems: readonly Problem[];
  onSelectLine: (line: number) => void;
}

export function ProblemList({ problems, onSelectLine }: ProblemListProps): ReactElement {
  if (!problems.length) return <p className="hint">No problems.</p>;
  return (
    <ul className="problems" dir="ltr" tabIndex={0}>
      {problems.map(({ code, severity, surfaceId, componentId, path, message, line }, index) => (
        <li key={index} data-severity={severity}>
          {line !== undefined && (
            <button type="button" onClick={() => onSelectLine(line)}>
              Line {line}
            </button>
          )}
          <b>{code}</b> <small>{[severity, surfaceId, componentId, path].filter(Boolean).join(' · ')}</small>
          <div>{message}</div>
        </li>
      ))}
    </ul>
  );
}
