import { Fragment, memo, useState, type ComponentType, type ReactNode } from 'react';
import type { ConversationMessage } from '../agent/types';

const CHUNK_SIZE = 64;

/** The props of `A2uiMessageList`. */
export interface A2uiMessageListProps {
  messages: readonly ConversationMessage[];
  /** Renders one message. Define it outside your component, and give it other values through context. */
  component: ComponentType<{ message: ConversationMessage }>;
  /** Wraps each run of about 64 messages, so that the browser can skip unchanged runs. Define it outside too. */
  groupComponent?: ComponentType<{ children: ReactNode }>;
}

interface Chunk {
  readonly key: number;
  readonly messages: ConversationMessage[];
}

/** Renders a transcript in memoized chunks, so that a delta renders one message however long the transcript is. */
export function A2uiMessageList({ messages, ...components }: A2uiMessageListProps): ReactNode {
  const [splitMessages] = useState(createMessageSplitter);
  return splitMessages(messages).map((chunk) => (
    <MessageChunk key={chunk.key} messages={chunk.messages} {...components} />
  ));
}

const MessageChunk = /* @__PURE__ */ memo(function MessageChunk({
  messages,
  component,
  groupComponent: Group = Fragment,
}: A2uiMessageListProps) {
  return (
    <Group>
      {messages.map((message) => (
        <Message key={message.id} message={message} component={component} />
      ))}
    </Group>
  );
});

const Message = /* @__PURE__ */ memo(function Message(
  props: Pick<A2uiMessageListProps, 'component'> & { message: ConversationMessage },
) {
  return <props.component message={props.message} />;
});

/** React remounts a message that changes chunk, so each stays in its own when an earlier one is removed. */
function createMessageSplitter(): (messages: readonly ConversationMessage[]) => Chunk[] {
  let chunks: Chunk[] = [];
  let lastKey = 0;
  return (messages) => {
    let index = 0;
    // The last chunk is always rebuilt, as it may have room for new messages.
    const changedIndex = chunks.findIndex((chunk, chunkIndex) => {
      const isUnchanged =
        chunkIndex < chunks.length - 1 &&
        chunk.messages.every((message, offset) => message === messages[index + offset]);
      if (isUnchanged) index += chunk.messages.length;
      return !isUnchanged;
    });
    const changed = chunks.slice(changedIndex);
    const keyById = new Map(changed.flatMap(({ key, messages }) => messages.map(({ id }) => [id, key])));
    const rebuilt: Chunk[] = [];
    const usedKeys = new Set<number>();
    for (const message of messages.slice(index)) {
      const [last, key] = [rebuilt.at(-1), keyById.get(message.id)];
      const isOwnChunkFree = key !== undefined && !usedKeys.has(key);
      if (isOwnChunkFree || !last || (key !== last.key && last.messages.length >= CHUNK_SIZE))
        rebuilt.push({ key: isOwnChunkFree ? key : ++lastKey, messages: [] });
      usedKeys.add(rebuilt.at(-1)!.key);
      rebuilt.at(-1)!.messages.push(message);
    }
    return (chunks = [...chunks.slice(0, Math.max(0, changedIndex)), ...rebuilt]);
  };
}
