import type { Meta, StoryObj } from '@storybook/react-vite';
import { expect } from 'storybook/test';
import { SurfaceDemo, JsonPanel, Panel } from './support/demo';
import { loadGallery, GALLERY_PARAMETERS, galleryCatalogs, type Example } from './support/galleries';

export default { title: 'Galleries' } satisfies Meta;

function createGalleryStory(examples: Record<string, Example>): StoryObj<{ example: string }> {
  const renderExample = ([key, { name, messages }]: [string, Example]) => (
    <Panel key={key} title={`${name} (${key})`}>
      <SurfaceDemo messages={messages} catalogs={galleryCatalogs} />
    </Panel>
  );
  return {
    args: { example: 'all' },
    argTypes: { example: { control: 'select', options: ['all', ...Object.keys(examples)] } },
    parameters: GALLERY_PARAMETERS,
    render({ example }) {
      const selectedExample = examples[example];
      if (!selectedExample)
        return <div className="gallery">{Object.entries(examples).map(renderExample)}</div>;
      return (
        <div className="side-by-side">
          {renderExample([example, selectedExample])}
          <JsonPanel title="Messages" value={selectedExample.messages} />
        </div>
      );
    },
    async play({ args, canvasElement }) {
      const renderedPanels = canvasElement.querySelectorAll('.panel:has([data-a2ui]:not([data-status]))');
      await expect(renderedPanels).toHaveLength(
        args.example === 'all' ? Object.keys(examples).length || 1 : 1,
      );
    },
  };
}

export const Basic09 = { ...createGalleryStory(loadGallery('v0_9')), name: 'Basic, v0.9' };
export const Basic10 = { ...createGalleryStory(loadGallery('v1_0')), name: 'Basic, 1.0' };
export const Minimal09 = { ...createGalleryStory(loadGallery('v0_9', 'minimal')), name: 'Minimal, v0.9' };
