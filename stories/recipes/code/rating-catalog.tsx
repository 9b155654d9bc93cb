import { defineCatalog, implementCatalog, prop } from 'use-a2ui';
import { basicComponents } from 'use-a2ui/basic';
import { basicDefinition } from 'use-a2ui/core';

export const shopDefinition = defineCatalog({
  id: 'https://example.com/catalogs/shop.json',
  extends: basicDefinition,
  components: {
    Rating: {
      description: 'Stars that the user can set.',
      props: {
        label: prop.string().describe('The question above the stars.'),
        max: prop.number().default(5).describe('How many stars there are, up to 10.'),
        value: prop.binding(prop.number()),
        onRate: prop.action().optional(),
      },
    },
  },
});

const starStyle = {
  border: 0,
  padding: 2,
  background: 'none',
  color: '#d97706',
  fontSize: 28,
  cursor: 'pointer',
};

export const shopCatalog = implementCatalog(shopDefinition, {
  ...basicComponents,
  Rating: ({ label, max, value, onRate, a2ui }) => (
    <div {...a2ui.attributes({ role: 'group', 'aria-label': label })}>
      <div>{label}</div>
      {Array.from({ length: Math.min(max, 10) }, (_, index) => (
        <button
          key={index}
          type="button"
          style={starStyle}
          aria-label={`${index + 1} of ${max}`}
          aria-pressed={index + 1 === value.value}
          disabled={a2ui.disabled}
          onClick={() => {
            value.set(index + 1);
            onRate?.();
          }}
        >
          {index < value.value ? '★' : '☆'}
        </button>
      ))}
    </div>
  ),
});
