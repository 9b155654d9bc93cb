import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';

export interface Example {
  name: string;
  messages: object[];
  /** The components it needs that are not in the basic catalog. */
  customComponents?: string[];
}

const examplesByPath = import.meta.glob<Example>(
  '../../node_modules/@a2ui/web_core/src/v*/schemas/catalogs/*/examples/*.json',
  { eager: true, import: 'default', exhaustive: true },
);

/** Returns the examples of one of the specification's galleries, keyed by file name. */
export const loadGallery = (version: 'v0_9' | 'v1_0', catalog = 'basic'): Record<string, Example> =>
  Object.fromEntries(
    Object.entries(examplesByPath)
      .filter(([path]) => path.includes(`/${version}/schemas/catalogs/${catalog}/`))
      .map(([path, example]) => [path.replace(/^.*\/|\.json$/g, ''), example]),
  );

/** Each example chooses its heading levels independently, so their order on one page is arbitrary. */
export const GALLERY_PARAMETERS = { a11y: { config: { rules: [{ id: 'heading-order', enabled: false }] } } };

const { Slider, Column } = basicDefinition.components;

const galleryDefinition = defineCatalog({
  id: 'https://example.com/catalogs/gallery.json',
  extends: basicDefinition,
  components: {
    CustomSlider: Slider,
    CustomGrid: { props: { ...Column.props, title: prop.string(), description: prop.string() } },
  },
  functions: {
    capitalize: {
      args: { value: prop.string() },
      run: ({ value }) => value.charAt(0).toUpperCase() + value.slice(1),
    },
  },
});

/** The basic catalog, plus the custom components and function that two of the examples require. */
export const galleryCatalogs = [
  implementCatalog(galleryDefinition, {
    ...basicComponents,
    CustomSlider: basicComponents.Slider,
    CustomGrid: ({ title, description, children }) => (
      <div className="stack">
        <strong>{title}</strong>
        {description}
        {children}
      </div>
    ),
  }),
];
