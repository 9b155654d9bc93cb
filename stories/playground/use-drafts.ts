import { useEffect, useState } from 'react';
import { samples, type SampleName } from './samples';

/** The selected sample, and the text that replaced each edited one. */
export interface Drafts {
  selected: SampleName;
  texts: Partial<Record<SampleName, string>>;
}

export const getDraftText = ({ selected, texts }: Drafts): string => texts[selected] ?? samples[selected];

/** Keeps one draft for each sample, so that switching samples loses no text. `storageKey` persists them. */
export function useDrafts(initial: SampleName, storageKey?: string): [Drafts, (drafts: Drafts) => void] {
  const [drafts, setDrafts] = useState((): Drafts => {
    const saved = storageKey && localStorage.getItem(storageKey);
    return saved ? JSON.parse(saved) : { selected: initial, texts: {} };
  });
  useEffect(() => {
    if (storageKey) localStorage.setItem(storageKey, JSON.stringify(drafts));
  }, [drafts, storageKey]);
  return [drafts, setDrafts];
}
