import {
  buildButton,
  buildOptions,
  IMAGE_URL,
  buildRequiredCheck,
  buildSurface,
  buildText,
} from '../../basic/messages';

const REMOTE = 'https://images.cdn.example.com/a';
const LONG_WORD = 'Donaudampfschifffahrtsgesellschaftskapitänswitwenrentenauszahlungsstelle';

/** A stack of the given groups. A group's first component is the child, and the rest are its descendants. */
const buildContainer = (component: string, id: string, groups: any[], props?: object): any[] => [
  { id, component, children: groups.map((group) => [group].flat()[0].id), ...props },
  ...groups.flat(),
];
const buildRow = (id: string, groups: any[], props?: object) => buildContainer('Row', id, groups, props);
const buildPage = (groups: any[], data?: object) =>
  buildSurface(buildContainer('Column', 'root', groups), data);
const buildImage = (id: string, variant: string, url: string) => ({
  id,
  component: 'Image',
  variant,
  url,
  description: 'Hills',
});
const buildImages = (id: string, url: string) =>
  buildRow(
    id,
    ['icon', 'avatar', 'smallFeature'].map((variant) => buildImage(id + variant, variant, url)),
    { align: 'center' },
  );

const MARKDOWN = `## Heading
Some **strong**, *slanted*, ~~struck~~ and \`coded\` text, with [a link](https://example.com).

1. First
   - Nested
2. Second

> A quotation

\`\`\`js
const answer = compute(${LONG_WORD});
\`\`\`

| Item | Supplier | Warehouse | Status | Price |
|---|---|---|:-:|--:|
| Rake | Greenhouse | Northby | Available | $12.50 |

---
- [x] Done`;

/** The variants, states and awkward content that the specification's galleries leave out. */
export const showcase = {
  text: buildPage([
    ...['h1', 'h2', 'h3', 'h4', 'h5', 'body', 'caption'].map((variant) =>
      buildText(variant, `Variant ${variant}`, variant),
    ),
    buildText('markdown', MARKDOWN),
  ]),
  fields: buildPage(
    [
      { id: 'a', component: 'TextField', label: 'Name', placeholder: 'As on your card' },
      buildRow('pair', [
        {
          id: 'b',
          component: 'TextField',
          label: 'Email',
          value: { path: '/email' },
          checks: [buildRequiredCheck('/none', 'Enter a whole address.')],
        },
        { id: 'c', component: 'TextField', label: 'Password', variant: 'obscured', value: 'secret' },
      ]),
      buildRow('search', [{ id: 'q', component: 'TextField', label: 'Search' }, buildButton('find', 'Find')]),
      { id: 'd', component: 'TextField', label: 'Notes', variant: 'longText' },
      {
        id: 'e',
        component: 'CheckBox',
        label: 'Send me a reminder on the day before, and another that morning',
        value: true,
      },
      {
        id: 'f',
        component: 'ChoicePicker',
        label: 'Seating',
        options: buildOptions('Inside', 'Terrace'),
        value: ['inside'],
      },
      {
        id: 'g',
        component: 'ChoicePicker',
        label: 'Diet',
        variant: 'multipleSelection',
        displayStyle: 'chips',
        filterable: true,
        options: buildOptions('Vegan', 'Halal', 'No nuts', 'No gluten'),
        value: ['halal'],
      },
      { id: 'h', component: 'Slider', label: 'Guests', min: 1, max: 12, value: 4 },
      {
        id: 'i',
        component: 'DateTimeInput',
        label: 'When',
        enableDate: true,
        enableTime: true,
        value: '2027-03-09T19:30:00',
      },
      buildRow('buttons', [
        buildButton('slow', 'Book', { variant: 'primary' }),
        buildButton('save', 'Save'),
        buildButton('skip', 'Skip', { variant: 'borderless' }),
        buildButton('off', 'Pay', {
          variant: 'primary',
          checks: [buildRequiredCheck('/none', 'Add a card.')],
        }),
        [
          { id: 'share', component: 'Button', child: 'share-icon', action: { event: { name: 'share' } } },
          { id: 'share-icon', component: 'Icon', name: 'share' },
        ],
      ]),
    ],
    { email: 'a@' },
  ),
  media: buildPage([
    buildImages('ready', IMAGE_URL),
    buildImages('blocked', REMOTE),
    buildImages('broken', 'data:image/png,'),
    buildImage('header', 'header', REMOTE),
    buildRow('features', [
      buildImage('medium', 'mediumFeature', IMAGE_URL),
      buildImage('large', 'mediumFeature', 'data:image/png,'),
    ]),
    { id: 'video', component: 'Video', url: REMOTE },
    { id: 'audio', component: 'AudioPlayer', url: REMOTE, description: 'Episode 12' },
  ]),
  containers: buildPage([
    [
      {
        id: 'tabs',
        component: 'Tabs',
        tabs: ['Overview', 'Ingredients', 'Method', 'Reviews', 'Similar'].map((title) => ({
          title,
          child: 'body',
        })),
      },
      buildText('body', 'The panel.'),
    ],
    { id: 'rule', component: 'Divider' },
    buildContainer(
      'List',
      'ordered',
      [
        buildText('one', 'One'),
        buildRow('two', [buildText('twoA', 'Two'), buildText('twoB', '$2')], { justify: 'spaceBetween' }),
      ],
      { listStyle: 'ordered' },
    ),
    buildContainer(
      'List',
      'unordered',
      [
        buildText('dot', 'A point'),
        { id: 'host', component: 'CustomSlider', label: 'Host', min: 0, max: 9, value: 3 },
      ],
      { listStyle: 'unordered' },
    ),
    buildContainer(
      'List',
      'strip',
      [1, 2, 3, 4].map((n) => [
        { id: `card${n}`, component: 'Card', child: `in${n}` },
        ...buildContainer('Column', `in${n}`, [
          buildImage(`pic${n}`, 'mediumFeature', IMAGE_URL),
          buildText(`name${n}`, `Card number ${n}`),
        ]),
      ]),
      { direction: 'horizontal' },
    ),
    buildRow('rating', [
      ...['star', 'starHalf', 'starOff', 'favorite', 'favoriteOff', 'arrowForward'].map((name) => ({
        id: name,
        component: 'Icon',
        name,
      })),
      { id: 'bar', component: 'Divider', axis: 'vertical' },
      buildText('score', '1.5'),
    ]),
    buildRow('note', [
      { id: 'info', component: 'Icon', name: 'info' },
      buildText('long', `A long note stays beside its icon. ${LONG_WORD}`),
    ]),
    buildRow(
      'weights',
      [1, 2, 1].map((weight, n) => [
        { id: `w${n}`, component: 'Card', child: `wt${n}`, weight },
        buildText(`wt${n}`, `Weighted ${weight}`),
      ]),
    ),
    buildRow(
      'crowd',
      ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', LONG_WORD].map((day) => buildButton(day, day)),
    ),
    [
      { id: 'modal', component: 'Modal', trigger: 'open', content: 'terms' },
      buildText('open', 'Read the terms'),
      buildText('terms', '### Terms\nTables are held for **15 minutes**.'),
    ],
  ]),
};
