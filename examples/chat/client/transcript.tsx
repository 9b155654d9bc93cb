import { memo, useState, type ReactElement, type ReactNode } from 'react';
import {
  A2uiSurface,
  type AgentControls,
  type ConversationMessage,
  type MessagePart,
  type UseA2uiAgentResult,
} from 'use-a2ui';
import { Markdown, SurfaceStatus } from 'use-a2ui/basic';
import { tools } from './tools';

/** Renders the result of `useA2uiAgent`. It needs an `A2uiProvider` with the agent's store. */
export function Transcript({ agent }: { agent: UseA2uiAgentResult }): ReactElement {
  const { messages, status, error, canRetry, capabilities, retry, regenerateMessage } = agent;
  const onEdit = capabilities.edit ? agent.editMessage : undefined;
  const canRegenerate = capabilities.edit && status === 'ready' && !canRetry && messages.length > 0;
  return (
    <div className="transcript" role="log" aria-label="Conversation" aria-busy={status === 'streaming'}>
      {messages.map((message) => (
        <Message key={message.id} message={message} onEdit={onEdit} onToolOutput={agent.addToolOutput} />
      ))}
      {status === 'submitted' && <p className="note">Thinking…</p>}
      {/* The error of a failed turn is on its message. Others, such as an oversized file, have no message. */}
      {error && !messages.some((message) => message.error === error.message) && (
        <SurfaceStatus status="failed">{error.message}</SurfaceStatus>
      )}
      {canRetry && (
        <button className="button" onClick={retry}>
          Try again
        </button>
      )}
      {canRegenerate && (
        <button className="text-button" onClick={() => regenerateMessage()}>
          Regenerate
        </button>
      )}
    </div>
  );
}

interface MessageProps {
  message: ConversationMessage;
  onEdit: AgentControls['editMessage'] | undefined;
  onToolOutput: AgentControls['addToolOutput'];
}

/** A message keeps its identity until it changes, so only the one that is streaming renders again. */
const Message = memo(function Message({ message, onEdit, onToolOutput }: MessageProps): ReactElement {
  const { id, role, parts, unsent, status, error } = message;
  const [isEditing, setIsEditing] = useState(false);
  const text = parts.find((part) => part.type === 'text')?.text;
  const canEdit = onEdit && role === 'user' && !unsent && text !== undefined;

  function submitEdit(form: FormData): void {
    const files = parts.flatMap((part) => (part.type === 'file' ? { ...part, url: part.url! } : []));
    void onEdit!(id, String(form.get('text')), { files });
    setIsEditing(false);
  }

  function renderPart(part: MessagePart): ReactNode {
    switch (part.type) {
      case 'text':
        return role === 'user' ? part.text : <Markdown>{part.text}</Markdown>;
      case 'reasoning':
        return (
          <details open={part.isStreaming}>
            <summary>Reasoning</summary>
            {part.text}
          </details>
        );
      case 'surface':
        return <A2uiSurface surfaceId={part.surfaceId} pending={!status && <SurfaceStatus />} />;
      case 'status':
        return <SurfaceStatus status={part.status} />;
      case 'action':
        return part.action.userMessage ?? `You chose “${part.action.name.replaceAll('_', ' ')}”`;
      case 'file':
        if (part.url && part.mediaType.startsWith('image/'))
          return <img src={part.url} alt={part.filename ?? 'Attachment'} />;
        return `Attachment: ${part.filename ?? part.mediaType}`;
      case 'tool':
        if (part.name === 'approve_payment') return <Approval part={part} onToolOutput={onToolOutput} />;
        return part.name! in tools && `Tool ${part.name}: ${part.error ?? part.state}`;
      default:
        return null;
    }
  }

  return isEditing ? (
    <form className="composer" action={submitEdit}>
      <input name="text" aria-label="Edited message" defaultValue={text} required autoFocus />
      <button type="button" className="button" onClick={() => setIsEditing(false)}>
        Cancel
      </button>
      <button className="button primary">Save</button>
    </form>
  ) : (
    <div className={`message ${role}`}>
      {parts.map((part) => (
        <div key={part.id} data-part={part.type}>
          {renderPart(part)}
        </div>
      ))}
      {canEdit && (
        <button className="text-button" onClick={() => setIsEditing(true)}>
          Edit
        </button>
      )}
      {unsent && <p className="note">{unsent === 'queued' ? 'Waiting…' : 'Not sent'}</p>}
      {status === 'stopped' && <p className="note">You stopped this answer.</p>}
      {status === 'failed' && <SurfaceStatus status="failed">{error}</SurfaceStatus>}
    </div>
  );
});

type ApprovalProps = { part: MessagePart & { type: 'tool' } } & Pick<MessageProps, 'onToolOutput'>;

function Approval({ part: { toolCallId, state, input, output }, onToolOutput }: ApprovalProps): ReactNode {
  if (state === 'running') return null;
  if (state === 'error') return 'The payment was cancelled.';
  if (state === 'complete')
    return `You ${(output as { approved: boolean }).approved ? 'approved' : 'declined'} the payment.`;
  // A call is `waiting` only after its input has passed the tool's schema.
  const { amount, purpose } = input as { amount: number; purpose: string };
  const sendChoice = (approved: boolean) => onToolOutput({ toolCallId, output: { approved } });
  return (
    <div className="approval">
      <span>{`Pay €${amount} for ${purpose}?`}</span>
      <button className="button" onClick={() => sendChoice(false)}>
        Decline
      </button>
      <button className="button primary" onClick={() => sendChoice(true)}>
        Approve
      </button>
    </div>
  );
}
