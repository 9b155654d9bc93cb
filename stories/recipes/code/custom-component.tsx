import type { A2uiAction } from 'use-a2ui';
import { createSurfaceBuilder } from 'use-a2ui/server';
import { shopCatalog, shopDefinition } from './rating-catalog';
import { StaticSurface } from './static-surface';

const { createSurface } = createSurfaceBuilder(shopDefinition);

interface RatingCardProps {
  label: string;
  max: number;
  onAction: (action: A2uiAction) => void;
}

export function RatingCard({ label, max, onAction }: RatingCardProps) {
  const messages = createSurface({ data: { stars: 2 } }, (ui, { path, call, event }) => {
    const stars = path('/stars');
    const children = [
      ui.Rating({ label, max, value: stars, onRate: event('rate', { stars }) }),
      ui.Text({ text: call('formatString', { value: 'You gave it ${/stars}.' }), variant: 'caption' }),
    ];
    return ui.Card({ child: ui.Column({ children }) });
  });
  return <StaticSurface messages={messages} catalogs={[shopCatalog]} onAction={onAction} />;
}
