import { useRef, useState, type ReactElement } from 'react';

interface ComposerProps {
  isBusy: boolean;
  canAttach: boolean;
  onSend: (text: string, files: File[]) => void;
  onStop: () => void;
}

/** A message that is sent while the agent is busy is queued. */
export function Composer({ isBusy, canAttach, onSend, onStop }: ComposerProps): ReactElement {
  const [text, setText] = useState('');
  const [files, setFiles] = useState<File[]>([]);
  const fileInput = useRef<HTMLInputElement>(null);

  return (
    <form
      className="composer"
      onSubmit={(event) => {
        event.preventDefault();
        onSend(text.trim(), files);
        setText('');
        setFiles([]);
      }}
    >
      {files.length > 0 && (
        <div className="attachments">
          {files.map((file, index) => (
            <button
              key={index}
              type="button"
              className="button"
              aria-label={`Remove ${file.name}`}
              onClick={() => setFiles(files.toSpliced(index, 1))}
            >
              {file.name} ×
            </button>
          ))}
        </div>
      )}
      {canAttach && (
        <>
          <button
            type="button"
            className="button"
            aria-label="Attach files"
            onClick={() => fileInput.current!.click()}
          >
            +
          </button>
          <input
            ref={fileInput}
            type="file"
            multiple
            hidden
            onChange={({ target }) => {
              setFiles([...files, ...target.files!]);
              // Otherwise, choosing the same file again would not fire a change event.
              target.value = '';
            }}
          />
        </>
      )}
      <input
        aria-label="Message"
        placeholder="Ask for a table…"
        value={text}
        onChange={(event) => setText(event.target.value)}
      />
      {isBusy && (
        <button type="button" className="button" onClick={onStop}>
          Stop
        </button>
      )}
      <button type="submit" className="button primary" disabled={!text.trim() && !files.length}>
        Send
      </button>
    </form>
  );
}
