import { Theme } from '@radix-ui/themes';
import type { A2uiAction } from 'use-a2ui';
import { radixCatalog } from '../../../examples/design-system/catalog';
import { StaticSurface } from './static-surface';

interface RadixSurfaceProps {
  messages: unknown;
  appearance: 'light' | 'dark';
  onAction: (action: A2uiAction) => void;
}

export function RadixSurface({ messages, appearance, onAction }: RadixSurfaceProps) {
  return (
    <Theme appearance={appearance} accentColor="violet" hasBackground={false} style={{ minHeight: 0 }}>
      <StaticSurface messages={messages} catalogs={[radixCatalog]} onAction={onAction} />
    </Theme>
  );
}
