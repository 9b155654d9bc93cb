import { BASIC_CATALOG_ID } from '../../protocol/catalog-ids';
import { isObject, type Json, type JsonObject } from '../../protocol/json';
import { defineCatalog } from '../define';
import { prop } from '../prop';
import { basicFunctions } from './functions';
import { BASIC_ICON_NAMES } from './icon-names';

const align = prop.enum(['start', 'center', 'end', 'stretch']).default('stretch');
const justify = prop
  .enum(['start', 'center', 'end', 'spaceBetween', 'spaceAround', 'spaceEvenly', 'stretch'])
  .default('start');

const tab = prop.object(
  { title: prop.string(), child: prop.child() },
  { aliases: { title: ['label', 'name', 'text'], child: ['content', 'children', 'componentId'] } },
);
const option = prop.object(
  { label: prop.string(), value: prop.string().literal() },
  {
    aliases: {
      label: ['text', 'title', 'name', 'value', 'id', 'key'],
      value: ['id', 'key', 'name', 'label', 'text', 'title'],
    },
  },
);

/** A bound variant may resolve to `obscured`, so it is treated as secret too. */
const isObscured = (variant: unknown): boolean =>
  variant instanceof Object || /^(obscured|password)$/i.test(String(variant));

const createCall = (name: string, args: JsonObject): JsonObject => ({ '@call': name, args });
const createPatternCondition = (value: Json, pattern: Json): JsonObject =>
  createCall('or', {
    values: [
      createCall('not', { value: createCall('required', { value }) }),
      createCall('regex', { value, pattern }),
    ],
  });

/** A2UI's basic catalog: 18 components and 14 functions, with the props of every protocol version. */
export const basicDefinition = defineCatalog({
  id: BASIC_CATALOG_ID,
  functions: basicFunctions,
  components: {
    Text: {
      description: 'Text, with Markdown.',
      props: {
        text: prop.string(),
        variant: prop.enum(['h1', 'h2', 'h3', 'h4', 'h5', 'caption', 'body']).default('body'),
      },
    },
    Image: {
      description: 'A picture.',
      props: {
        url: prop.media(),
        description: prop.string().optional().describe('Alt text.'),
        fit: prop.enum(['contain', 'cover', 'fill', 'none', 'scaleDown']).optional(),
        variant: prop
          .enum(['icon', 'avatar', 'smallFeature', 'mediumFeature', 'largeFeature', 'header'])
          .default('mediumFeature'),
      },
    },
    Icon: {
      description: 'A small symbol.',
      props: {
        name: prop.union(
          prop.enum(BASIC_ICON_NAMES, { open: true }),
          prop.object({ svgPath: prop.string() }),
        ),
      },
    },
    Video: {
      description: 'A video player.',
      props: { url: prop.media(), posterUrl: prop.media().optional() },
    },
    AudioPlayer: {
      description: 'A sound player.',
      props: { url: prop.media(), description: prop.string().optional() },
    },
    Row: {
      description: 'Children side by side.',
      props: { children: prop.children(), justify, align },
    },
    Column: {
      description: 'Children from top to bottom.',
      props: { children: prop.children(), justify, align },
    },
    List: {
      description: 'A list that scrolls.',
      props: {
        children: prop.children(),
        direction: prop.enum(['vertical', 'horizontal']).default('vertical'),
        align,
        listStyle: prop.enum(['ordered', 'unordered', 'none']).default('none'),
      },
    },
    Card: {
      description: 'A frame around one child.',
      props: { child: prop.child() },
    },
    Tabs: {
      description: 'Shows one child at a time.',
      props: { tabs: prop.array(tab).literal() },
    },
    Modal: {
      description: 'A dialog that its trigger opens.',
      props: { trigger: prop.child(), content: prop.child() },
    },
    Divider: {
      description: 'A thin line.',
      props: { axis: prop.enum(['horizontal', 'vertical']).default('horizontal') },
    },
    Button: {
      description: 'Runs its action. Its child is usually a Text.',
      checkable: true,
      props: {
        child: prop.child(),
        variant: prop.enum(['default', 'primary', 'borderless']).default('default'),
        action: prop.action(),
      },
    },
    TextField: {
      description: 'A text input. It always writes a string.',
      checkable: true,
      impliedChecks: ({ value, validationRegexp }: JsonObject) =>
        isObject(value) && validationRegexp
          ? [{ condition: createPatternCondition(value, validationRegexp) }]
          : [],
      props: {
        label: prop.string(),
        value: prop.binding(prop.string(), { secret: ({ variant }) => isObscured(variant) }).optional(),
        placeholder: prop.string().optional(),
        variant: prop
          .enum(['shortText', 'longText', 'number', 'obscured'], { aliases: { password: 'obscured' } })
          .default('shortText'),
        validationRegexp: prop.string().literal().optional(),
      },
    },
    CheckBox: {
      description: 'A box to tick.',
      checkable: true,
      props: { label: prop.string(), value: prop.binding(prop.boolean()) },
    },
    ChoicePicker: {
      description: 'Picks one or more options. Its value is always a list.',
      checkable: true,
      props: {
        label: prop.string().optional(),
        variant: prop.enum(['mutuallyExclusive', 'multipleSelection']).default('mutuallyExclusive'),
        options: prop.array(option).literal(),
        value: prop.binding(prop.array(prop.string().literal())),
        displayStyle: prop.enum(['checkbox', 'chips']).default('checkbox'),
        filterable: prop.boolean().literal().default(false),
      },
    },
    Slider: {
      description: 'Picks a number in a range.',
      checkable: true,
      props: {
        label: prop.string().optional(),
        min: prop.number().literal().default(0),
        max: prop.number().literal(),
        value: prop.binding(prop.number()),
        steps: prop.number().literal().optional().describe('How many equal parts the range has.'),
      },
    },
    DateTimeInput: {
      description: 'Picks a date, a time or both, as ISO 8601.',
      checkable: true,
      props: {
        value: prop.binding(prop.string()),
        enableDate: prop.boolean().literal().default(false),
        enableTime: prop.boolean().literal().default(false),
        min: prop.string().optional(),
        max: prop.string().optional(),
        label: prop.string().optional(),
      },
    },
  },
});
