import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';

const definition = defineCatalog({
  id: 'https://example.com/catalogs/gallery.json',
  extends: basicDefinition,
  components: {
    CustomGrid: { props: { title: prop.string(), description: prop.string(), children: prop.children() } },
    CustomSlider: {
      props: {
        label: prop.string(),
        value: prop.binding(prop.number()),
        min: prop.number(),
        max: prop.number(),
      },
    },
  },
});

/** The basic catalog, with the two components that the `native-grid` example expects from the application. */
export const galleryCatalog = implementCatalog(definition, {
  ...basicComponents,
  CustomGrid: ({ title, description, children }) => (
    <section aria-label={title}>
      <p>{description}</p>
      <div style={{ display: 'grid', gap: 8, gridTemplateColumns: 'repeat(auto-fit, minmax(240px, 1fr))' }}>
        {children}
      </div>
    </section>
  ),
  CustomSlider: ({ label, value, min, max }) => (
    <label>
      {label}
      <input
        type="range"
        min={min}
        max={max}
        value={value.value}
        onChange={(event) => value.set(event.target.valueAsNumber)}
      />
    </label>
  ),
});
