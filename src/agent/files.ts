import { quoteIdentifier } from '../protocol/errors';
import type { Session } from './session';
import type { FileReference, InputPart } from './transport';
import type { MessagePart } from './types';

const DEFAULT_MAX_FILE_BYTES = 5_000_000;

type FilePart = Extract<MessagePart, { type: 'file' }>;

/** The input part for an attachment. A `File` becomes a data URL. */
export async function readFilePart(
  file: File | FileReference,
  maxBytes = DEFAULT_MAX_FILE_BYTES,
): Promise<InputPart> {
  if ('url' in file)
    return { type: 'file', url: file.url, mediaType: file.mediaType, filename: file.filename };
  if (file.size > maxBytes) {
    const [size, limit] = [file.size, maxBytes].map((bytes) => bytes.toLocaleString('en-US'));
    throw new Error(
      `The file ${quoteIdentifier(file.name)} has ${size} bytes, which exceeds maxFileBytes (${limit}). Upload it and send its URL.`,
    );
  }
  const mediaType = file.type || 'application/octet-stream';
  const base64 = new Uint8Array(await file.arrayBuffer()).toBase64();
  return { type: 'file', url: `data:${mediaType};base64,${base64}`, mediaType, filename: file.name };
}

/** Withholds the URL of a file from the agent until the media policy allows it. Throws for an unsupported scheme. */
export function applyMediaPolicy(session: Session, part: FilePart): FilePart {
  const { url = '', id } = part;
  const media = session.store.resolveMedia(url);
  if (!media.blocked) return part;
  const load = (): void =>
    session.update(() => {
      media.load();
      const { transcript } = session.conversation;
      if (transcript.getPart(id)) transcript.setPart(part);
    });
  return { ...part, url: undefined, blocked: { url, host: media.host, load } };
}
