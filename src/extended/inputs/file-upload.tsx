import { createContext, useContext, useMemo, type ReactElement, type ReactNode } from 'react';

/** Base64 adds a third, which keeps an action with inline files under the default `maxMessageBytes`. */
const DEFAULT_MAX_INLINE_BYTES = 5_000_000;

export interface FileUploadOptions {
  /** Stores a file and returns the URL that the agent receives. Without it, files are sent inline as data URLs. */
  upload?: (file: File, options: { signal: AbortSignal }) => Promise<string>;
  /** With `upload`, the limit for each file (none by default). Without it, for one input's files in total (5 MB). */
  maxBytes?: number;
}

const FileUploadContext = createContext<FileUploadOptions>({});

/** Configures every FileInput inside it. */
export function FileUploadProvider({
  upload,
  maxBytes,
  children,
}: FileUploadOptions & { children?: ReactNode }): ReactElement {
  const options = useMemo(() => ({ upload, maxBytes }), [upload, maxBytes]);
  return <FileUploadContext.Provider value={options}>{children}</FileUploadContext.Provider>;
}

function readAsDataUrl(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

export function useFileUpload(): Required<FileUploadOptions> & { isInline: boolean } {
  const { upload, maxBytes } = useContext(FileUploadContext);
  return {
    upload: upload ?? readAsDataUrl,
    maxBytes: maxBytes ?? (upload ? Infinity : DEFAULT_MAX_INLINE_BYTES),
    isInline: !upload,
  };
}

/** Returns the decoded size of a base64 data URL, and 0 for any other value. */
export function getInlineByteCount(url: unknown): number {
  if (typeof url !== 'string' || !url.startsWith('data:')) return 0;
  const paddingLength = url.endsWith('==') ? 2 : Number(url.endsWith('='));
  return ((url.length - url.indexOf(',') - 1) * 3) / 4 - paddingLength;
}

/** Browsers apply `accept` only in the file dialog, where the user can override it, and not to dropped files. */
export function isAcceptedType({ name, type }: File, accept = ''): boolean {
  const patterns = accept.toLowerCase().match(/[^\s,]+/g) ?? [];
  return (
    patterns.length === 0 ||
    patterns.some((pattern) => {
      if (pattern === '*' || pattern === '*/*') return true;
      if (!pattern.includes('/')) return name.toLowerCase().endsWith(pattern.replace(/^\*?\.?/, '.'));
      return pattern.endsWith('/*') ? type.startsWith(pattern.slice(0, -1)) : type === pattern;
    })
  );
}
