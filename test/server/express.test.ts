import { basicDefinition, defineCatalog, prop } from 'use-a2ui/core';
import { createA2uiParser, renderCatalogInstructions } from 'use-a2ui/server';
import { describe, expect, test } from 'vitest';
import {
  buildColumn,
  buildCreateSurface,
  buildText,
  buildUpdateComponents,
  buildUpdateDataModel,
  createReferenceProcessor,
  getComponents,
  getFinalComponents,
  getSurfaceStates,
  parseReply,
  wrapInTags,
} from './support';

function compileExpress(source: string, options = {}) {
  const { messages, errors, prose } = parseReply([...wrapInTags(source)], options);
  const data = Object.values(getSurfaceStates(messages))[0]?.data;
  return {
    components: getFinalComponents(messages),
    data,
    messages,
    prose,
    errors: errors.map(({ message }) => message),
  };
}

const getTexts = (components: object) => Object.values(components).flatMap(({ text }) => text ?? []);

describe('syntax', () => {
  test.each([
    ['v0.9', 'path'],
    ['1.0', '@path'],
  ])('a binding in place of the context sends its data in %s', (version, pathKey) => {
    const source = 'root = Button(Text("Save"), _, Event("save", $/form))\n$/form = {name: "Ada"}';
    const { components, errors } = compileExpress(source, { version });
    expect([components.root.action.event.context, errors]).toEqual([{ value: { [pathKey]: '/form' } }, []]);
  });

  test.each(['v0.9', '1.0'] as const)('a form compiles to valid %s', (version) => {
    const { components, data, messages, errors } = compileExpress(
      `root = Column([
        List(_template($/dishes, Text($name))),
        TextField("Zip", $/zip, ?required, ?regex(r"^\\d{5}$", "Five digits"), ?length(5, "Too short")),
        Button(Text("Order"), "primary", Event("order", {zip: $/zip})),
      ], align="center")  # comment
      $/zip = ""; $/dishes = [{name: "Soup"}, {"name": "Pie"}]`,
      { version },
    );
    const [path, call, checks] = ['path', 'call', 'checks'].map((key) =>
      version === '1.0' ? `@${key}` : key,
    );
    const value = { [path]: '/zip' };
    expect([errors, data]).toEqual([[], { zip: '', dishes: [{ name: 'Soup' }, { name: 'Pie' }] }]);
    expect(components).toMatchObject({
      root: { children: ['root_children_0', 'root_children_1', 'root_children_2'], align: 'center' },
      root_children_0: { children: { componentId: 'root_children_0_children_item', path: '/dishes' } },
      root_children_1: {
        [checks]: [
          { condition: { [call]: 'required', args: { value } }, message: 'Required check failed' },
          { condition: { [call]: 'regex', args: { value, pattern: '^\\d{5}$' } }, message: 'Five digits' },
          { condition: { [call]: 'length', args: { value, min: 5 } }, message: 'Too short' },
        ],
      },
      root_children_2: { variant: 'primary', action: { event: { name: 'order', context: { zip: value } } } },
    });
    createReferenceProcessor(version).feed(messages);
  });

  test.each([
    ['Text("a", 2)', { text: 'a', weight: 2 }],
    ["Text('it\\'s', _)", { text: "it's" }],
    ['Text(“a”, null)', { text: 'a' }],
    ['Text("""a "b"\n</a2ui>""")', { text: 'a "b"\n</a2ui>' }],
    ['Text(r"C:\\")', { text: 'C:\\' }],
    ['Text("\na\\tb\n")', { text: 'a\tb' }],
    ['Button(Text("a"), openUrl("https://example.com"))', { action: { functionCall: { call: 'openUrl' } } }],
    ['ChoicePicker("Size", ["S"], $/a)', { options: [{ label: 'S', value: 'S' }], value: { path: '/a' } }],
    ['TextField("Name", $/first-name, "obscured")', { variant: 'obscured', value: { path: '/first-name' } }],
    ['TextField("Name", $/a, "Your name")', { placeholder: 'Your name' }],
    ['DateTimeInput($/a, true, label="Day")', { value: { path: '/a' }, enableDate: true, label: 'Day' }],
    ['Text(greeting)\ngreeting = "Hi"', { text: 'Hi' }],
    ['Column(rows)\nrows = [Text("a"), b]\nb = Text("b", id="b-2")', { children: ['rows_0', 'b-2'] }],
  ])('root = %s', (source, expected) => {
    const { components, errors } = compileExpress(`root = ${source}`);
    expect(components.root).toMatchObject(expected);
    expect(errors.filter((message) => !/No action sends/.test(message))).toEqual([]);
  });

  test.each([
    '<A2UI version="1.0">root = Text("a")</A2UI>',
    '```xml\n<a2ui>\nroot = Text("a")\n</a2ui>\n```',
    '<a2ui>\n```python\nroot = Text("a")\n```\n</a2ui>',
    '`<a2ui>`\nroot = Text("a")\n`</a2ui>`',
    '```a2ui\nroot = Text("a")\n```',
    '```\nroot = Text("a")\n```',
    '<a2ui>\r\n/* </a2ui> */\r\nroot = Text("a") // done </a2ui>',
    `<a2ui>${JSON.stringify([buildText('root', 'a')])}</a2ui>`,
  ])('the block %j is read', (block) => {
    const { prose, errors, messages } = parseReply([...`Before.\n${block}\nAfter.`]);
    expect([prose, errors, getComponents(messages)]).toEqual([
      'Before.\nAfter.',
      [],
      [buildText('root', 'a')],
    ]);
  });

  test.each(['Write `<a2ui>` tags, or <a2ui> alone (like so).', '```\nroot = Node("a")\n```'])(
    '%j stays prose',
    (prose) => {
      expect(parseReply([...prose]).events).toEqual([{ type: 'text', text: prose }]);
    },
  );

  test("a custom catalog's signature is the same in the prompt and the parser", () => {
    const columns = prop.array(prop.object({ key: prop.string(), cell: prop.child().optional() }));
    const catalog = defineCatalog({
      id: 'shop',
      extends: basicDefinition,
      components: {
        Grid: { props: { columns, onSelect: prop.action({ rowId: prop.string() }).optional() } },
      },
    });
    expect(renderCatalogInstructions(catalog, { format: 'express' })).toContain(
      '\nGrid(columns:[{key, cell?:Child}], onSelect?:Action<adds rowId>)',
    );
    expect(
      compileExpress('root = Grid([{key: "a", cell: Divider()}], Event("pick"))', { catalog }),
    ).toMatchObject({
      errors: [],
      components: {
        root: { columns: [{ key: 'a', cell: 'root_columns_0_cell' }], onSelect: { event: { name: 'pick' } } },
      },
    });
  });
});

