import { useRef, useState, type SubmitEvent } from 'react';

interface ComposerProps {
  isBusy: boolean;
  onSend(text: string, files: FileList | undefined): void;
  onStop(): void;
}

export function Composer({ isBusy, onSend, onStop }: ComposerProps) {
  const fileInput = useRef<HTMLInputElement>(null);
  const [text, setText] = useState('');
  const [fileCount, setFileCount] = useState(0);

  function submitMessage(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    if (!text.trim() && !fileCount) return;
    onSend(text, fileInput.current?.files ?? undefined);
    event.currentTarget.reset();
    setText('');
    setFileCount(0);
  }

  return (
    <form className="toolbar" onSubmit={submitMessage}>
      <input
        ref={fileInput}
        type="file"
        multiple
        hidden
        onChange={({ target }) => setFileCount(target.files!.length)}
      />
      <button type="button" onClick={() => fileInput.current?.click()}>
        {fileCount ? `Files: ${fileCount}` : 'Attach'}
      </button>
      <input
        aria-label="Message"
        placeholder="Message"
        value={text}
        onChange={({ target }) => setText(target.value)}
      />
      <button>Send</button>
      {isBusy && (
        <button type="button" onClick={onStop}>
          Stop
        </button>
      )}
    </form>
  );
}
