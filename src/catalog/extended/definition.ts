import { basicDefinition } from '../../catalog/basic/definition';
import { defineCatalog } from '../define';
import { prop } from '../prop';

const TONES = ['neutral', 'info', 'success', 'warning', 'danger'] as const;

/** An open enum can be bound, which a Badge in a table cell needs. An unknown tone renders as neutral. */
const tone = prop.enum(TONES, {
  open: true,
  // prettier-ignore
  aliases: {
    default: 'neutral', secondary: 'neutral', gray: 'neutral', grey: 'neutral', primary: 'info', blue: 'info',
    positive: 'success', green: 'success', warn: 'warning', yellow: 'warning', orange: 'warning',
    error: 'danger', negative: 'danger', critical: 'danger', destructive: 'danger', red: 'danger',
  },
});

const NUMBER_FORMATS = ['number', 'currency', 'percent'] as const;
const NUMBER_FORMAT_ALIASES = { integer: 'number', money: 'currency', percentage: 'percent' } as const;

const numberFormatProps = {
  format: prop.enum(NUMBER_FORMATS, { aliases: NUMBER_FORMAT_ALIASES }).optional(),
  currency: prop.string().optional(),
  decimals: prop.number().literal().optional(),
};

/** Items stay unchecked JSON, so that an invalid value costs one cell or point and not its whole row. */
const records = prop.array(prop.json({ type: 'object' }));

const column = prop.object({
  key: prop.string(),
  label: prop.string().optional(),
  ...numberFormatProps,
  format: prop
    .enum(['text', ...NUMBER_FORMATS, 'date', 'dateTime', 'boolean'], {
      aliases: { ...NUMBER_FORMAT_ALIASES, string: 'text' },
    })
    .optional(),
  align: prop.enum(['start', 'center', 'end'], { aliases: { left: 'start', right: 'end' } }).optional(),
  cell: prop.itemChild('rows').optional().describe('Replaces the text. Its relative paths read the row.'),
});

/** The basic catalog plus 11 components for data display and forms. */
export const extendedDefinition = defineCatalog({
  id: 'urn:use-a2ui:catalog:extended:1',
  extends: basicDefinition,
  instructions:
    'Put Table rows and Chart data in the data model as arrays of objects, with plain numbers and ISO 8601 dates. ' +
    'The format "currency" needs a currency code such as "USD". The format "percent" shows 0.25 as 25%.',
  components: {
    Table: {
      description: 'Rows that the user can sort and page through.',
      props: {
        columns: prop.array(prop.union(column, prop.string())).literal(),
        rows: records,
        title: prop.string().optional(),
        filterable: prop.boolean().literal().default(false),
        pageSize: prop.number().literal().default(10),
        rowKey: prop.string().literal().default('id').describe('The key of the unique row id.'),
        selection: prop
          .binding(prop.array(prop.value()))
          .optional()
          .describe('Bind it to let the user select row ids.'),
        selectionMode: prop.enum(['multiple', 'single']).default('multiple'),
        rowActions: prop
          .array(
            prop.object({
              label: prop.string(),
              action: prop.action({ rowId: prop.value(), row: prop.json() }),
            }),
          )
          .literal()
          .optional()
          .describe('A button in each row. rowId and row are added to its context.'),
        emptyText: prop.string().optional(),
      },
    },
    Chart: {
      description: 'Plots one point for each item of data.',
      props: {
        type: prop
          .enum(['bar', 'line', 'area', 'pie', 'donut'], { aliases: { column: 'bar', doughnut: 'donut' } })
          .default('bar'),
        data: records,
        xKey: prop.string().literal().describe('The key of the category, date or number.'),
        series: prop
          .array(
            prop.union(prop.object({ key: prop.string(), label: prop.string().optional() }), prop.string()),
          )
          .describe('The keys of the values. A pie or donut has one.'),
        title: prop.string().optional(),
        stacked: prop.boolean().literal().default(false),
        ...numberFormatProps,
      },
    },
    Metric: {
      description: 'One key figure.',
      props: {
        label: prop.string(),
        value: prop.value(),
        ...numberFormatProps,
        change: prop.value().optional().describe('Relative: 0.12 shows as +12%.'),
        caption: prop.string().optional(),
        tone: tone.optional().describe('Of change. By default a rise is success.'),
      },
    },
    Badge: {
      description: 'A short status label.',
      props: { text: prop.string(), tone: tone.default('neutral') },
    },
    Progress: {
      description: 'A progress bar. Without value it is indeterminate.',
      props: {
        label: prop.string(),
        value: prop.number().optional(),
        max: prop.number().default(100).describe('100 by default.'),
        tone: tone.default('info'),
      },
    },
    Alert: {
      description: 'A message that stands out, with Markdown.',
      props: { text: prop.string(), title: prop.string().optional(), tone: tone.default('info') },
    },
    Accordion: {
      description: 'Sections that expand and collapse.',
      props: {
        items: prop
          .array(
            prop.object({ title: prop.string(), child: prop.child(), open: prop.boolean().default(false) }),
          )
          .literal(),
      },
    },
    Form: {
      description:
        'Has its own submit button. Validates the inputs inside it and sends their values: write no context for them.',
      checkable: true,
      props: { children: prop.children(), action: prop.action(), submitLabel: prop.string().optional() },
    },
    Select: {
      description: 'A searchable dropdown for many options. With multiple, its value is a list.',
      checkable: true,
      props: {
        label: prop.string(),
        options: prop.array(
          prop.union(
            prop.string(),
            prop.object({ label: prop.string().optional(), value: prop.string().optional() }),
          ),
        ),
        value: prop.binding(prop.union(prop.string(), prop.array(prop.string())).maybe()),
        multiple: prop.boolean().literal().default(false),
        placeholder: prop.string().optional(),
      },
    },
    NumberInput: {
      description: 'A number input. It writes a number, or null when empty.',
      checkable: true,
      props: {
        label: prop.string(),
        value: prop.binding(prop.value()),
        format: numberFormatProps.format,
        currency: numberFormatProps.currency,
        min: prop.number().optional(),
        max: prop.number().optional(),
        placeholder: prop.string().optional(),
      },
    },
    FileInput: {
      description: 'Attaches files. It writes a list of {url, mediaType, filename}.',
      checkable: true,
      props: {
        label: prop.string(),
        value: prop.binding(records),
        accept: prop.string().literal().optional().describe('Such as "image/*,.pdf".'),
        multiple: prop.boolean().literal().default(false),
      },
    },
  },
});