describe('streaming', () => {
  const pushText = (parser: any, text: string) =>
    parser.push(text).flatMap((event: any) => event.message ?? []);

  test('a nested component is sent when it closes, with the ancestors that display it', () => {
    const parser = createA2uiParser();
    expect(getComponents(pushText(parser, '<a2ui>root = Card(Column([Text("a")'))).toEqual([
      buildText('root_child_children_0', 'a'),
      { id: 'root_child', component: 'Column', children: ['root_child_children_0'] },
      { id: 'root', component: 'Card', child: 'root_child' },
    ]);
    // The Button has no action yet, so neither it nor its parent is sent.
    expect(getComponents(pushText(parser, ', Button(Text("b")'))).toMatchObject([{ text: 'b' }]);
    expect(getComponents(pushText(parser, ', _, Event("go"))'))).toMatchObject([
      { component: 'Button' },
      { id: 'root_child', children: { length: 2 } },
    ]);
    expect(pushText(parser, ']))</a2ui>')).toEqual([]);
  });

  test('a list is sent item by item', () => {
    const parser = createA2uiParser();
    const getWrites = (text: string) =>
      pushText(parser, text).flatMap((message: any) => message.updateDataModel ?? []);
    expect(getWrites('<a2ui>$/rows = [{n: 1}')).toMatchObject([{ path: '/rows', value: [{ n: 1 }] }]);
    expect(getWrites(', {n: 2}')).toMatchObject([{ path: '/rows/1', value: { n: 2 } }]);
    expect(getWrites(']</a2ui>')).toEqual([]);
  });

  test('the output for a long list of children is linear', () => {
    const getOutputLength = (count: number) =>
      JSON.stringify(parseReply(wrapInTags(`root = Column([${'Text("a"),'.repeat(count)}])`)).messages)
        .length;
    expect(getOutputLength(2000) / getOutputLength(200)).toBeLessThan(15);
  });
});

describe('updates', () => {
  const history = [
    buildCreateSurface('old'),
    buildUpdateComponents(
      [buildColumn('body'), { id: 'body', component: 'Card', child: 'body_child' }, buildText('body_child')],
      'old',
    ),
    buildUpdateDataModel('/', { a: 1, b: 2 }, 'old'),
  ];

  test.each(['surface("old", update=true)', 'surface("old")', ''])(
    '%j updates an earlier surface',
    (directive) => {
      const { messages, errors } = parseReply(wrapInTags(`${directive}\n$/a = 3\nbody = Card(Text("new"))`), {
        history,
      });
      expect(errors).toEqual([]);
      expect(getSurfaceStates([...history, ...messages])).toEqual({
        old: { ids: ['root', 'body', 'body_child', 'body_child_v2'], data: { a: 3, b: 2 } },
      });
    },
  );

  test('data before a new root does not change the earlier surface', () => {
    const { messages } = parseReply(wrapInTags('surface("old")\n$/a = 3\nroot = Text($/a)'), { history });
    expect(getSurfaceStates([...history, ...messages])).toMatchObject({
      old: { data: { a: 1 } },
      s1: { data: { a: 3 } },
    });
  });

  test('a variable never replaces an inline component', () => {
    const { components } = compileExpress(
      'root = Column([Text("a"), root_children_0])\nroot_children_0 = Text("b")',
    );
    expect(components.root.children.map((id: string) => components[id].text)).toEqual(['a', 'b']);
  });
});

