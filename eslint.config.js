import js from '@eslint/js';
import { createNodeResolver, importX } from 'eslint-plugin-import-x';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const REACT = { regex: '^react($|/)', message: 'Only react/, basic/ and the integrations import React.' };
const REACT_DOM = { regex: '^react-dom', message: 'Only basic/ and devtools/ import react-dom.' };
const NODE = { regex: '^node:', message: 'This code also runs in browsers and edge runtimes.' };

const STORE_LAYERS = ['secrets', 'compiler', 'state', 'runtime', 'tree'];
const LAYERS = [
  ...['protocol', 'catalog', 'store', 'agent', 'storage', 'transports', 'react'],
  ...['basic', 'extended', 'server', 'copilotkit', 'ai-sdk', 'devtools', 'core', 'index'],
];

/** Forbids imports from every directory of `src/` except `name` itself and those in `allowed`. */
function restrictLayer(name, { allowed, forbidden = [], files = `src/${name}/**/*.{ts,tsx}` }) {
  const others = LAYERS.filter((other) => other !== name && !allowed.includes(other));
  const outside = {
    regex: `^(\\.\\./)+(${others.join('|')})($|/)`,
    message: `${name}/ may import: ${allowed.join(', ') || 'nothing'}.`,
  };
  return {
    files: [files],
    rules: { 'no-restricted-imports': ['error', { patterns: [outside, ...forbidden] }] },
  };
}

/** A directory of the store imports only from those before it in `STORE_LAYERS`. */
function restrictStoreLayer(name, index) {
  const lower = STORE_LAYERS.slice(0, index);
  const higher = {
    regex: `^\\.\\./(?!(${['\\.\\.', ...lower].join('|')})/)`,
    message: `Inside store/, ${name}/ may import: ${lower.join(', ') || 'nothing'}.`,
  };
  const files = `src/store/${name}/*.ts`;
  return restrictLayer('store', {
    allowed: ['protocol', 'catalog'],
    forbidden: [...headless, higher],
    files,
  });
}

const headless = [REACT, REACT_DOM, NODE];
const agentTypesOnly = {
  regex: '^(\\.\\./)+agent/',
  allowTypeImports: true,
  message: "Import the agent's types only.",
};
const NO_HTML = {
  selector: ':matches(Identifier, JSXIdentifier)[name=/^(innerHTML|outerHTML|dangerouslySetInnerHTML)$/]',
  message: 'Agent output never becomes HTML.',
};
const NO_DOM = {
  selector: 'JSXOpeningElement[name.name=/^[a-z]/]',
  message: 'Only basic/ and devtools/ render DOM elements.',
};

export default defineConfig(
  { ignores: ['**/dist', '**/storybook-static', '**/.next', '**/next-env.d.ts'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser, ...globals.node } },
    rules: {
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  { files: ['{src,examples,stories}/**/*.{ts,tsx}'], ...reactHooks.configs.flat.recommended },
  { files: ['test/**'], rules: { '@typescript-eslint/no-explicit-any': 'off' } },
  {
    files: ['src/**/*.{ts,tsx}'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/resolver-next': [createNodeResolver({ extensions: ['.ts', '.tsx'] })],
    },
    rules: {
      'import-x/no-cycle': ['error', { includeTypes: true, ignoreExternal: true }],
      'no-eval': 'error',
      'no-new-func': 'error',
      'no-restricted-syntax': ['error', NO_HTML],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
    },
  },
  {
    files: ['src/{react,copilotkit}/**/*.tsx'],
    rules: { 'no-restricted-syntax': ['error', NO_HTML, NO_DOM] },
  },
  restrictLayer('protocol', { allowed: [], forbidden: headless }),
  restrictLayer('catalog', { allowed: ['protocol'], forbidden: headless }),
  // Its `../basic` is `catalog/basic`.
  restrictLayer('catalog', {
    allowed: ['protocol', 'basic'],
    forbidden: headless,
    files: 'src/catalog/extended/*.ts',
  }),
  restrictLayer('store', { allowed: ['protocol', 'catalog'], forbidden: headless }),
  ...STORE_LAYERS.map(restrictStoreLayer),
  restrictLayer('storage', { allowed: ['protocol', 'agent'], forbidden: [...headless, agentTypesOnly] }),
  restrictLayer('agent', { allowed: ['protocol', 'catalog', 'store'], forbidden: headless }),
  restrictLayer('transports', {
    allowed: ['protocol', 'catalog', 'agent'],
    forbidden: [...headless, agentTypesOnly],
  }),
  restrictLayer('react', {
    allowed: ['protocol', 'catalog', 'store', 'agent'],
    forbidden: [REACT_DOM, NODE],
  }),
  restrictLayer('basic', { allowed: ['core', 'index'], forbidden: [NODE] }),
  restrictLayer('extended', { allowed: ['core', 'index', 'basic'], forbidden: [NODE] }),
  restrictLayer('server', { allowed: ['protocol', 'catalog', 'store'], forbidden: headless }),
  restrictLayer('server', {
    allowed: ['protocol', 'catalog', 'store', 'transports', 'index'],
    forbidden: [REACT, REACT_DOM],
    files: 'src/server/genkit/**/*.ts',
  }),
  restrictLayer('server', {
    allowed: ['protocol', 'catalog', 'store', 'transports'],
    forbidden: headless,
    files: 'src/server/ai-sdk/**/*.ts',
  }),
  restrictLayer('ai-sdk', {
    allowed: ['protocol', 'store', 'agent', 'react', 'transports'],
    forbidden: [REACT_DOM, NODE],
  }),
  restrictLayer('copilotkit', {
    allowed: ['protocol', 'agent', 'react', 'transports'],
    forbidden: [REACT_DOM, NODE],
  }),
  restrictLayer('devtools', { allowed: ['protocol', 'store', 'agent', 'react'], forbidden: [NODE] }),
);
