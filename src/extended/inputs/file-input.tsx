import { Upload } from 'lucide';
import { useEffect, useState, type ChangeEvent, type ReactElement } from 'react';
import { CheckMessages } from '../../basic/forms/check-messages';
import { useField } from '../../basic/forms/use-field';
import { useA2uiInputError, useA2uiState, type JsonObject } from '../../index';
import { Glyph } from '../glyph';
import type { ExtendedProps } from '../props';
import { useExtendedStrings } from '../strings';
import { getNumberFormat } from '../values/intl';
import { stringifyField } from '../values/records';
import { getInlineByteCount, isAcceptedType, useFileUpload } from './file-upload';
import { RemovableItem } from './removable-item';

interface PendingFile {
  file: File;
  abortController: AbortController;
  /** Resolves to undefined if the upload fails. */
  url: Promise<string | undefined>;
}

/** React 18 can render the new binding value before the new state, which would attach a file twice. */
const settledFiles = new WeakSet<PendingFile>();

const sumNumbers = (numbers: number[]): number => numbers.reduce((sum, number) => sum + number, 0);

export function FileInput({
  label,
  value,
  accept,
  multiple,
  a2ui,
}: ExtendedProps<'FileInput'>): ReactElement {
  const strings = useExtendedStrings();
  const { upload, maxBytes, isInline } = useFileUpload();
  // Kept in `useA2uiState`, so that an upload survives a remount.
  const [pendingFiles, setPendingFiles] = useA2uiState<readonly PendingFile[]>(a2ui, 'pendingFiles', []);
  const [errors, setErrors] = useState<readonly string[]>([]);
  useA2uiInputError(a2ui, pendingFiles.length > 0 ? strings.uploadPending : undefined);
  const attachedFiles = value.value.filter((item) => (item as JsonObject | null)?.url) as JsonObject[];

  // Files are attached in the order of selection, whichever upload finishes first.
  const [nextFile] = pendingFiles;
  useEffect(() => {
    let isCurrent = true;
    void nextFile?.url.then((url) => {
      if (!isCurrent || settledFiles.has(nextFile)) return;
      settledFiles.add(nextFile);
      const { name: filename, type } = nextFile.file;
      const attachment = { url: url!, mediaType: type || 'application/octet-stream', filename };
      if (url) value.set([...(multiple ? value.value : []), attachment]);
      else setErrors((previous) => [...previous, strings.uploadFailed(filename)]);
      setPendingFiles((previous) => previous.filter((other) => other !== nextFile));
    });
    return () => void (isCurrent = false);
  }, [nextFile, value, multiple, strings, setPendingFiles]);

  function startUpload(file: File): PendingFile {
    const abortController = new AbortController();
    const url = (async () => upload(file, { signal: abortController.signal }))().catch(() => undefined);
    return { file, abortController, url };
  }

  function cancelUpload(pendingFile: PendingFile): void {
    settledFiles.add(pendingFile);
    pendingFile.abortController.abort();
    setPendingFiles((previous) => previous.filter((other) => other !== pendingFile));
  }

  function addFiles({ target }: ChangeEvent<HTMLInputElement>): void {
    const limit = getNumberFormat(a2ui.locale, {
      style: 'unit',
      unit: 'megabyte',
      maximumSignificantDigits: 3,
    });
    const keptSizes = [
      ...attachedFiles.map(({ url }) => getInlineByteCount(url)),
      ...pendingFiles.map(({ file }) => file.size),
    ];
    let usedBytes = isInline && multiple ? sumNumbers(keptSizes) : 0;
    const addedFiles: PendingFile[] = [];
    const rejections: string[] = [];
    for (const file of target.files ?? []) {
      if (!isAcceptedType(file, accept)) rejections.push(strings.fileTypeRejected(file.name));
      else if (!multiple && addedFiles.length > 0) rejections.push(strings.singleFileOnly(file.name));
      else if (usedBytes + file.size > maxBytes)
        rejections.push(strings.fileTooLarge(file.name, limit.format(maxBytes / 1e6)));
      else {
        addedFiles.push(startUpload(file));
        if (isInline) usedBytes += file.size;
      }
    }
    if (!multiple && addedFiles.length > 0) pendingFiles.forEach(cancelUpload);
    setPendingFiles((previous) => [...previous, ...addedFiles]);
    setErrors(rejections);
    // Lets the user choose the same file again.
    target.value = '';
  }

  const field = useField(
    'FileInput',
    { label, a2ui },
    { type: 'file', title: '', accept, multiple, disabled: a2ui.readOnly, onChange: addFiles },
  );
  return field.renderField(
    <>
      {field.label}
      {/* The transparent input covers the drop zone, so the browser handles clicks, keys and drops. */}
      <div data-a2ui-part="drop-zone">
        <Glyph icon={Upload} />
        <span aria-hidden>{multiple ? strings.chooseFiles : strings.chooseFile}</span>
        <input {...field.controlProps} />
      </div>
      <ul data-a2ui-part="item-list" aria-live="polite">
        {attachedFiles.map((attachment, index) => (
          <RemovableItem
            key={index}
            name={stringifyField(attachment.filename ?? attachment.mediaType ?? index + 1)}
            controlId={field.id}
            onRemove={
              a2ui.readOnly ? undefined : () => value.set(value.value.filter((other) => other !== attachment))
            }
          />
        ))}
        {pendingFiles.map((pendingFile, index) => (
          <RemovableItem
            key={attachedFiles.length + index}
            name={pendingFile.file.name}
            status={strings.uploading}
            controlId={field.id}
            onRemove={() => cancelUpload(pendingFile)}
          />
        ))}
      </ul>
      {errors.length > 0 && <CheckMessages messages={errors.map((message) => ({ valid: false, message }))} />}
    </>,
  );
}