describe('errors', () => {
  test.each([
    ['Text("x" oops)', /line 4, column 12: expected "," or "\)", received "oops"/],
    ['Text("a 5" nail")', /line 4.*no closing quote/],
    ['Text("x)', /line 4, column 8: this string has no closing quote/],
    ['Text(1e999)', /an invalid number/],
    ['Text(^)', /expected a value, received "\^"/],
    ['Text("x"))', /expected "\]", received "\)"/],
    ['Text(missing)', /the variable "missing" is not assigned/],
    ['Text(shout("x"))', /unknown function "shout"/],
    ['Text("x", "h1", 1, 2)', /too many positional arguments for Text\(text, variant, weight\)/],
    ['Text("x", text="y")', /Text received "text" twice/],
    ['Chart(Text("x"))', /Line 4: .*"Chart"/],
  ])('%s costs nothing else', (source, expected) => {
    const { components, data, errors } = compileExpress(
      `root = Column([\n  Text("a"),\n  ${source},\n  Text("b")])\n$/n = 1`,
    );
    expect(errors[0]).toMatch(expected);
    expect(errors.length).toBeLessThanOrEqual(2);
    expect(components.root.children.map((id: string) => components[id]?.text)).toMatchObject({
      0: 'a',
      2: 'b',
    });
    expect(data).toEqual({ n: 1 });
  });

  test('unclosed brackets end at the next statement', () => {
    const { components, errors } = compileExpress('root = Column([a, Text("b")\na = Text("a")');
    expect(getTexts(components)).toEqual(['b', 'a']);
    expect(errors).toEqual([expect.stringContaining('line 2, column 1: this statement is missing "])"')]);
  });

  test('a truncated block keeps what is complete, and sends no partial action', () => {
    const { messages, errors } = parseReply(
      '<a2ui>root = Column([Text("a"), Button(Text("b"), _, Event("pay", {sum: 1',
    );
    expect(getFinalComponents(messages).root.children).toEqual(['root_children_0']);
    expect(JSON.stringify(messages)).not.toContain('pay');
    expect(errors[0].message).toContain('truncated');
  });

  test('prose after a missing closing tag reaches the user', () => {
    expect(parseReply([...'<a2ui>\nroot = Text("a")\nHope that helps!']).prose).toBe('Hope that helps!');
  });

  const doublingVariables = Array.from(
    { length: 40 },
    (_, index) => `v${index + 1} = [v${index}, v${index}]`,
  ).join('\n');

  test.each([
    ['maxJsonDepth', `$/a = ${'['.repeat(5000)}${']'.repeat(5000)}`],
    ['maxMessageBytes', `$/a = "${'x'.repeat(30_000)}"`],
    ['maxMessageBytes', `v0 = 1\n${doublingVariables}\n$/a = v40`],
    ['refers to itself', 'a = [b]\nb = [a]\n$/a = a'],
  ])('%s is reported, and the text after the block is read', (expected, source) => {
    const { errors, prose, messages } = parseReply(`${wrapInTags(`root = Text("a")\n${source}`)}After.`, {
      limits: { maxMessageBytes: 20_000 },
    });
    expect(errors[0].message).toContain(expected);
    expect([prose, getComponents(messages)]).toEqual(['After.', [buildText('root', 'a')]]);
  });
});

test('a variable that holds checks counts towards the size limit at each use', () => {
  const source = `checks = [${'?required,'.repeat(100)}]\nroot = Column([${'TextField("a", $/a, checks),'.repeat(100)}])`;
  expect(compileExpress(source, { limits: { maxMessageBytes: 20_000 } }).errors[0]).toContain(
    'maxMessageBytes',
  );
});

describe('prompt', () => {
  test.each([
    {},
    { version: '1.0' },
    { components: ['Text', 'Column'], functions: [] },
    { components: ['Card', 'Divider'] },
  ])('its example is valid: %j', (options: any) => {
    const prompt = renderCatalogInstructions(basicDefinition, { ...options, format: 'express' });
    const { messages, errors } = parseReply(/<a2ui>\nroot = .*?<\/a2ui>/s.exec(prompt)![0], {
      version: options.version,
      portable: true,
    });
    expect([errors, getFinalComponents(messages).root.id]).toEqual([[], 'root']);
  });

  test.each([
    ['v0.9', 'variant?:'],
    ['1.0', 'placeholder?'],
  ] as const)("TextField's third parameter follows %s", (version, parameter) => {
    const signature = /^TextField\(.*/m.exec(
      renderCatalogInstructions(basicDefinition, { format: 'express', version }),
    )![0];
    expect(signature.split(', ')[2]).toContain(parameter);
  });
});

test('without validation, does not send a Button before its action', () => {
  const { messages } = compileExpress('root = Button(Text("Go"), "primary", Event("go"))', {
    validate: false,
  });
  const components = messages.flatMap((message: any) => message.updateComponents?.components ?? []);
  expect(components.filter(({ id }) => id === 'root').map(({ action }) => action?.event.name)).toEqual([
    'go',
  ]);
});
