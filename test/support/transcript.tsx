import { A2uiSurface } from 'use-a2ui';

/** The text and the surfaces of a conversation, as the README renders them. */
export const Transcript = ({ store, messages }) =>
  messages.flatMap((message) =>
    message.parts.map((part) => (
      <div key={part.id}>
        {part.type === 'text' && part.text}
        {part.type === 'surface' && <A2uiSurface store={store} surfaceId={part.surfaceId} />}
      </div>
    )),
  );
