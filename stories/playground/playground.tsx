import { useEffect, useRef, useState, useSyncExternalStore, type ReactElement } from 'react';
import type { A2uiVersion } from 'use-a2ui/server';
import { Button, Panel } from '../support/demo';
import './playground.css';
import { Results } from './results';
import { samples, type SampleName } from './samples';
import { createSession, type Session, type SessionOptions } from './session';
import { getDraftText, useDrafts, type Drafts } from './use-drafts';

const STREAM_INTERVAL_MS = 400;

interface PlaygroundProps {
  initialSample: SampleName;
  /** The `localStorage` key of the edited text. Without it, nothing is persisted. */
  storageKey?: string;
}

function startSession(options: SessionOptions, itemCount: number): Session {
  const session = createSession(options);
  session.advance(itemCount);
  return session;
}

function selectLine(textarea: HTMLTextAreaElement, line: number): void {
  const lines = textarea.value.split('\n', line);
  const end = lines.join('\n').length;
  // A textarea scrolls to its caret on focus, but not to a range.
  textarea.setSelectionRange(end, end);
  textarea.focus();
  textarea.setSelectionRange(end - lines.at(-1)!.length, end);
}

export function Playground({ initialSample, storageKey }: PlaygroundProps): ReactElement {
  const [drafts, setDrafts] = useDrafts(initialSample, storageKey);
  const [options, setOptions] = useState<SessionOptions>({
    text: getDraftText(drafts),
    version: 'v0.9',
    basicCatalogIds: [],
  });
  const [session, setSession] = useState(() => startSession(options, Infinity));
  const [isPlaying, setIsPlaying] = useState(false);
  const { appliedCount, rejectedCount, isComplete } = useSyncExternalStore(
    session.subscribe,
    session.getProgress,
  );
  const isStreaming = isPlaying && !isComplete;
  const textarea = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    if (!isStreaming) return;
    const timer = setInterval(() => session.advance(1), STREAM_INTERVAL_MS);
    return () => clearInterval(timer);
  }, [isStreaming, session]);

  function restartSession(change: Partial<SessionOptions>, itemCount = Infinity): void {
    const nextOptions = { ...options, ...change };
    setOptions(nextOptions);
    setSession(startSession(nextOptions, itemCount));
    setIsPlaying(false);
  }

  function updateDrafts(change: Partial<Drafts>): void {
    const nextDrafts = { ...drafts, ...change };
    setDrafts(nextDrafts);
    restartSession({ text: getDraftText(nextDrafts) });
  }

  const setText = (text: string | undefined): void =>
    updateDrafts({ texts: { ...drafts.texts, [drafts.selected]: text } });

  /** Starts again from the first message if the session is complete. */
  function advanceSession(itemCount: number, shouldPlay = false): void {
    if (isComplete) restartSession({}, itemCount);
    else session.advance(itemCount);
    setIsPlaying(shouldPlay);
  }

  return (
    <div className="playground side-by-side">
      <Panel title="Input: JSON, server-sent events or a model reply">
        <div className="controls">
          <select
            aria-label="Sample"
            value={drafts.selected}
            onChange={({ target }) => updateDrafts({ selected: target.value as SampleName })}
          >
            {(Object.keys(samples) as SampleName[]).map((name) => (
              <option key={name} value={name}>
                {drafts.texts[name] === undefined ? name : `${name} (edited)`}
              </option>
            ))}
          </select>
          {session.format === 'a model reply' && (
            <select
              aria-label="Protocol version"
              value={options.version}
              onChange={({ target }) => restartSession({ version: target.value as A2uiVersion })}
            >
              <option value="v0.9">Compile to v0.9</option>
              <option value="1.0">Compile to 1.0</option>
            </select>
          )}
          {drafts.texts[drafts.selected] !== undefined && (
            <Button onClick={() => setText(undefined)}>Discard edits</Button>
          )}
        </div>
        <textarea
          ref={textarea}
          className="code"
          aria-label="Messages"
          dir="ltr"
          spellCheck={false}
          value={options.text}
          onChange={({ target }) => setText(target.value)}
        />
        <div className="controls">
          <Button onClick={() => advanceSession(1)}>Step</Button>
          <Button onClick={() => (isStreaming ? setIsPlaying(false) : advanceSession(1, true))}>
            {isStreaming ? 'Pause' : 'Stream'}
          </Button>
          <Button onClick={() => advanceSession(Infinity)}>Apply all</Button>
          <Button onClick={() => restartSession({}, 0)}>Rewind</Button>
        </div>
        <output className="hint">
          {`Read as ${session.format}: ${appliedCount} of ${session.items.length} messages applied, ${rejectedCount} rejected.`}
        </output>
      </Panel>
      <Results
        session={session}
        onSelectLine={(line) => selectLine(textarea.current!, line)}
        onUseBasicCatalog={(id) => restartSession({ basicCatalogIds: [...options.basicCatalogIds, id] })}
      />
    </div>
  );
}
