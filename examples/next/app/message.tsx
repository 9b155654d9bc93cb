import { memo, useState, type ReactNode } from 'react';
import { A2uiSurface, type AgentControls, type ConversationMessage, type MessagePart } from 'use-a2ui';
import { Markdown } from 'use-a2ui/basic';

interface MessageProps {
  message: ConversationMessage;
  onEdit: AgentControls['editMessage'];
}

function renderPart(part: MessagePart, role: ConversationMessage['role']): ReactNode {
  switch (part.type) {
    case 'text':
      return role === 'user' ? part.text : <Markdown>{part.text}</Markdown>;
    case 'surface':
      return <A2uiSurface surfaceId={part.surfaceId} />;
    case 'reasoning':
      return (
        <details open={part.isStreaming}>
          <summary>Reasoning</summary>
          {part.text}
        </details>
      );
    case 'action':
      return `You chose “${part.action.name}”`;
    case 'tool':
      return <small>{`Tool ${part.name}: ${part.error ?? part.state}`}</small>;
    case 'file':
      return `File: ${part.filename ?? part.mediaType}`;
  }
}

/** A message keeps its identity until it changes, so only the one that is streaming renders again. */
export const Message = memo(function Message({ message: { id, role, parts, unsent }, onEdit }: MessageProps) {
  const [isEditing, setIsEditing] = useState(false);
  const text = parts.find((part) => part.type === 'text')?.text;

  function submitEdit(form: FormData): void {
    const files = parts.flatMap((part) => (part.type === 'file' ? { ...part, url: part.url! } : []));
    void onEdit(id, String(form.get('text')), { files });
    setIsEditing(false);
  }

  return isEditing ? (
    <form className="toolbar" action={submitEdit}>
      <input name="text" aria-label="Edited message" defaultValue={text} required autoFocus />
      <button>Save</button>
      <button type="button" onClick={() => setIsEditing(false)}>
        Cancel
      </button>
    </form>
  ) : (
    <article className={role}>
      {parts.map((part) => (
        <div key={part.id}>{renderPart(part, role)}</div>
      ))}
      {unsent && <small>{unsent === 'queued' ? 'Waiting…' : 'Not sent'}</small>}
      {role === 'user' && text && !unsent && <button onClick={() => setIsEditing(true)}>Edit</button>}
    </article>
  );
});
